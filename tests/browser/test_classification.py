import re

from playwright.sync_api import expect

from tests.browser.steps import answer, box, choose, settle, upload, visit


def test_a_click_on_the_trade_off_chooses_a_threshold_even_the_same_one_twice(tab, site):
    visit(tab, f"{site}/thresholds?source=own")
    area = tab.locator(".dial_x_marks").nth(1)
    right_end = {"x": 0.95 * area.bounding_box()["width"], "y": 50}
    area.click(position=right_end, force=True)
    expect(tab).to_have_url(re.compile(r"at=0\.95"))
    expect(answer(tab).locator(":is(.precision, .recall) small")).to_have_text(["1/1", "1/4"])

    box(tab, "thresholds-at").click()
    settle(tab)
    box(tab, "thresholds-at").fill("0.3")
    expect(tab).to_have_url(re.compile(r"at=0\.3"))
    area.click(position=right_end, force=True)
    expect(tab).to_have_url(re.compile(r"at=0\.95"))


def test_a_jump_and_then_the_counts_page(tab, site):
    visit(tab, f"{site}/thresholds?source=own&goal=recall&required=0.75")
    tab.get_by_text("Find the best threshold").click()
    tab.get_by_role("button", name="Use this threshold").click()
    expect(box(tab, "thresholds-at")).to_have_value("0.7")
    settle(tab)
    tab.get_by_role("link", name="Open this confusion matrix").click()
    expect(box(tab, "counts-tp")).to_have_value("3")
    expect(box(tab, "counts-tn")).to_have_value("5")


def test_an_upload_says_how_it_was_read_and_can_be_corrected(tab, site):
    visit(tab, f"{site}/thresholds?source=own")
    upload(tab, "Résultats\nlabel;score\nspam;0,9\nham;0,6\nspam;0,4\nham;0,1".encode("cp1252"))
    tab.get_by_role("button", name="spam").click()
    for said in "We read 4 rows", "read as Windows-125", "decimal commas":
        expect(answer(tab)).to_contain_text(said)
    expect(tab.locator(".stage").last).to_contain_text("0.75")
    expect(tab.get_by_text(re.compile("link cannot.*upload"))).to_be_visible()
    choose(tab, "thresholds-positive", "ham")
    expect(tab.locator(".stage").last).to_contain_text("0.25")


def test_the_grid_is_editable_and_kept_in_the_address(tab, site):
    visit(tab, f"{site}/classes")
    box(tab, "classes-cell-0-0").fill("188")
    expect(answer(tab)).to_contain_text("191 of 200")
    tab.wait_for_url("**/classes?*188*")
    tab.reload()
    expect(answer(tab)).to_contain_text("191 of 200")


def test_clicking_a_cell_lists_its_rows(tab, site):
    visit(tab, f"{site}/classes?source=labels")
    tab.locator("svg.marks .mark-rect path").nth(7).click(position={"x": 9, "y": 9})
    expect(box(tab, "classes-predicted_as")).to_have_value(
        re.compile("actual.*dog.*predicted.*cat: 1$")
    )
    expect(tab.locator(".as-words tbody tr")).to_have_text(["7dogcat"])


def test_counts_takes_a_pasted_matrix(tab, site):
    visit(tab, f"{site}/counts")
    tab.get_by_text("Paste a matrix").click()
    box(tab, "counts-matrix").fill("[[1 2]\n [3 4]]")
    expect(box(tab, "counts-fp")).to_have_value("2")
    tab.get_by_text("Transpose").click()
    expect(box(tab, "counts-fp")).to_have_value("3")
    box(tab, "counts-fp").fill("6")
    expect(answer(tab).locator(".tile small").nth(1)).to_have_text("4/10")


def test_a_threshold_past_the_scores_stands_at_the_end_of_the_axis(tab, site):
    visit(tab, f"{site}/thresholds?source=own")
    box(tab, "thresholds-at").fill("10")
    expect(tab.locator(".handle_marks")).to_contain_text("threshold 10 ")
    expect(tab.locator(".count_TP_marks")).to_have_text(re.compile("^0 "))
    settle(tab, quick=True)
    label = tab.locator(".handle_marks").bounding_box()
    chart = tab.locator("svg.marks:has(.handle_marks)").bounding_box()
    assert 0 <= chart["x"] + chart["width"] - (label["x"] + label["width"]) < 20
    assert label["y"] >= chart["y"]


def test_the_bars_keep_their_order_through_an_edit(tab, site):
    visit(tab, f"{site}/classes")
    box(tab, "classes-cell-1-1").fill("6")
    labels = tab.locator(".st-key-main-charts .role-axis-label text")
    expect(labels.filter(has_text="spam")).to_have_text("spam (10 cases)")
    tops = [labels.filter(has_text=x).bounding_box()["y"] for x in ("ok", "spam", "scam", "Macro")]
    assert tops == sorted(tops)
