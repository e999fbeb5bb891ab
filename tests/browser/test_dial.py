"""Pictures that are dragged: by mouse, finger and keyboard, with no server until the release."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.slow_link import slow_link
from tests.browser.steps import answer, box, frames_sent, settle, upload, visit

# Actual positives score 0.95, 0.8, 0.7 and 0.5; the others 0.9, 0.6, 0.4, 0.3, 0.2 and 0.1.
TEN_CASES = "thresholds?source=own"


def dial(tab):
    return answer(tab).get_by_role("slider")


def track(tab, name="x"):
    """A chart's plotting area, or the slider of a picture that is no chart."""
    return tab.locator(f".dial_{name}_marks, [role=slider]:not(.dial-keys, .stSlider *)").first


def point(tab, share, height=0.5, name="x"):
    size = track(tab, name).bounding_box()
    return size["x"] + share * size["width"], size["y"] + (1 - height) * size["height"]


def drag(tab, start, end):
    """The button stays down."""
    tab.mouse.move(*point(tab, start))
    tab.mouse.down()
    tab.mouse.move(*point(tab, end), steps=8)


def expect_corners(tab, *counts):
    for cell, count in zip(("FN", "TP", "TN", "FP"), counts, strict=True):
        expect(tab.locator(f".count_{cell}_marks")).to_have_text(re.compile(f"^{count:,} "))


def test_charts_follow_a_drag_although_they_were_drawn_before_the_scripts_arrived(tab, site):
    held = []
    tab.route("**/bundle.js*", lambda route: held.append(route), times=1)
    tab.goto(f"{site}/{TEN_CASES}")
    expect(tab.locator(".point_marks path")).to_have_count(2)
    held[0].continue_()
    settle(tab)
    drag(tab, 0.5, 0.75)
    expect_corners(tab, 2, 2, 5, 1)


def test_everything_moves_under_the_hand_and_the_server_hears_of_the_release(tab, site):
    sent = frames_sent(tab)
    visit(tab, f"{site}/{TEN_CASES}")
    before = len(sent)
    drag(tab, 0.5, 0.75)
    expect_corners(tab, 2, 2, 5, 1)
    expect(answer(tab).locator(".tile b")).to_have_text(["0.5714", "0.6667", "0.5000", "0.7000"])
    expect(answer(tab).locator(".tile small").nth(1)).to_have_text("2/3")
    for curve, (name, x, y) in enumerate(
        [("recall_precision", 0.5, 2 / 3), ("fpr_recall", 1 / 6, 0.5)]
    ):
        dot = tab.locator(".point_marks path").nth(curve).bounding_box()
        centre = dot["x"] + dot["width"] / 2, dot["y"] + dot["height"] / 2
        assert centre == pytest.approx(point(tab, x, y, name), abs=2)
    expect(tab.locator(".said")).to_have_css("opacity", "0.35")
    assert len(sent) == before

    tab.mouse.up()
    expect(tab).to_have_url(re.compile(r"at=0\.75"))
    expect(answer(tab).locator(".reading")).to_contain_text(re.compile(r"\b3\b"))
    expect(tab.locator(".said")).to_have_css("opacity", "1")


@pytest.mark.parametrize(
    ("name", "x", "y"), [("recall_precision", 0.75, 0.75), ("fpr_recall", 1 / 6, 0.75)]
)
def test_a_drag_on_a_curve_moves_the_threshold_to_the_nearest_point(tab, site, name, x, y):
    visit(tab, f"{site}/{TEN_CASES}")
    tab.mouse.move(*point(tab, 0.1, 0.9, name))
    tab.mouse.down()
    tab.mouse.move(*point(tab, x, y, name), steps=4)
    expect_corners(tab, 1, 3, 5, 1)
    tab.mouse.up()
    expect(tab).to_have_url(re.compile(r"at=0\.6\d"))


def test_pointing_at_a_curve_shows_its_numbers_and_changes_nothing(tab, site):
    sent = frames_sent(tab)
    visit(tab, f"{site}/{TEN_CASES}")
    before = len(sent)
    tab.mouse.move(*point(tab, 0.5, 2 / 3, "recall_precision"), steps=2)
    expect(tab.locator("#vg-tooltip-element")).to_contain_text(re.compile(r"Precision\s*0\.6667"))
    expect_corners(tab, 0, 4, 4, 2)
    assert len(sent) == before


def test_past_every_score_precision_is_undefined(tab, site):
    visit(tab, f"{site}/{TEN_CASES}")
    drag(tab, 0.5, 1.02)
    expect(answer(tab).locator(".tile:is(.precision, .recall) b")).to_have_text(
        ["undefined", "0.0000"]
    )


