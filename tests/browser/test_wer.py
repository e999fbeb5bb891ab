import re

from playwright.sync_api import expect

from tests.browser.steps import answer, box, click, menu, upload, visit


def marks(tab):
    return tab.locator(".answer .alignment .columns > span small")


def test_typing_moves_the_marks_and_the_link_brings_them_back(tab, site):
    visit(tab, f"{site}/wer?reference=a+b+c+d+e+f")
    box(tab, "wer-candidate").fill("x b d e f g")
    expected = ["substituted", "correct", "deleted", "correct", "correct", "correct", "inserted"]
    expect(marks(tab)).to_have_text(expected)
    expect(answer(tab).locator(".reading")).to_contain_text(re.compile(r"distance is 3\b.*by 6\b"))
    expect(answer(tab).locator(".tile").first).to_contain_text("3/6")
    click(tab, "Export, code and every step")
    expect(tab.locator(".as-grid td:not(.faded)").last).to_have_text("3 ins")
    tab.wait_for_url(re.compile("candidate=x"))
    tab.reload()
    expect(marks(tab)).to_have_text(expected)


def test_why_finds_the_clean_up_and_applies_it(tab, site):
    visit(tab, f"{site}/wer?lesson=case-and-punctuation&why=0.500&result=wer")
    expect(tab.locator(".cause").first).to_contain_text("lowercase = true")
    tab.get_by_role("button", name="Apply these settings").first.click()
    expect(answer(tab)).to_contain_text("2/4")


def test_edited_texts_follow_from_bleu(tab, site):
    visit(tab, f"{site}/bleu")
    box(tab, "bleu-candidate").fill("the night train")
    expect(answer(tab)).to_contain_text("3 words")
    menu(tab, "Text", "Word error rate")
    expect(answer(tab)).to_contain_text("8 deletions")


def test_an_uploaded_test_set_opens_a_segment(tab, site):
    visit(tab, f"{site}/corpus?source=table")
    upload(tab, b"candidate,reference\nOne two,one two\nred,red green pink")
    expect(answer(tab)).to_contain_text("We read 2 rows")
    tab.locator(".st-key-corpus-metric").get_by_text("Word error rate").click()
    expect(answer(tab).locator(".tile small").first).to_contain_text(re.compile(r"^3/5\b"))
    click(tab, "Every segment, with its scores")
    tab.get_by_role("link", name="Segment 1 in Word error rate").click()
    expect(answer(tab).locator(".tile small").first).to_contain_text(re.compile(r"^1/2\b"))
