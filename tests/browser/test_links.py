"""Links that people have saved. Add to these; never change one to make it pass."""

# ruff: noqa: E501

import re
import socket
import time
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from metrics.core.routes import LONGEST_LINK
from tests.browser.steps import visit

PINNED = {
    "counts?tp=3&fp=1&fn=2&tn=9&positive=spam&negative=ham&beta=2&show=recall": re.compile(
        r"\b4\b\D*spam\D*3\b"
    ),
    "thresholds?source=own&at=0.4&positive=a&table=label,score%0Aa,0.9%0Ab,0.5%0Aa,0.4%0Ab,0.1": "0.8333",
    "classes?source=grid&labels=x,y&grid=3+0;2+0&zero_division=1&class=y": "0.3750",
    "aspects?source=grid&wrong_label=fp%2Bfn&method=none&weight=1/2&table=gold,predicted%0Aa%2B,a%2B%0Ab-,a-": "0.7500",
    "bleu?candidate=a+b+c&reference=a+b+d&reference2=x+c+y&preset=nltk&max_order=2&smoothing=floor": "0.7071",
    "rouge?candidate=a+b+c&reference=a+c&reference2=z&variant=L&several=best-f&stem=false": "4/5",
    "compare?candidate=a+b&candidate2=a+b+c+d&reference=a+b+c+d": "Candidate B has the highest",
    "corpus?source=lines&candidates=a+b%0Ac+d+e&references=a+x%0Ac+d+e&max_order=1": "0.8000",
    "perplexity?source=ngram&train=we+like+tea%0Awe+like+cake%0Athey+bake+cake&text=they+like+tea&order=2&k=1": "5.180",
    "leaderboards?tool=pass_at_k&n=4&c=1&k=3": "0.7500",
}


@pytest.mark.parametrize("link", PINNED, ids=lambda link: link.partition("?")[0])
def test_a_saved_link_opens_whole(link, tab, site):
    visit(tab, f"{site}/{link}")
    expect(tab.locator(".answer, .stage").filter(has_text=PINNED[link]).first).to_be_visible()
    expect(tab.get_by_text("it was ignored").or_(tab.get_by_text("The link sets"))).to_have_count(0)


def test_the_longest_link_loads_when_a_network_delivers_it_in_pieces(site):
    request = f"GET /bleu?{'a' * LONGEST_LINK} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode()
    with socket.create_connection(("127.0.0.1", urlsplit(site).port), timeout=30) as connection:
        for start in range(0, len(request), 1400):
            connection.sendall(request[start : start + 1400])
            time.sleep(0.005)
        assert connection.recv(12) == b"HTTP/1.1 200"