def test_the_keyboard_keeps_its_hold_through_a_rerun(tab, site):
    visit(tab, f"{site}/{TEN_CASES}")
    dial(tab).focus()
    for key, at in ("ArrowRight", "0.51"), ("PageUp", "0.61"), ("ArrowLeft", "0.6"), ("Home", "0"):
        tab.keyboard.press(key)
        expect(box(tab, "thresholds-at")).to_have_value(at)
        settle(tab, quick=True)
    expect_corners(tab, 0, 4, 0, 6)
    expect(dial(tab)).to_have_attribute("aria-valuetext", "0: precision 0.4000, recall 1.0000")


def test_a_finger_drags_the_line_but_may_also_scroll_past_it(tab, screen, site):
    tab.set_viewport_size({"width": 390, "height": 844})
    screen.send("Emulation.setTouchEmulationEnabled", {"enabled": True})

    def swipe(x, y, across, down):
        for n in range(11):
            finger = {"x": x + across * n / 10, "y": y + down * n / 10}
            kind = "touchMove" if n else "touchStart"
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        settle(tab)

    visit(tab, f"{site}/{TEN_CASES}")
    track(tab).evaluate("track => track.scrollIntoView({ block: 'center' })")
    swipe(*point(tab, 0.1), 0, -60)
    assert "at=" not in tab.url
    swipe(*point(tab, 0.5), track(tab).bounding_box()["width"] / 4, 0)
    expect(tab).to_have_url(re.compile(r"at=0\.75"))
    expect_corners(tab, 2, 2, 5, 1)


def test_the_last_of_two_drags_wins_on_a_slow_connection_and_typing_wins_after_it(tab, site):
    with slow_link(site, delay=0.15) as address:
        visit(tab, f"{address}/{TEN_CASES}")
        far, near = point(tab, 0.85), point(tab, 0.25)
        tab.mouse.click(*far)
        tab.mouse.click(*near)
        expect(tab).to_have_url(re.compile(r"at=0\.25"))
        settle(tab)
        expect_corners(tab, 0, 4, 2, 4)
        tab.mouse.click(*far)
        box(tab, "thresholds-at").fill("0.45")
        expect(tab).to_have_url(re.compile(r"at=0\.45"))
        settle(tab)
        expect_corners(tab, 0, 4, 4, 2)


def test_a_million_scores_are_bars(tab, site):
    rng = np.random.default_rng(0)
    actual = rng.integers(0, 2, 1_000_000)
    scores = (rng.random(len(actual)) * 0.7 + actual * 0.29).round(4)
    rows = "".join(f"{label},{score}\n" for label, score in zip(actual, scores, strict=True))
    visit(tab, f"{site}/{TEN_CASES}")
    upload(tab, f"label,score\n{rows}".encode())
    expect(tab.locator(".mark-rect.cases_marks")).to_be_visible(timeout=120_000)
    settle(tab)
    drag(tab, 0.5, 0.6)
    cells = (1, False), (1, True), (0, False), (0, True)
    expect_corners(tab, *(np.sum((actual == a) & ((scores >= 0.6) == said)) for a, said in cells))


def test_a_probability_is_dragged_and_the_other_words_share_the_rest(tab, site):
    visit(tab, f"{site}/perplexity")
    drag(tab, 0.6, 0.2)
    expect(answer(tab).locator(".tile b")).to_have_text("5")
    expect(tab.locator(".st-key-main-charts .role-mark text").last).to_have_text("0.2")
    tab.mouse.up()
    expect(tab).to_have_url(re.compile(r"options=mat%090\.2%0Afloor%090\.6%0Atable%090\.2"))


def test_the_example_on_home_moves_without_the_server(tab, site):
    sent = frames_sent(tab)
    visit(tab, site)
    before = len(sent)
    drag(tab, 0.5, -0.02)
    tab.mouse.up()
    settle(tab)
    expect(answer(tab).locator(".tile.recall b")).to_have_text("1.0000")
    assert len(sent) == before


@pytest.mark.parametrize("back", ["Undo", "Back"])
def test_a_dragged_line_does_not_outlast_an_example(tab, site, back):
    visit(tab, f"{site}/{TEN_CASES}")
    tab.mouse.click(*point(tab, 0.75))
    tab.get_by_text("Rare positives").click()
    expect(tab).to_have_url(re.compile("lesson=rare-positives"))
    settle(tab)
    expect(tab.locator(".handle_marks")).to_contain_text("threshold 0.5 ")
    if back == "Back":
        tab.go_back()
    else:
        tab.get_by_role("button", name="Undo").click()
    expect_corners(tab, 2, 2, 5, 1)
