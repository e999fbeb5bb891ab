"""`e.link()` opens the same numbers on the dashboard, for every metric."""

from urllib.parse import parse_qsl, urlsplit

import pytest

import metrics
from metrics import InputError
from metrics.core.routes import LONGEST_LINK
from tests.contract.examples import (
    each_option,
    every_metric,
    example,
    variations,
    with_hostile_text,
)
from tests.support import html_of, run_page
from ui.page import Page


@pytest.fixture
def opened(monkeypatch):
    """Open a link, and give the explanation that its page scored."""
    scored = []
    explore = Page.explore
    monkeypatch.setattr(
        Page, "explore", lambda page, e, *a, **k: (scored.append(e), explore(page, e, *a, **k))
    )

    def open_link(link):
        scored.clear()
        address = urlsplit(link)
        html = html_of(run_page(address.path[1:], **dict(parse_qsl(address.query, True))))
        assert "This page has no" not in html and "The link sets" not in html
        assert scored, html[-1500:]
        return scored[-1]

    return open_link


def numbers(e, keys):
    return {key: e[key].float_or_none for key in keys}


@every_metric
def test_a_link_opens_the_same_numbers(metric, opened, monkeypatch):
    monkeypatch.setattr("ui.heavy.LIGHT_SECONDS", 600)
    explanations = [example(metric), with_hostile_text(metric), variations(metric, 1)[0][1]]
    for settings in list(each_option(metric))[-1:]:
        explanations.append(example(metric, **settings))
    for e in explanations:
        shown = opened(e.link())
        keys = e.results.keys() & shown.results.keys()
        assert keys >= set(e.headline)
        assert numbers(shown, keys) == numbers(e, keys)


@pytest.mark.parametrize(
    "e",
    [
        metrics.counts(["spam", "ham", "spam"], ["spam", "spam", "ham"], positive="spam", beta=2),
        metrics.classes(["a, b", "c", "c"], ["c", "c", "a, b"], zero_division=0),
        metrics.classes(list(range(40)) * 2, [0] * 40 + list(range(40)), as_classes=True),
        metrics.thresholds(["a,b", 'c"', "a,b"], [-1.5, 1e-9, 30], positive='c"', at=1e-9),
        metrics.aspects([["a:positive", "b:negative"], []], [["a:negative"], []]),
        metrics.bleu("a b\nc d e", ["a b c d f"], weights=[0.5, 0.5], smoothing="exp"),
        metrics.wer("utt1 hello there", "utt1 hello here"),
        metrics.corpus_wer(["one\ntwo", ""], ["one two", "three"]),
        metrics.perplexity(logprobs=[[None, -1, -2], [-0.5]], base=2),
        metrics.ranking([0, 2, 1], judged=[2, 2, 1, 3], k=2),
        metrics.multiple_choice(["yes", "no", "maybe"], [-1, -2, -0.5], gold=[0, 2]),
        metrics.circular_choice(["a", "b"], ["A", "?"], gold=0),
        metrics.leaderboard_average(
            {"Owl": [None, None, 64, 66] + [None] * 5}, benchmarks="MMStar,MMMU"
        ),
    ],
    ids=lambda e: e.metric,
)
def test_an_awkward_input_opens_the_same_numbers(e, opened):
    assert numbers(opened(e.link()), e.results) == numbers(e, e.results)


def test_a_link_starts_at_the_dashboard_that_is_named():
    e = metrics.pass_at_k(n=10, c=2, k=5)
    assert e.link() == "http://127.0.0.1:8501/leaderboards?tool=pass_at_k&n=10&c=2&k=5"
    assert e.link("https://example.org/class/").startswith("https://example.org/class/leaderb")


@pytest.mark.parametrize(
    ("e", "says"),
    [
        (metrics.thresholds([0, 1] * 20_000, range(40_000), at=5), f"too large.*{LONGEST_LINK:,}"),
        (metrics.classes(["a", "d"], ["a", "d"], labels=["d"]), "every class"),
        (metrics.exact_match("a", ["one\ntwo"]), "line break"),
        (metrics.perplexity(probabilities=[0, 0]), "read it differently"),
    ],
)
def test_an_input_that_no_link_can_hold_says_so(e, says):
    with pytest.raises(InputError, match=says):
        e.link()
