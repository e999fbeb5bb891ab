"""A run on its page: from a cell to the item, and back to the run."""

import re

from playwright.sync_api import expect

from tests.browser.steps import answer, box, choose, click, edit_cell, settle, upload, visit
from tests.runs import TWO_EPOCHS, choice_samples, gsm8k_samples, inspect_archive, lines


def open_run(tab, site, content, items):
    visit(tab, f"{site}/benchmark")
    upload(tab, content, "run.log")
    expect(tab.locator(".cells > button")).to_have_count(items)
    settle(tab, quick=True)
    return tab.locator(".cells > button")


def test_a_written_answer_opens_on_its_page_and_back_returns_to_the_run(tab, site):
    cells = open_run(tab, site, lines(gsm8k_samples()), 5)
    choose(tab, "benchmark-filter", "flexible-extract")
    expect(answer(tab)).to_contain_text("3 of 5 items")
    for _ in range(2):
        settle(tab, quick=True)
        cells.nth(3).click()
        expect(box(tab, "extraction-output")).to_have_value("It is 18.00")
        expect(answer(tab)).to_contain_text("marked wrong")
        expect(tab.locator(".origin")).to_contain_text(re.compile(r"item 3\b.*your run"))
        settle(tab, quick=True)
        tab.go_back()
        expect(answer(tab)).to_contain_text("3 of 5 items")
        expect(tab.locator(".file")).to_contain_text("run.log")


def test_a_question_opens_from_the_keyboard(tab, site):
    open_run(tab, site, lines(choice_samples()), 4).first.focus()
    tab.keyboard.press("ArrowRight")
    tab.keyboard.press("Enter")
    tab.wait_for_url("**/choices?*")
    expect(tab.locator(".st-key-main-charts")).to_contain_text("a long reply")


def test_an_item_with_epochs_opens_in_a_card(tab, site):
    open_run(tab, site, inspect_archive(TWO_EPOCHS), 3).first.click()
    expect(tab.locator(".opened-item")).to_contain_text("asked several times")
    expect(tab.locator(".opened-item")).to_be_in_viewport()
    expect(tab.get_by_text("Open attempt 2")).to_be_visible()


def test_another_rule_rings_the_items_that_flip(tab, site):
    open_run(tab, site, lines(gsm8k_samples()), 5)
    expect(tab.locator(".cells > .none")).to_have_count(3)
    choose(tab, "benchmark-preset", "GSM8K flexible")
    expect(tab.locator(".cells > .flipped")).to_have_count(3)
    expect(answer(tab)).to_contain_text("was 0.4000")


def test_the_rule_is_asked_for_and_the_answer_can_be_changed(tab, site):
    visit(tab, f"{site}/benchmark")
    upload(tab, b"output,target\nThe Nile,Nile\nPo,Po\n", "run.csv")
    click(tab, "SQuAD: 100%")
    expect(answer(tab)).to_contain_text("2 of 2 items")
    tab.wait_for_url("**preset=squad*")
    choose(tab, "benchmark-preset", "A plain letter")
    expect(answer(tab)).to_contain_text("0 of 2 items")


def test_a_column_of_verdicts_is_asked_about(tab, site):
    visit(tab, f"{site}/benchmark")
    upload(tab, b"output,target,by_hand\n5,5,1\nsix,6,1\n2,7,0\n", "run.csv")
    click(tab, "The column “by_hand”")
    expect(answer(tab)).to_contain_text("2 of 3 items")


def test_a_benchmark_opens_from_the_leaderboard_and_back_keeps_an_edit(tab, site):
    visit(tab, f"{site}/leaderboards?tool=average")
    # The header and each row are 26 px high. The Owl's 64 on MMStar becomes 72, and adds 1 point.
    edit_cell(tab, 200, 100, "72")
    expect(answer(tab)).to_contain_text("68.625")
    settle(tab, quick=True)
    tab.get_by_test_id("stDataFrame").click(position={"x": 40, "y": 178}, delay=50)
    expect(tab.locator(".board-trail b")).to_have_text("OCRBench")
    expect(box(tab, "extraction-output")).to_have_value("The sign says OPEN DAILY.")
    tab.go_back()
    expect(answer(tab)).to_contain_text("68.625")
