import re

from playwright.sync_api import expect

from tests.browser.steps import answer, box, frames_sent, menu, settle, visit


def test_typing_moves_the_result_and_the_address_but_not_the_history(tab, site):
    visit(tab, f"{site}/counts")
    entries = tab.evaluate("history.length")
    box(tab, "counts-tp").fill("15")
    expect(answer(tab).locator(".tile small").nth(1)).to_have_text("15/20")
    expect(tab).to_have_url(f"{site}/counts?tp=15&lesson=medical-test")
    assert tab.evaluate("history.length") == entries
    tab.reload()
    expect(tab.locator(".task")).to_be_visible()
    expect(box(tab, "counts-tp")).to_have_value("15")


def test_an_address_that_is_still_due_follows_an_undo_and_a_page_change(tab, site):
    visit(tab, f"{site}/counts?tp=7")
    # The address's timer alone is held, until the test lets it ring.
    tab.evaluate("""() => {
      const wait = setTimeout;
      window.setTimeout = (work, ...rest) =>
        work.name === "writeAddress" ? void (window.ring = work) : wait(work, ...rest);
    }""")

    def enter(hits):
        box(tab, "counts-tp").fill(hits)
        box(tab, "counts-tp").press("Enter")
        expect(tab.locator(".share button")).to_have_attribute(
            "data-query", re.compile(f"^tp={hits}&")
        )

    enter("8")
    enter("7")
    settle(tab, quick=True)
    tab.evaluate("ring()")
    assert tab.evaluate("location.search") == "?tp=7"
    enter("9")
    assert tab.evaluate("location.search") == "?tp=7"
    tab.get_by_test_id("stHeader").get_by_role("link", name="Metric Explainer").click()
    expect(tab).to_have_url(f"{site}/")
    expect(tab.locator("h1")).to_have_text("See how a score is made")
    tab.go_back()
    expect(tab).to_have_url(f"{site}/counts?tp=9")


def test_text_is_scored_while_typed_and_carries_over(tab, site):
    visit(tab, f"{site}/bleu")
    typed = "the night train leaves at ten"
    box(tab, "bleu-candidate").fill("")
    box(tab, "bleu-candidate").press_sequentially(typed, delay=270)
    expect(answer(tab)).to_contain_text("5 of 6")
    expect(box(tab, "bleu-candidate")).to_have_value(typed)
    menu(tab, "Text", "ROUGE")
    expect(box(tab, "rouge-candidate")).to_have_value(typed)
    expect(answer(tab)).to_contain_text("5/11")


def test_hover_and_focus_light_the_partner_without_the_server(tab, site):
    sent = frames_sent(tab)
    visit(tab, f"{site}/bleu?candidate=red+fox&reference=a+fox&reference2=red+hen")
    before = len(sent)
    candidate, first, second = tab.locator(".highlights").first.locator(".passage").all()
    candidate.get_by_text("red").hover()
    expect(second.locator(".lit")).to_have_text("red")
    expect(first.locator(".lit")).to_have_count(0)
    candidate.get_by_text("fox").focus()
    expect(first.locator(".lit")).to_have_text("fox")
    assert len(sent) == before > 0


def test_copy_link_spells_out_every_input(tab, site):
    visit(tab, f"{site}/counts?tp=7")
    tab.get_by_role("button", name="Copy link").click()
    expect(tab.locator(".share")).to_contain_text("holds everything you typed")
    assert tab.evaluate("navigator.clipboard.readText()").startswith(
        f"{site}/counts?tp=7&fp=5&fn=10&tn=45&positive=ill"
    )


def test_a_question_on_home_opens_its_lesson_and_back_returns(tab, site):
    visit(tab, site)
    tab.get_by_role("link", name=re.compile("Why is 99% accuracy")).click()
    expect(answer(tab)).to_contain_text("precision is undefined")
    tab.go_back()
    expect(tab.locator("h1")).to_have_text("See how a score is made")
