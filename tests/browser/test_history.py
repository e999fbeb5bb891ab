"""Back, Forward and a slow connection: the newest edit is the one that is scored."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.slow_link import slow_link
from tests.browser.steps import answer, box, click, edit_cell, settle, visit
from ui.plans import core_path


@pytest.fixture(scope="module")
def slow_site(site):
    with slow_link(site, delay=0.15) as address:
        yield address


def test_back_from_the_next_lesson_keeps_the_edit(tab, site):
    visit(tab, f"{site}/counts?lesson=f1-against-mcc")
    box(tab, "counts-tp").fill("777")
    click(tab, "Next lesson")
    expect(box(tab, "thresholds-at")).to_be_visible()
    tab.go_back()
    expect(box(tab, "counts-tp")).to_have_value("777")
    expect(tab).to_have_url(f"{site}/counts?tp=777&lesson=f1-against-mcc")
    expect(tab.get_by_text("has no lesson")).to_have_count(0)


def test_back_straight_after_a_keystroke_leaves_it_for_forward(tab, slow_site):
    visit(tab, slow_site)
    click(tab, "One word, over and over")
    box(tab, "bleu-candidate").fill("just typed")
    tab.keyboard.press("Alt", delay=100)  # A test cannot press the browser's own Alt+←.
    tab.go_back()
    expect(tab.locator(".hero")).to_be_visible()
    tab.go_forward()
    expect(box(tab, "bleu-candidate")).to_have_value("just typed")


def test_each_lesson_is_one_step_of_history(tab, site):
    visit(tab, site)
    entries, lesson = tab.evaluate("history.length"), tab.locator(".lesson")
    click(tab, "Start here")
    click(tab, "Next lesson")
    click(tab, "Next lesson")
    expect(lesson).to_contain_text("Lesson 3 of")
    assert tab.evaluate("history.length") == entries + 3
    for move, number in (tab.go_back, 2), (tab.go_back, 1), (tab.go_forward, 2):
        move()
        expect(lesson).to_contain_text(f"Lesson {number} of")
    tab.reload()
    expect(lesson).to_contain_text("Lesson 2 of")
    tab.go_forward()
    expect(lesson).to_contain_text("Lesson 3 of")


@pytest.mark.parametrize(
    ("first", "following"),
    [("finds-nothing", "Lesson 3 of"), ("rarer-disease", "Lesson 4 of")],
    ids=["one page", "two pages"],
)
def test_back_while_a_reloaded_page_waits_for_its_scripts(first, following, tab, site):
    visit(tab, f"{site}/counts?lesson={first}")
    box(tab, "counts-tp").fill("777")
    click(tab, "Next lesson")
    lesson, held = tab.locator(".lesson"), []
    expect(lesson).to_contain_text(following)

    tab.route("**/bundle.js*", lambda route: held.append(route), times=1)
    with tab.expect_request("**/bundle.js*"):
        tab.reload()
    expect(lesson).to_contain_text(following)
    tab.go_back()
    held[0].continue_()

    settle(tab)
    expect(box(tab, "counts-tp")).to_have_value("777")
    tab.wait_for_url("**tp=777*")
    expect(tab.get_by_text("Undo: back to my input")).to_have_count(0)
    tab.go_forward()
    expect(lesson).to_contain_text(following)


@pytest.mark.parametrize("pause", [0, 150, 400])
@pytest.mark.parametrize(
    ("address", "first", "second"),
    [
        ("counts?lesson=medical-test", "counts-tp", "counts-fn"),
        ("leaderboards?lesson=more-tries", "leaderboards-n", "leaderboards-c"),
    ],
)
def test_two_quick_edits_both_count(address, first, second, pause, tab, slow_site):
    visit(tab, f"{slow_site}/{address}")
    box(tab, first).select_text()
    tab.keyboard.type("20", delay=60)
    tab.wait_for_timeout(pause)
    box(tab, second).select_text()
    tab.keyboard.type("3")
    tab.wait_for_url(f"**{second.partition('-')[2]}=3*")
    settle(tab)
    expect(box(tab, first)).to_have_value("20")
    expect(box(tab, second)).to_have_value("3")
    assert f"{first.partition('-')[2]}=20" in tab.url


def test_an_example_chosen_after_an_edit_wins_and_the_edit_can_be_had_back(tab, slow_site):
    visit(tab, f"{slow_site}/counts")
    box(tab, "counts-tp").fill("777")
    tab.locator(".st-key-counts-examples button").nth(1).click()
    tab.wait_for_url("**lesson=finds-nothing")
    expect(box(tab, "counts-tp")).to_have_value("0")
    click(tab, "Undo: back to my input")
    expect(box(tab, "counts-tp")).to_have_value("777")


def test_copy_link_straight_after_a_keystroke(tab, slow_site):
    visit(tab, f"{slow_site}/bleu")
    box(tab, "bleu-candidate").fill("just typed")
    tab.get_by_role("button", name="Copy link").click()
    expect(tab.locator(".share")).to_contain_text("Copied")
    assert "candidate=just+typed" in tab.evaluate("navigator.clipboard.readText()")


def test_a_button_and_a_link_straight_after_a_keystroke(tab, slow_site):
    visit(tab, f"{slow_site}/bleu")
    box(tab, "bleu-candidate").fill("one two three four")
    tab.get_by_role("button", name="Pin to compare").click()
    expect(tab).to_have_url(re.compile("pinned=.*one.two.three.four"))
    visit(tab, f"{slow_site}/compare")
    click(tab, "Open a candidate")
    box(tab, "compare-candidate").fill("just typed")
    tab.get_by_role("link", name="Candidate A in BLEU").click()
    expect(box(tab, "bleu-candidate")).to_have_value("just typed")


def test_a_download_straight_after_a_keystroke(tab, slow_site):
    visit(tab, f"{slow_site}/counts")
    click(tab, "Export")
    button = tab.get_by_role("button", name="JSON")
    expect(button).to_be_visible()
    box(tab, "counts-tp").fill("777")
    with tab.expect_download() as download:
        button.click()
    assert "777" in download.value.path().read_text(encoding="utf-8")


def test_a_cell_edited_just_before_a_change_of_tab(tab, slow_site):
    visit(tab, f"{slow_site}/classes")
    other_tab = tab.get_by_text("Paste a matrix").bounding_box()
    box(tab, "classes-cell-0-0").fill("188")
    tab.mouse.click(other_tab["x"] + 9, other_tab["y"] + 9)
    expect(box(tab, "classes-matrix")).to_be_visible()
    expect(answer(tab)).to_contain_text("191 of 200")


def test_a_cell_that_is_still_open_is_kept_by_a_change_of_tab(tab, slow_site):
    visit(tab, f"{slow_site}/aspects")
    other_tab = tab.get_by_text("Paste or upload").bounding_box()
    tab.get_by_test_id("stDataFrame").first.dblclick(position={"x": 500, "y": 40})
    tab.locator("#portal textarea").fill("battery-")
    settle(tab, quick=True)
    tab.mouse.click(other_tab["x"] + 9, other_tab["y"] + 9)
    expect(box(tab, "aspects-table")).to_be_visible()
    expect(answer(tab).locator(".tile small").nth(1)).to_have_text("6/9")


def test_a_grid_edited_just_before_a_change_of_tab(tab, slow_site):
    visit(tab, f"{slow_site}/aspects")
    other_tab = tab.get_by_text("Paste or upload").bounding_box()
    edit_cell(tab, 500, 40, "battery-")
    tab.mouse.click(other_tab["x"] + 9, other_tab["y"] + 9)
    expect(box(tab, "aspects-table")).to_be_visible()
    expect(answer(tab).locator(".tile small").nth(1)).to_have_text("6/9")


def test_back_in_practice_goes_through_the_exercises(tab, site):
    visit(tab, f"{site}/counts")
    for control in "Practice", "Next exercise", "Next exercise":
        click(tab, control)
    for number in "321":
        expect(box(tab, "counts-exercise")).to_have_value(number)
        settle(tab, quick=True)
        tab.go_back()
    expect(box(tab, "counts-tp")).to_have_value("40")


def test_finished_work_is_there_after_previous_and_is_ticked_at_the_end(tab, site):
    visit(tab, f"{site}/wer?lesson=three-errors")
    box(tab, "wer-candidate").fill("please turn the porch light off tonight okay")
    expect(tab.locator(".task.done")).to_be_visible()
    click(tab, "Next lesson")
    expect(tab.locator(".lesson")).to_contain_text("Lesson 12 of")
    click(tab, "Previous lesson")
    expect(tab.locator(".task.done")).to_be_visible()
    for lesson in core_path()[11:]:
        click(tab, "Next lesson")
        expect(tab).to_have_url(re.compile(f"lesson={lesson.name}"))
    click(tab, "The end")
    ticked = tab.locator(".course a", has_text="✓ Done")
    expect(ticked).to_have_attribute("href", "wer?lesson=three-errors")


def test_back_from_a_segment_finds_the_list_open_in_its_order(tab, site):
    texts = "candidates=a b c d%0Aw x y z%0Ap q r s&references=a b c d%0Aa b c d%0Ap q r s t"
    visit(tab, f"{site}/corpus?{texts}")
    click(tab, "Every segment")
    table = tab.get_by_test_id("stDataFrame")
    table.click(position={"x": 240, "y": 18})
    expect(box(tab, "corpus-sort")).to_have_value("Lowest BLEU first")
    settle(tab)
    table.click(position={"x": 18, "y": 88})
    click(tab, "Segment 3 in BLEU")
    expect(box(tab, "bleu-candidate")).to_have_value("p q r s")
    settle(tab)
    tab.go_back()
    expect(box(tab, "corpus-sort")).to_have_value("Lowest BLEU first")
    expect(tab.get_by_role("link", name="Segment 3 in BLEU")).to_be_visible()
    expect(table.locator("td").first).to_have_text("2")
