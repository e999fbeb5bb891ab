"""The visitor's texts follow them through the menu, and nothing of a sample comes along."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import answer, box, click, menu, settle, visit
from ui.catalog import catalog

CANDIDATE, REFERENCE = "red kites fly over hills", "red kites soar over green hills"
LINK = f"candidate={CANDIDATE}&reference={REFERENCE}"


def go_to(tab, page):
    menu(tab, "Text", catalog()[page].menu)
    expect(tab.locator("h1")).to_have_text(catalog()[page].title)
    settle(tab, quick=True)


def expect_texts(tab, page, **texts):
    for name, text in texts.items():
        expect(box(tab, f"{page}-{name}")).to_have_value(text)


def type_texts(tab, page):
    box(tab, f"{page}-candidate").fill(CANDIDATE)
    box(tab, f"{page}-reference").fill(REFERENCE)
    tab.wait_for_url("**soar*")


@pytest.mark.parametrize(
    ("reference", "second"),
    [("red kites soar over grey hills", "kites above the hills"), ("nobody came today", None)],
    ids=["corrected", "replaced"],
)
def test_a_second_reference_outlasts_a_page_with_one_box(reference, second, tab, site):
    visit(tab, f"{site}/bleu?{LINK}&reference2=kites above the hills")
    go_to(tab, "wer")
    box(tab, "wer-reference").fill(reference)
    go_to(tab, "bleu")
    expect_texts(tab, "bleu", reference=reference)
    if second:
        expect_texts(tab, "bleu", reference2=second)
    else:
        expect(box(tab, "bleu-reference2")).to_have_count(0)


@pytest.mark.parametrize("way", ["a link", "a reload", "a segment"])
def test_texts_follow_however_they_came(way, tab, site):
    if way == "a link":
        visit(tab, f"{site}/bleu?{LINK}")
    elif way == "a reload":
        visit(tab, f"{site}/bleu")
        type_texts(tab, "bleu")
        tab.reload()
    else:
        visit(tab, f"{site}/corpus?candidates={CANDIDATE}&references={REFERENCE}")
        click(tab, "Every segment")
        click(tab, "Segment 1 in BLEU")
        expect(tab.locator(".origin")).to_contain_text(re.compile(r"segment 1\b.*your"))
    settle(tab)
    go_to(tab, "rouge")
    expect_texts(tab, "rouge", candidate=CANDIDATE, reference=REFERENCE)
    banner = re.compile(r"segment 1\b.*your") if way == "a segment" else "your own input"
    expect(tab.locator(".lesson")).to_contain_text(banner)


@pytest.mark.parametrize("has_own_texts", [True, False])
def test_work_on_a_lesson_never_displaces_the_visitors_texts(has_own_texts, tab, site):
    visit(tab, f"{site}/bleu")
    if has_own_texts:
        type_texts(tab, "bleu")
    go_to(tab, "wer")
    click(tab, "Too many insertions")
    click(tab, "Counting the errors")
    box(tab, "wer-candidate").fill(solution := "please turn the light off tonight")
    expect(tab.locator(".task.done")).to_be_visible()
    for page in "bleu", "rouge":
        go_to(tab, page)
        expect_texts(tab, page, candidate=CANDIDATE if has_own_texts else solution)
        banner = "your own input" if has_own_texts else "lesson “Counting the errors”"
        expect(tab.locator(".lesson")).to_contain_text(banner)


def test_one_text_beside_our_sample_is_not_called_the_visitors_input(tab, site):
    # With a changed setting, the page's first texts are a sample and no longer a lesson.
    visit(tab, f"{site}/bleu?max_order=2")
    box(tab, "bleu-candidate").fill(CANDIDATE)
    expect(tab.locator(".lesson")).to_contain_text("our sample")
    box(tab, "bleu-reference").fill(REFERENCE)
    expect(tab.locator(".lesson")).to_have_text(re.compile(r"^[^.]*your own input\.$"))


def test_after_back_there_is_still_one_pair_of_texts(tab, site):
    visit(tab, f"{site}/bleu")
    type_texts(tab, "bleu")
    go_to(tab, "rouge")
    box(tab, "rouge-candidate").fill("edited on another page")
    tab.wait_for_url("**edited*")
    tab.go_back()
    expect_texts(tab, "bleu", candidate=CANDIDATE)
    settle(tab)
    for page in "chrf", "bleu", "rouge":
        go_to(tab, page)
        expect_texts(tab, page, candidate=CANDIDATE, reference=REFERENCE)
    click(tab, "Undo")
    expect_texts(tab, "rouge", candidate="edited on another page")


def test_carried_texts_are_not_compared_with_our_second_candidate(tab, site):
    visit(tab, f"{site}/bleu?{LINK}")
    go_to(tab, "compare")
    expect(tab.locator(".problem")).to_contain_text("second candidate")
    expect(tab.locator(".answer")).to_have_count(0)
    box(tab, "compare-candidate2").fill("kites over hills")
    expect(answer(tab)).to_be_visible()
    go_to(tab, "wer")
    box(tab, "wer-candidate").fill("red kites fly over all hills")
    go_to(tab, "compare")
    expect_texts(tab, "compare", candidate2="kites over hills")


def test_a_lesson_is_not_carried_and_leaves_no_setting_on_carried_texts(tab, site):
    visit(tab, f"{site}/bleu?lesson=clipping")
    go_to(tab, "rouge")
    expect_texts(tab, "rouge", reference="the cat was under the bed")
    type_texts(tab, "rouge")
    go_to(tab, "bleu")
    expect_texts(tab, "bleu", candidate=CANDIDATE)
    expect(box(tab, "bleu-reference2")).to_have_count(0)
    expect(tab.get_by_text("In use: BLEU-4")).to_be_visible()


@pytest.mark.parametrize(
    ("page", "lesson", "leftover"),
    [("compare", "opposite-wins", "Candidate B"), ("bleu", "clipping", "Reference 2")],
)
def test_a_leftover_text_is_asked_about(page, lesson, leftover, tab, site):
    visit(tab, f"{site}/{page}?lesson={lesson}")
    type_texts(tab, page)
    expect(tab.locator(".problem")).to_contain_text(f"{leftover} still holds our sample")
    expect(tab.locator(".answer")).to_have_count(0)
