"""The pages that mark one item of a benchmark."""

import re
from urllib.parse import urlencode

from playwright.sync_api import expect

from tests.browser.steps import answer, box, choose, click, visit


def test_an_option_is_added_typed_and_marked_on_a_phone(tab, site):
    tab.set_viewport_size({"width": 390, "height": 844})
    visit(tab, f"{site}/choices")
    click(tab, "Add an option")
    box(tab, "choices-choices-4").fill("Air")
    expect(tab.locator(".problem")).to_contain_text("option E is empty")
    box(tab, "choices-logprobs-4").fill("-0.3")
    expect(answer(tab).locator(".tile small").first).to_have_text(re.compile(r"\bE\b.*wrong"))
    tab.locator(".st-key-choices-gold button", has_text="E").click()
    expect(answer(tab).locator(".tile small").first).to_have_text(re.compile(r"\bE\b.*right"))
    tab.wait_for_url(re.compile("gold=4"))
    tab.reload()
    expect(answer(tab).locator(".tile small").first).to_have_text(re.compile(r"\bE\b.*right"))


def test_a_second_right_answer_is_only_added_on_request(tab, site):
    visit(tab, f"{site}/choices?gold=0")
    tab.locator(".st-key-choices-gold button", has_text="C").click()
    tab.wait_for_url(re.compile("gold=2($|&)"))
    click(tab, "Several are right")
    tab.locator(".st-key-choices-golds button", has_text="D").click()
    tab.wait_for_url(re.compile("gold=2%2C3"))


def test_removing_the_right_option_asks_for_another(tab, site):
    visit(tab, f"{site}/choices?gold=3")
    click(tab, "Remove option D")
    expect(tab.locator(".problem")).to_contain_text("right answer")
    expect(tab.locator(".problem")).not_to_contain_text("index")
    tab.locator(".st-key-choices-gold button", has_text="A").click()
    expect(answer(tab)).to_be_visible()


def test_following_the_right_answer_passes_the_circular_rule(tab, site):
    visit(tab, f"{site}/choices?lesson=circular")
    expect(box(tab, "choices-picks")).to_be_in_viewport(ratio=1)
    expect(tab.locator(".rotation em")).to_have_text(["right", "wrong", "wrong", "wrong"])
    box(tab, "choices-picks").fill("a d c b")
    expect(tab.locator(".rotation em")).to_have_text(["right"] * 4)
    expect(tab.locator(".task.done")).to_be_visible()


def test_the_match_taken_from_a_long_output_is_on_the_first_screen(tab, site):
    working = "".join(f"Step {n} adds 2 more.\n" for n in range(80))
    output = f"{working}#### 41\n{working}That took 7 days"
    visit(tab, f"{site}/extraction?{urlencode({'output': output, 'target': '41'})}")
    taken = answer(tab).locator("mark")
    expect(taken).to_have_text("7")
    expect(taken).to_be_in_viewport(ratio=1)
    choose(tab, "extraction-preset", "GSM8K strict")
    expect(taken).to_have_text("41")
    expect(answer(tab)).to_contain_text("marked right")
