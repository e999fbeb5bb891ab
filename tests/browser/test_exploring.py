"""A click on a sweep or a word, and a pinned input through links and uploads."""

import re

from playwright.sync_api import expect

from tests.browser.steps import answer, box, click, settle, upload, visit


def test_a_click_on_a_sweep_applies_its_value_and_undo_takes_it_back(tab, site):
    visit(tab, f"{site}/counts")
    tab.get_by_role("button", name="Explore what moves the score").click()
    expect(tab.locator("#explore")).to_be_focused()
    expect(tab.locator("#explore")).to_be_in_viewport()
    one_percent = tab.locator(".strips_marks path").nth(10)
    one_percent.hover()
    expect(tab.locator("#vg-tooltip-element")).to_contain_text(re.compile(r"1%.*0\.0748"))
    one_percent.click()
    expect(box(tab, "counts-tn")).to_have_value("891")
    expect(answer(tab).locator(".was").nth(1)).to_contain_text("was 0.8889")
    tab.locator(".st-key-undo-exploring button").click()
    expect(box(tab, "counts-tn")).to_have_value("45")


def test_a_click_removes_a_word(tab, site):
    visit(tab, f"{site}/bleu?lesson=delete-a-word")
    tab.locator(".worth button.costs").click()
    expect(box(tab, "bleu-candidate")).to_have_value(re.compile("again on Monday"))
    expect(tab.locator(".task.done")).to_be_attached()
    tab.locator(".worth button", has_text="Monday").click()
    expect(box(tab, "bleu-candidate")).to_have_value(re.compile("again on to"))
    for words in "again on Monday", "again early on":
        click(tab, "Undo my click")
        expect(box(tab, "bleu-candidate")).to_have_value(re.compile(words))


def test_a_pin_is_drawn_beside_b_and_survives_a_reload_and_back(tab, site):
    visit(tab, f"{site}/counts")
    click(tab, "Pin to compare")
    box(tab, "counts-fn").fill("0")
    expect(tab.locator(".preferences")).to_contain_text("prefer B")
    tab.wait_for_url(re.compile("fn=0"))
    tab.reload()
    expect(tab.locator(".both-scores")).to_contain_text(re.compile(r"A0\.8421B0\.9412"))
    expect(tab.locator(".pinned_point_marks path")).to_have_count(1)
    click(tab, "Unpin A")
    expect(tab.locator(".comparison")).to_have_count(0)
    tab.go_back()
    expect(tab.locator(".comparison")).to_be_visible()


def test_two_uploads_of_the_same_cases_lead_to_a_significance_test(tab, site):
    visit(tab, f"{site}/thresholds?source=own")
    upload(tab, b"label,score\n1,0.91\n0,0.8\n1,0.3\n0,0.1", "a.csv")
    expect(answer(tab)).to_contain_text("We read 4 rows")
    click(tab, "Pin to compare")
    click(tab, "Remove file")
    upload(tab, b"label,score\n1,0.9\n0,0.2\n1,0.7\n0,0.1", "b.csv")
    expect(tab.locator(".preferences")).to_contain_text("prefer B")
    expect(tab.locator(".preferences")).to_contain_text("a.csv")
    expect(tab.locator(".pinned_curve_marks path")).to_have_count(2)
    assert "0.91" not in tab.url
    settle(tab, quick=True)
    click(tab, "Test whether their accuracies")
    expect(box(tab, "difference-only_b")).to_have_value("2")
