import re

from playwright.sync_api import expect

import metrics
from metrics.render import FORMATS
from tests.browser.steps import answer, frames_sent, settle, visit


def test_present_reveals_one_step_at_a_time_without_the_server(tab, site):
    sent = frames_sent(tab)
    visit(tab, f"{site}/bleu?max_order=2")
    tab.get_by_text("Present", exact=True).click()
    expect(tab).to_have_url(re.compile("present=true"))
    settle(tab)
    before, stages, result = (
        len(sent),
        tab.locator(".stage:visible"),
        answer(tab).locator(".reading"),
    )
    expect(stages).to_have_count(0)
    expect(result).to_be_hidden()
    for count, key in (1, "ArrowRight"), (2, "ArrowRight"), (1, "ArrowLeft"):
        tab.keyboard.press(key)
        expect(stages).to_have_count(count)
    expect(stages.locator(".evidence")).to_have_css("outline-color", "rgb(116, 112, 240)")
    for _ in range(5):
        expect(result).to_be_hidden()
        tab.get_by_role("button", name="Next step").click()
    expect(result).to_be_visible()
    assert len(sent) == before


def test_next_and_previous_cross_pages(tab, site):
    visit(tab, f"{site}/counts?lesson=rarer-disease")
    tab.get_by_role("button", name="Next lesson").click()
    expect(tab).to_have_url(re.compile("lesson=which-corner"))
    settle(tab)
    tab.get_by_role("button", name="Next lesson").click()
    expect(tab).to_have_url(re.compile(r"thresholds\?lesson=move-the-threshold"))
    settle(tab)
    tab.get_by_role("button", name="Previous lesson").click()
    expect(tab.locator(".lesson")).to_contain_text("Which number is TP")


def test_every_format_downloads_and_the_handout_stands_alone(tab, site):
    visit(tab, f"{site}/rouge")
    tab.get_by_text("Export", exact=True).click()
    e = metrics.rouge("the cat was found under the bed", "the cat was under the bed")
    for label, render, *_ in FORMATS.values():
        with tab.expect_download() as download:
            tab.get_by_role("button", name=label).click()
        assert download.value.path().read_text(encoding="utf-8") == render(e)
    tab.goto("about:blank")
    tab.set_content(FORMATS["html"].render(e))
    tab.locator(".word.matched", has_text="cat").first.hover()
    expect(tab.locator(".lit")).to_have_count(2)
    expect(tab.locator(".frac").first).to_have_css("display", "inline-flex")


def test_the_ranking_changes_with_the_benchmarks_chosen(tab, site):
    visit(tab, f"{site}/leaderboards?tool=average")
    expect(answer(tab)).to_contain_text("first place goes to Fictional Fox.")
    tab.locator(".st-key-leaderboards-benchmarks").get_by_text("OCRBench").click()
    expect(answer(tab)).to_contain_text(
        "goes to Fictional Owl; on all eight it goes to Fictional Fox"
    )
