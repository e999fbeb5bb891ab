import re

import pytest
from playwright.sync_api import expect

from metrics import practice
from metrics.render import to_html
from tests.browser.steps import box, click, settle, visit


def reply(tab, answer):
    box(tab, "counts-answer").fill(answer)
    box(tab, "counts-answer").press("Enter")
    settle(tab)


def copied(tab):
    click(tab, "Copy link")
    return tab.evaluate("navigator.clipboard.readText()")


def test_a_wrong_answer_gets_its_mistake_and_the_working_waits(tab, site):
    """Exercise 1 asks for F1, which is 32/43. Recall is 16/22."""
    visit(tab, f"{site}/counts?practice=true")
    reply(tab, "16/22")
    expect(tab.locator(".mistake")).to_contain_text(re.compile("stopped.*recall"))
    expect(tab.locator(".formula, .tile")).to_have_count(0)
    reply(tab, "74.4")
    expect(tab.locator(".verdict")).to_have_text("74.4 is right.")
    click(tab, "Show the working")
    expect(tab.locator(".tile").first).to_contain_text("0.7442")
    expect(box(tab, "counts-answer")).to_have_value("74.4")
    expect(tab.locator(".verdict")).to_have_text("74.4 is right.")


def test_no_link_carries_a_typed_answer(tab, site):
    visit(tab, f"{site}/counts?practice=true&exercise=2&level=2&answer=0.5")
    expect(tab.locator(".verdict")).to_have_text("0.5 is right.")
    reply(tab, "0.4321")
    for _ in "in Practice", "after leaving it":
        for link in tab.url, copied(tab):
            assert "exercise=2&level=2" in link
            assert "answer" not in link
        assert "4321" not in tab.locator("#run-marker").get_attribute("data-address")
        click(tab, "Practice")


@pytest.mark.parametrize("control", ["Next exercise", "Harder"])
def test_a_new_exercise_has_no_answer_and_a_closed_expander(tab, site, control):
    visit(tab, f"{site}/counts?practice=true")
    reply(tab, "0.4321")
    click(tab, "Show the working")
    click(tab, control)
    expect(box(tab, "counts-answer")).to_have_value("")
    expect(tab.locator(".verdict, .formula")).to_have_count(0)


def test_the_question_sheet_has_room_to_work(tab):
    tab.set_content(to_html(practice.sheet("bleu", 11, 1)))
    given, line = (tab.locator(part).bounding_box() for part in (".given", ".answer-line"))
    assert line["y"] - given["y"] - given["height"] > 150
