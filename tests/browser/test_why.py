from playwright.sync_api import expect

from tests.browser.steps import answer, box, visit


def test_a_number_is_explained_and_its_settings_applied(tab, site):
    visit(tab, f"{site}/bleu?candidate=in+late+March&reference=in+late+March")
    tab.get_by_text("I got a different number").click()
    box(tab, "bleu-why").fill("100")
    box(tab, "bleu-why").press("Enter")
    expect(tab.locator(".cause").first).to_contain_text("the defaults of sacrebleu-sentence")
    expect(tab.locator(".cause").first.locator(".formula")).to_have_count(2)
    tab.get_by_role("button", name="Apply these settings").first.click()
    expect(answer(tab)).to_contain_text("100.00 out of 100")
    expect(tab.locator(".verdict")).to_contain_text("100 is right")
