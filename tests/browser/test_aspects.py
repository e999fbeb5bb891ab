from playwright.sync_api import expect

from tests.browser.steps import answer, box, choose, click, edit_cell, visit


def test_choosing_tn_lights_its_rows_and_the_csv_downloads(tab, site):
    visit(tab, f"{site}/aspects")
    click(tab, "Export, code and every step")
    tab.locator(".st-key-aspects-show").get_by_text("TN").click()
    expect(tab.locator(".as-words tr:has(td.tn):has(th.tn)")).to_contain_text(
        ["my aunt", "on Sunday"]
    )
    with tab.expect_download() as download:
        tab.get_by_role("button", name="Verdicts as CSV").click()
    assert "correct None" in download.value.path().read_text(encoding="utf-8")


def test_another_review_can_be_looked_at(tab, site):
    visit(tab, f"{site}/aspects?table=text,gold,predicted%0AFine,a%2B,a-%0ADull,b-,c-")
    choose(tab, "aspects-review", "Dull")
    expect(answer(tab).locator(".chips bdi")).to_have_text(["b: negative", "c: negative"])
    expect(answer(tab).locator(".chips")).to_contain_text("wrong aspect")


def test_an_edited_cell_is_scored_and_kept_in_the_address(tab, site):
    visit(tab, f"{site}/aspects")
    edit_cell(tab, 500, 48, "battery-")
    expect(answer(tab).locator(".tile small").nth(1)).to_have_text("6/9")
    expect(answer(tab).locator("blockquote")).to_contain_text("Battery lasts two days")
    tab.wait_for_url("**/aspects?table=*")
    tab.reload()
    expect(answer(tab).locator(".tile small").nth(1)).to_have_text("6/9")


def test_cells_pasted_from_a_spreadsheet(tab, site):
    visit(tab, f"{site}/aspects?source=paste")
    box(tab, "aspects-table").fill(
        "".join(f"Review {n}\tfood+\tfood{'+-'[n % 2]}\n" for n in range(20))
    )
    expect(answer(tab).locator(".tile b")).to_contain_text(["1.0000", "0.5000"])
    expect(answer(tab).locator(".tile small").nth(1)).to_have_text("10/20")


def test_one_click_switches_to_the_textbook_rule(tab, site):
    visit(tab, f"{site}/aspects")
    click(tab, "Use the textbook rule for recall")
    expect(answer(tab).locator(".tile small").first).to_contain_text("recall 9/13")
