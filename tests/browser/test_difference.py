"""Dragging a test's size, and bringing an input from another page."""

import re

from playwright.sync_api import expect

from tests.browser.steps import answer, box, click, settle, upload, visit

RUN_A = b"id,output,target\n1,So 4,4\n2,So 9,9\n3,It is unknown,5\n"
RUN_B = b"id,output,target\n3,So 5,5\n2,So 8,9\n1,So 3,4\n"


def difference(tab):
    """The tile that holds A minus B."""
    return answer(tab).locator(".tile b").first


def point(tab, share):
    size = tab.locator(".dial_x_marks").bounding_box()
    return size["x"] + share * size["width"], size["y"] + size["height"] / 2


def test_the_interval_narrows_while_the_size_is_dragged(tab, site):
    visit(tab, f"{site}/difference?correct=81&n=100")
    interval = tab.locator(".limits_marks line")
    before = interval.evaluate("line => line.getBBox().height")
    tab.mouse.click(*point(tab, 0.004))
    expect(box(tab, "difference-correct")).to_have_value("8")
    settle(tab, quick=True)
    tab.mouse.down()
    tab.mouse.move(*point(tab, 0.75), steps=5)
    # A hundred times the items leave a tenth of the width, before the server has heard of it.
    expect(tab.locator(".handle_marks")).to_contain_text("n = 10,000")
    assert before / 13 < interval.evaluate("line => line.getBBox().height") < before / 7
    expect(box(tab, "difference-n")).to_have_value("10")
    tab.mouse.up()
    expect(answer(tab)).to_contain_text("8,100 of 10,000")


def test_the_size_follows_the_keyboard_and_a_finger(tab, screen, site):
    tab.set_viewport_size({"width": 390, "height": 844})
    visit(tab, f"{site}/difference?correct=81&n=100")
    tab.get_by_role("slider").focus()
    tab.keyboard.press("ArrowRight")
    expect(box(tab, "difference-n")).to_have_value("120")
    settle(tab)
    screen.send("Emulation.setTouchEmulationEnabled", {"enabled": True})
    tab.locator(".dial_x_marks").evaluate("area => area.scrollIntoView({ block: 'center' })")
    for n in range(11):
        x, y = point(tab, 0.25 + n / 40)
        kind = "touchMove" if n else "touchStart"
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(answer(tab)).to_contain_text("810 of 1,000")


def test_an_uploaded_run_comes_along_and_its_disagreements_are_listed(tab, site):
    visit(tab, f"{site}/benchmark")
    upload(tab, RUN_A, "mine.csv")
    expect(answer(tab)).to_contain_text("2 of 3 items")
    click(tab, "another model")
    expect(tab.locator(".problem")).to_contain_text(re.compile("upload.*run B"))
    expect(tab.locator(".file")).to_contain_text("mine.csv")
    settle(tab, quick=True)
    upload(tab, RUN_B, "theirs.csv", which=1)
    expect(difference(tab)).to_have_text("0.3333")
    settle(tab, quick=True)
    tab.locator(".disagreements summary").first.click()
    expect(tab.locator(".disagreements details[open] p")).to_have_text("Items 1, 2")
    click(tab, "List the items on which they disagree")
    expect(tab.get_by_test_id("stDataFrame")).to_contain_text("It is unknown")
    tab.go_back()
    expect(answer(tab)).to_contain_text("2 of 3 items")


def test_a_test_set_comes_along_with_its_metric(tab, site):
    visit(tab, f"{site}/corpus?metric=wer&candidates=one+too%0Athree&references=one+two%0Athree")
    click(tab, "Test whether another model is significantly better")
    expect(box(tab, "difference-candidates_a")).to_have_value("one too\nthree")
    settle(tab, quick=True)
    box(tab, "difference-candidates_b").fill("one two")
    expect(tab.get_by_role("alert")).to_contain_text(re.compile(r"System B\D*1 line"))
    expect(tab.get_by_role("button", name="Join each file")).to_be_visible()
    box(tab, "difference-candidates_b").fill("one two\nthree")
    expect(answer(tab).locator(".reading")).to_contain_text(re.compile(r"^B\b\D*0\.3333"))


def test_a_question_about_one_run_is_answered_for_both(tab, site):
    table = "id,output,target%0A1,{},Nile%0A2,Po,Po"
    visit(tab, f"{site}/difference?a={table.format('Nile')}&b={table.format('The+Nile')}")
    click(tab, "Exact text")
    expect(difference(tab)).to_have_text("0.5000")


def test_rouge_has_a_test_set_and_a_difference_whatever_preset_bleu_had(tab, site):
    visit(tab, f"{site}/corpus?candidates=a+b%0Ac+d&references=a+b%0Ac+e&preset=nltk")
    tab.get_by_role("radio", name="ROUGE", exact=True).click()
    expect(answer(tab)).to_contain_text("0.7500")
    click(tab, "Test whether another model is significantly better")
    box(tab, "difference-candidates_b").fill("a x\nc x")
    expect(answer(tab).locator(".tile b").nth(3)).to_have_text("0.5000")
