"""A lecture by clicker."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import answer, box, frames_sent, press_until_the_result, settle, visit
from ui.plans import lecture

LOWEST_PART = """() => Math.max(...[...document.querySelectorAll(
  ".stage, .answer, .lesson, .stColumn .stElementContainer, .stExpander"
)].map((part) => part.getBoundingClientRect().bottom))"""


def expect_slide(tab, kind):
    expect(tab.locator("html")).to_have_attribute("data-slide", kind)


def test_one_step_shows_at_a_time_without_the_server(tab, site):
    sent = frames_sent(tab)
    visit(tab, f"{site}/counts")
    tab.get_by_text("Present", exact=True).click()
    expect(tab).to_have_url(re.compile("present=true"))
    settle(tab)
    before, step = len(sent), tab.locator(".stage:visible .number")
    expect(step).to_have_count(0)
    for number, key in ("1", "ArrowRight"), ("2", "PageDown"), ("1", "ArrowLeft"):
        tab.keyboard.press(key)
        expect(step).to_have_text(number)
    for _ in range(tab.locator(".stage").count()):
        expect(answer(tab).locator(".reading")).to_be_hidden()
        tab.get_by_role("button", name="Next step").click()
    expect(answer(tab).locator(".reading")).to_be_visible()
    assert len(sent) == before


def measurer(tab, too_tall):
    def measure():
        # On a busy machine, a chart takes a while to shrink to its place on the new slide.
        for _ in range(40):
            tab.wait_for_timeout(120)
            lowest = tab.evaluate(LOWEST_PART)
            if lowest <= tab.locator(".presenter").bounding_box()["y"]:
                return
        too_tall.append((tab.url, tab.locator("html").get_attribute("data-slide"), lowest))

    return measure


@pytest.mark.parametrize(
    "address",
    [
        "counts?lesson=two-labellers",
        "thresholds?lesson=stricter-not-better",
        "bleu?lesson=three-references",
        "rouge?lesson=l-against-lsum",
        "ranking?lesson=many-queries",
        "counts?lesson=f1-against-mcc",
        "thresholds?lesson=curves-cross",
        "leaderboards?lesson=too-close-to-call",
    ],
)
def test_the_fullest_lessons_outside_the_lecture_fit_a_projector(address, tab, site):
    too_tall = []
    visit(tab, f"{site}/{address}&present=true")
    press_until_the_result(tab, measurer(tab, too_tall))
    assert too_tall == []


@pytest.mark.long
def test_the_keys_follow_the_lecture_and_every_slide_fits_a_projector(tab, site):
    too_tall = []
    measure = measurer(tab, too_tall)
    visit(tab, site)
    tab.get_by_role("link", name="Present a lecture").click()
    for entry in lecture():
        subject = entry.query.get("lesson") or f"true {entry.query['exercise']}"
        expect(tab.locator(".presenter")).to_have_attribute("data-talk", re.compile(subject))
        settle(tab)
        expect_slide(tab, "guess")
        expect(tab.locator(":is(.tile, .takeaway, .point_marks, .formula):visible")).to_have_count(
            0
        )
        measure()
        press_until_the_result(tab, measure)
        tab.keyboard.press("PageDown")
    assert too_tall == []


def test_a_plan_in_a_link_is_walked_both_ways_and_a_reload_keeps_the_place(tab, site):
    visit(tab, f"{site}/?plan=three-errors,bleu:7,no-such,next-word")
    tab.get_by_role("link", name="Present this plan").click()
    expect(tab.locator(".lesson")).to_contain_text("Lesson 1 of 3")
    expect(tab.get_by_text(re.compile("plan.*“no-such”"))).to_be_visible()
    settle(tab)
    press_until_the_result(tab)
    tab.keyboard.press("ArrowRight")
    expect(tab).to_have_url(re.compile(r"/bleu\?.*exercise=7"))
    settle(tab)
    tab.keyboard.press("ArrowLeft")
    expect(tab).to_have_url(re.compile("lesson=three-errors"))
    settle(tab)
    expect_slide(tab, "result")
    tab.keyboard.press("ArrowLeft")
    step = tab.locator(".stage:visible h3").text_content()
    tab.reload()
    expect_slide(tab, "step")
    expect(tab.locator(".stage:visible h3")).to_have_text(step)


@pytest.mark.parametrize(
    ("address", "control"),
    [
        ("thresholds?lesson=rare-positives", ".stSlider [role=slider], .stSlider input"),
        ("thresholds?lesson=move-the-threshold", ".dial-keys"),
        ("bleu?lesson=clipping", "textarea"),
    ],
)
def test_the_keys_work_after_a_control_is_touched_and_leave_it_alone(address, control, tab, site):
    visit(tab, f"{site}/{address}&present=true")
    before = tab.url
    tab.locator(control).first.focus()
    tab.keyboard.press("ArrowRight")
    expect_slide(tab, "step")
    settle(tab)
    assert tab.url == before


def test_an_edit_keeps_the_slide_and_the_question(tab, site):
    visit(tab, f"{site}/counts?lesson=medical-test&present=true")
    press_until_the_result(tab)
    box(tab, "counts-tp").fill("15")
    expect(answer(tab).get_by_text("15 are actually")).to_be_visible()
    expect(tab.locator(".asks")).to_contain_text("Lecture, part 1 of")


@pytest.mark.parametrize(
    ("address", "giveaway"),
    [
        ("thresholds?lesson=move-the-threshold", ".count_FN_marks"),
        ("counts?lesson=which-corner", ".st-key-counts-tp"),
        ("compare?lesson=opposite-wins", ".st-key-examples, .st-key-main-charts .vega-embed"),
        ("rouge?lesson=order-matters", ".st-key-rouge-variant, .highlights"),
        ("thresholds?lesson=rare-positives", ".count_FP_marks, .tile"),
        ("aspects?lesson=twelve-reviews", ".chips .count"),
        ("wer?lesson=three-errors", ".alignment"),
    ],
)
def test_nothing_gives_the_answer_at_the_question(address, giveaway, tab, site):
    visit(tab, f"{site}/{address}&present=true")
    expect(tab.locator(giveaway).first).to_be_attached()
    expect(tab.locator(giveaway).filter(visible=True)).to_have_count(0)


def test_a_zoomed_chart_stays_on_the_slide_and_can_be_dragged(tab, site):
    visit(tab, f"{site}/thresholds?lesson=move-the-threshold&present=true")
    chart = tab.locator(".stVegaLiteChart:visible")
    expect(chart).to_have_css("zoom", "1.5")
    tab.wait_for_timeout(500)
    area = chart.locator("[class*=dial_]").bounding_box()
    assert area["x"] + area["width"] < tab.viewport_size["width"]
    tab.mouse.click(area["x"] + 0.25 * area["width"], area["y"] + 20)
    expect(box(tab, "thresholds-at")).to_have_value(re.compile(r"^0\.2[4-6]"))


def test_a_zoomed_chart_shows_the_tooltip_of_the_bar_under_the_pointer(tab, site):
    visit(tab, f"{site}/classes?lesson=several-f1s&present=true")
    press_until_the_result(tab)
    tab.wait_for_timeout(500)
    tab.locator(".st-key-main-charts svg").get_by_text("0.4444").hover()
    expect(tab.locator("#vg-tooltip-element")).to_contain_text("spam")


def test_the_search_for_a_benchmark_opens_on_a_question(tab, site):
    visit(tab, f"{site}/leaderboards?tool=search&present=true")
    expect(tab.locator(".asks")).to_be_visible()
    expect(tab.locator(".board-chain")).to_be_hidden()
    press_until_the_result(tab)
    expect(tab.locator(".board-chain")).to_be_visible()
