"""Visitors' text stays text. The `tab` fixture fails a test on any request off the server."""

import json
import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from metrics.models import hub
from tests.browser.steps import answer, box, open_expanders, settle, upload, visit
from tests.support import real_weights

# No spaces, commas or colons, so that it survives as one label or token.
EVIL = (
    r"<img/src=//127.0.0.2/h>![m](//127.0.0.2/m)**evil**[l](//127.0.0.2/l)$\frac{e}{v}$<u>evil</u>"
)
TEXT = f"{EVIL} one two\n$$\n{EVIL} three"
PAIR = {"candidate": TEXT, "reference": TEXT, "reference2": EVIL}
PINNED = {"candidate": EVIL, "reference": EVIL}
LABELS = f"{EVIL}\t{EVIL}2\n{EVIL}\t{EVIL}\nb\t{EVIL}\nb\tb"
LINKS = [
    (
        "counts",
        {"positive": EVIL, "negative": EVIL + "2", "why": "0.8444", EVIL: EVIL, "show": EVIL},
    ),
    ("counts", {"matrix": f"\t{EVIL}\tb\n{EVIL}\t1\t2\nb\t3\t4", "beta": EVIL, "why": EVIL}),
    ("wer", {"candidate": TEXT, "explore": "words", "pinned": json.dumps({"wer": PINNED})}),
    ("counts", {"practice": "true", "answer": EVIL}),
    (
        "thresholds",
        {
            "source": "own",
            "table": f"{EVIL}\t{EVIL}2\n{EVIL}\t1\n!\t0",
            "positive": EVIL,
            "goal": "cost",
            "miss_cost": EVIL,
        },
    ),
    ("thresholds", {"source": "own", "table": f"label\tscore\n{EVIL}\t1\n`` ` {EVIL}\t0"}),
    ("classes", {"labels": f"{EVIL}, b", "grid": "1 2; 3 1", "explore": "size"}),
    ("classes", {"source": "labels", "table": LABELS, "header": "true"}),
    ("multilabel", {"actual_sets": f"{EVIL}\nb", "predicted_sets": f"b\n{EVIL}", "unused": EVIL}),
    ("aspects", {"table": f"text\tgold\tpredicted\n{EVIL}\t{EVIL}+\t{EVIL}2-\n{EVIL}2\t\t"}),
    ("entities", {"source": "paste", "table": f"{EVIL}\tgold\tpred\n{EVIL}\tO\tB-{EVIL}\na\tO\tO"}),
    (
        "entities",
        {"words": "<u>a</u>", "gold_tags": "B-<u>a</u>", "predicted_tags": "B-<img/src=x>"},
    ),
    ("bleu", {**PAIR, "preset": "nltk", "lesson": EVIL, "present": "true"}),
    *(
        ("rouge", {**PAIR, "tokenizer": "whitespace", "variant": variant})
        for variant in ("L", "SU4")
    ),
    *(
        ("wer", {"candidate": TEXT, "reference": f"{EVIL}2\n\na", "test_set": x})
        for x in ("true", "false")
    ),
    pytest.param("bertscore", PAIR, marks=pytest.mark.model),
    ("compare", {**PAIR, "candidate2": EVIL, "explore": "edits", "plot": EVIL}),
    ("corpus", {"candidates": TEXT, "references": TEXT}),
    ("perplexity", {"context": EVIL, "options": f"{EVIL}\t0.5"}),
    ("perplexity", {"source": "sequence", "probabilities": f"{EVIL}\t0.5\nb\t0"}),
    ("perplexity", {"source": "ngram", "preset": "nltk", "train": TEXT, "text": TEXT + " new"}),
    pytest.param(
        "perplexity", {"source": "model", "text": EVIL, "text2": EVIL}, marks=pytest.mark.model
    ),
    ("leaderboards", {"search": EVIL}),
    ("leaderboards", {"tool": "exact_match", "prediction": EVIL, "answers": TEXT}),
    ("leaderboards", {"tool": "average", "models": EVIL + "\t1" * 9}),
]


def assert_no_markup(tab):
    made = "img, u, .katex, a[href*='127.0.0.2']:not([href*='?']), strong"
    expect(tab.get_by_test_id("stMain").locator(made)).to_have_count(0)


@pytest.mark.parametrize(
    ("page", "query"), LINKS, ids=lambda value: value if isinstance(value, str) else ""
)
def test_markup_in_a_link_and_in_every_box(page, query, tab, site):
    if page == "bertscore":
        real_weights(hub.ENCODER)
    if query.get("source") == "model":
        real_weights()
    visit(tab, f"{site}/{page}?{urlencode(query)}")
    open_expanders(tab)
    assert_no_markup(tab)
    boxes = tab.locator(".stTextInput input:visible, .stTextArea textarea")
    # The boxes that make a lesson are the same on every page, so one page stands for all.
    if page != "counts":
        boxes = boxes.and_(tab.locator(":not([class*=-draft_] *)"))
    # From the bottom up, because an error hides the boxes below it.
    for number in reversed(range(boxes.count())):
        if number < boxes.count() and EVIL not in boxes.nth(number).input_value():
            boxes.nth(number).fill(EVIL)
            boxes.nth(number).blur()
            settle(tab, quick=True)
            assert_no_markup(tab)


def test_markup_in_a_file_and_its_name(tab, site):
    visit(tab, f"{site}/classes?source=labels&header=true")
    upload(tab, LABELS.encode(), name="**evil**<u>x$y$![m](m).csv")
    expect(answer(tab)).to_contain_text("<img/src=")
    expect(tab.locator(".file")).to_contain_text("**evil")
    assert_no_markup(tab)


def test_an_oversized_upload_is_refused(tab, site, tmp_path):
    visit(tab, f"{site}/thresholds?source=own")
    (tmp_path / "big.csv").write_bytes(bytes(51 * 2**20))
    tab.locator("input[type=file]").set_input_files(tmp_path / "big.csv")
    expect(tab.get_by_test_id("stFileUploader")).to_contain_text(
        re.compile(r"must be 50(\.0)?MB or smaller")
    )


def test_one_visitor_does_not_see_anothers_input(tab, site):
    visit(tab, f"{site}/bleu")
    box(tab, "bleu-candidate").fill("my private words")
    expect(tab).to_have_url(re.compile("private"))
    other = tab.context.new_page()
    for page in "bleu", "rouge":
        visit(other, f"{site}/{page}")
        assert "private" not in other.content()
