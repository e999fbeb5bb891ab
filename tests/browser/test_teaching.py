import re

import pytest
from playwright.sync_api import expect

import metrics
from metrics.render import FORMATS
from tests.browser.steps import answer, box, click, edit_cell, visit


def test_start_here_leads_along_the_core_path_across_pages(tab, site):
    visit(tab, site)
    click(tab, "Start here")
    for lesson in "medical-test", "finds-nothing", "rarer-disease":
        expect(tab).to_have_url(f"{site}/counts?lesson={lesson}")
        click(tab, "Next lesson")
    expect(tab).to_have_url(f"{site}/thresholds?lesson=move-the-threshold")
    click(tab, "Previous lesson")
    expect(tab.locator(".lesson")).to_contain_text("Lesson 3 of")


def test_a_lesson_notices_its_task_and_keeps_its_question(tab, site):
    visit(tab, f"{site}/thresholds?lesson=move-the-threshold")
    question = tab.locator(".asks").text_content()
    expect(tab.locator(".task b")).to_have_text("Your task:")
    box(tab, "thresholds-at").fill("0.1")
    expect(tab.locator(".task b")).to_have_text("✓ Done")
    expect(tab.locator(".asks")).to_have_text(question)
    expect(tab.get_by_role("button", name="Next lesson")).to_be_visible()


@pytest.mark.parametrize(
    ("address", "holds"),
    [
        ("thresholds?lesson=move-the-threshold", ".live :text('83 false negatives')"),
        ("classes?lesson=several-f1s", ".given table"),
        ("aspects?lesson=twelve-reviews", ".review"),
        ("perplexity?source=ngram", ".given :text('the dog sat on the mat')"),
    ],
)
def test_a_handout_holds_the_lesson_on_two_pages(address, holds, tab, site):
    visit(tab, f"{site}/{address}")
    words = tab.locator(".takeaway").all_text_contents()
    click(tab, "Export")
    with tab.expect_download() as download:
        tab.get_by_role("button", name=FORMATS["html"].label).click()
    tab.goto("about:blank")
    tab.set_content(download.value.path().read_text(encoding="utf-8"))
    for part in ".question", holds:
        expect(tab.locator(part).first).to_be_visible()
    expect(tab.locator(".takeaway")).to_contain_text(words)
    assert len(re.findall(rb"/Type /Page\b", tab.pdf(format="A4"))) in (1, 2)


def test_every_format_downloads_and_the_handout_stands_alone(tab, site):
    visit(tab, f"{site}/rouge")
    tab.locator("summary", has_text="Export").click()
    e = metrics.rouge("the cat was found under the bed", "the cat was under the bed")
    for label, render, *_ in FORMATS.values():
        with tab.expect_download() as download:
            tab.get_by_role("button", name=label).click()
        written = download.value.path().read_text(encoding="utf-8")
        # The page adds its question to the handout.
        assert written == render(e) or (label == FORMATS["html"].label and e.summary in written)
    tab.goto("about:blank")
    tab.set_content(FORMATS["html"].render(e))
    tab.locator(".word.matched", has_text="cat").first.hover()
    expect(tab.locator(".lit")).to_have_count(2)
    expect(tab.locator(".frac").first).to_have_css("display", "inline-flex")


def test_a_column_of_the_grid_is_a_model(tab, site):
    visit(tab, f"{site}/leaderboards?tool=average&benchmarks=MMBench")
    click(tab, "Add a model")
    expect(answer(tab)).to_contain_text(re.compile("no MMBench EN"))
    # The second column holds the Owl, and the first row is MMBench EN.
    edit_cell(tab, 190, 49, "100")
    expect(answer(tab).locator(".tile").first).to_contain_text("Fictional Owl’s average 90.0")


def test_the_ranking_changes_with_the_benchmarks_chosen(tab, site):
    visit(tab, f"{site}/leaderboards?tool=average")
    expect(answer(tab).locator(".tile").first).to_contain_text("Fictional Fox")
    expect(answer(tab).locator(".reading")).not_to_contain_text("Fictional Owl")
    tab.locator(".st-key-leaderboards-benchmarks").get_by_text("OCRBench").click()
    expect(answer(tab).locator(".tile").first).to_contain_text("Fictional Owl")
    expect(answer(tab).locator(".reading")).to_contain_text(re.compile("Owl.*(eight|8).*Fox"))
