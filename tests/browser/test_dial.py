"""Pictures that are dragged: by mouse, finger and keyboard, with no server until the release."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.slow_link import slow_link
from tests.browser.steps import answer, box, frames_sent, settle, upload, visit

# Real cases score 0.95, 0.8, 0.7 and 0.5; the others 0.9, 0.6, 0.4, 0.3, 0.2 and 0.1.
TEN_CASES = "thresholds?source=own"


def dial(tab):
    return answer(tab).get_by_role("slider")


def point(tab, share):
    size = dial(tab).bounding_box()
    return size["x"] + share * size["width"], size["y"] + size["height"] / 2


def drag(tab, start, end):
    """The button stays down."""
    tab.mouse.move(*point(tab, start))
    tab.mouse.down()
    tab.mouse.move(*point(tab, end), steps=8)


def expect_corners(tab, *counts):
    """Missed, found, cleared and false alarms."""
    expect(answer(tab).locator(".corner b")).to_have_text([f"{count:,}" for count in counts])


def test_everything_moves_under_the_hand_and_the_server_hears_of_the_release(tab, site):
    sent = frames_sent(tab)
    visit(tab, f"{site}/{TEN_CASES}")
    before, dot = len(sent), answer(tab).locator(".square > i")
    was_at = dot.bounding_box()
    drag(tab, 0.5, 0.75)
    expect_corners(tab, 2, 2, 5, 1)
    expect(answer(tab).locator(".tile b")).to_have_text(["0.6667", "0.5000"])
    expect(answer(tab).locator(".tile small")).to_have_text(["2/3", "2/4"])
    assert dot.bounding_box()["x"] < was_at["x"]
    expect(tab.locator(".said")).to_have_css("opacity", "0.35")
    assert len(sent) == before

    tab.mouse.up()
    expect(tab).to_have_url(re.compile(r"at=0\.75"))
    expect(answer(tab).locator(".reading")).to_contain_text(re.compile(r"\b3\b"))
    expect(tab.locator(".said")).to_have_css("opacity", "1")


def test_past_every_score_precision_is_undefined(tab, site):
    visit(tab, f"{site}/{TEN_CASES}")
    drag(tab, 0.5, 1.02)
    expect(answer(tab).locator(".tile b")).to_have_text(["undefined", "0.0000"])


def test_the_keyboard_keeps_its_hold_through_a_rerun(tab, site):
    visit(tab, f"{site}/{TEN_CASES}")
    dial(tab).focus()
    for key, at in ("ArrowRight", "0.51"), ("PageUp", "0.61"), ("ArrowLeft", "0.6"), ("Home", "0"):
        tab.keyboard.press(key)
        expect(box(tab, "thresholds-at")).to_have_value(at)
        settle(tab, quick=True)
    expect_corners(tab, 0, 4, 0, 6)
    expect(dial(tab)).to_have_attribute("aria-valuetext", "0: precision 0.4000, recall 1.0000")


def test_a_finger_drags_the_line_but_may_also_scroll_past_it(tab, site):
    tab.set_viewport_size({"width": 390, "height": 844})
    screen = tab.context.new_cdp_session(tab)
    screen.send("Emulation.setTouchEmulationEnabled", {"enabled": True})

    def swipe(x, y, across, down):
        for n in range(11):
            finger = {"x": x + across * n / 10, "y": y + down * n / 10}
            kind = "touchMove" if n else "touchStart"
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        settle(tab)

    visit(tab, f"{site}/{TEN_CASES}")
    dial(tab).evaluate("track => track.scrollIntoView({ block: 'center' })")
    swipe(*point(tab, 0.1), 0, -60)
    assert "at=" not in tab.url
    swipe(*point(tab, 0.5), dial(tab).bounding_box()["width"] / 4, 0)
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
    expect(answer(tab).locator(".as-bars")).to_be_visible(timeout=120_000)
    settle(tab)
    drag(tab, 0.5, 0.6)
    cells = (1, False), (1, True), (0, False), (0, True)
    expect_corners(tab, *(np.sum((actual == a) & ((scores >= 0.6) == said)) for a, said in cells))


def test_a_chance_is_dragged_and_the_other_words_share_the_rest(tab, site):
    visit(tab, f"{site}/perplexity")
    drag(tab, 0.6, 0.2)
    expect(answer(tab).locator(".die b")).to_have_text(["20%", "5"])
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
    expect(answer(tab).locator(".handle b")).not_to_have_text("0.75")
    if back == "Back":
        tab.go_back()
    else:
        tab.get_by_role("button", name="Undo").click()
    expect_corners(tab, 2, 2, 5, 1)
