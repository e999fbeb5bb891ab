import re
from urllib.parse import urlencode

from playwright.sync_api import expect

from tests.browser.steps import answer, box, click, visit
from tests.support import random_pairs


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


def test_mean_rouge_takes_the_preset_that_explains_it(tab, site):
    query = {"candidates": "кошка спит\nthe cat sat", "references": "кошка спит\nthe cat ran"}
    # rouge_score sees no word in the first segment, and two of three in the second.
    visit(tab, f"{site}/corpus?{urlencode(query)}&why=0.333333&result=mean_rouge1")
    expect(tab.locator(".cause .mechanism").first).to_contain_text("drops every Cyrillic letter")
    click(tab, "Apply these settings")
    expect(tab.locator(".verdict")).to_contain_text("0.333333 is right")


def test_a_comparison_opens_a_cause_on_its_metrics_page(tab, site):
    query = {"candidate": "The cat sat on the mat.", "reference": "The cat is on the mat."}
    visit(tab, f"{site}/compare?{urlencode(query)}&candidate2=a+dog&why=48.89")
    expect(tab.locator(".cause").first).to_contain_text(
        re.compile("BLEU-4, candidate A.*defaults.*sacre")
    )
    click(tab, "Try the rest")
    expect(tab.locator(".coincidence")).to_have_count(1)
    click(tab, "These settings in BLEU")
    expect(tab.locator(".verdict")).to_contain_text("48.89 is right")


def test_the_rest_of_a_search_waits_for_the_button(tab, site):
    [(candidate, references)] = random_pairs(1, shortest=600, longest=600, references=1)
    query = urlencode({"candidate": candidate, "reference": references[0]})
    visit(tab, f"{site}/rouge?{query}&why=0.123456")
    expect(tab.locator(".verdict")).to_contain_text("not finished")
    click(tab, "Try the rest")
    expect(tab.locator(".verdict")).to_contain_text("No cause that we know", timeout=60_000)
    expect(tab.get_by_role("button", name="Try the rest")).to_have_count(0)
    tab.reload()
    expect(tab.locator(".verdict")).to_contain_text("not finished", timeout=60_000)
