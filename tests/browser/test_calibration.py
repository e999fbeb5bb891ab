"""An upload goes from /thresholds to /calibration and back, and a drag sets the bins."""

from playwright.sync_api import expect

from tests.browser.steps import answer, box, click, settle, upload, visit


def test_an_upload_is_carried_both_ways_and_a_drag_sets_the_bins(tab, site):
    visit(tab, f"{site}/thresholds?source=own")
    upload(tab, b"label,score\n1,0.9\n0,0.6\n1,0.4\n0,0.2", "mine.csv")
    expect(tab.get_by_text("mine.csv").first).to_be_visible()
    click(tab, "Check their calibration →")
    # The Brier score is (0.01 + 0.36 + 0.36 + 0.04)/4.
    expect(answer(tab)).to_contain_text("0.1925")
    settle(tab)
    # The button was far down its page, and this page opens at its top.
    expect(tab.locator("h1")).to_be_in_viewport()
    click(tab, "Reliability diagram")
    settle(tab)
    area = tab.locator("[class*=dial_x]").first.bounding_box()
    tab.mouse.click(area["x"] + area["width"] / 20, area["y"] + area["height"] / 2)
    expect(box(tab, "calibration-bins")).to_have_value("1")
    # In one bin, the mean probability is 0.525 and half of the cases are positive.
    expect(answer(tab)).to_contain_text("0.0250")
    click(tab, "See their thresholds and ROC curve →")
    expect(box(tab, "thresholds-at")).to_be_visible()
    expect(tab.get_by_text("mine.csv").first).to_be_visible()
