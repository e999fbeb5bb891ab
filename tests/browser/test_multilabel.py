import re

from playwright.sync_api import expect

from tests.browser.steps import answer, box, click, upload, visit


def test_an_upload_is_handed_over_and_its_cells_flip_by_mouse_and_keyboard(tab, site):
    visit(tab, f"{site}/classes?source=labels")
    upload(tab, b"actual,predicted\nelk|yak,elk\nyak,yak\nelk,elk|owl\n")
    click(tab, "Score these as sets of labels")
    expect(answer(tab)).to_contain_text("correct in 1 of 3 cases")
    click(tab, "Edit the labels")
    answer(tab).get_by_label("predict owl for case 3").click()
    expect(answer(tab)).to_contain_text("correct in 2 of 3 cases")
    # The column stays, although no case has its label any more.
    expect(box(tab, "multilabel-unused")).to_have_value("owl")
    expect(answer(tab).get_by_label("TN: predict owl for case 3")).to_be_focused()
    for key in "ArrowUp", "ArrowUp", "ArrowRight", "Enter":
        tab.keyboard.press(key)
    expect(answer(tab).get_by_label("TP: predict yak for case 1")).to_be_focused()
    tab.wait_for_url(re.compile(r"predicted_sets=elk(%2C|,)"))
    tab.reload()
    expect(answer(tab)).to_contain_text("correct in 3 of 3 cases")
    box(tab, "multilabel-actual_sets").fill("elk")
    expect(tab.locator("p.problem")).to_contain_text("1 and 3 lines")
