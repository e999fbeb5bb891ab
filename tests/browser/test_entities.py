import re

from playwright.sync_api import expect

from tests.browser.steps import answer, box, click, upload, visit

CONLL = b"-DOCSTART- -X- O O\n\nAna NNP B-PER B-PER\n, , O B-LOC\n\nRome NNP B-LOC B-LOC\n"


def recall(tab):
    return answer(tab).locator(".tile small").nth(2)


def marks(tab, side):
    return answer(tab).locator(f".bar.{side} small")


def test_changing_a_tag_moves_the_marks_and_the_link_brings_them_back(tab, site):
    visit(tab, f"{site}/entities?lesson=boundary-costs-twice")
    expect(marks(tab, "gold")).to_have_text(["correct", "wrong boundary"])
    tag = answer(tab).get_by_label("Predicted tag of Bank")
    tag.focus()
    tag.select_option("I-ORG")
    expect(marks(tab, "predicted")).to_have_text(["correct", "correct"])
    expect(tag).to_be_focused()
    expect(box(tab, "entities-predicted_tags")).to_have_value("B-PER O B-ORG I-ORG I-ORG")
    answer(tab).get_by_label("Actual tag of Omar").select_option("B-LOC")
    expect(marks(tab, "gold")).to_have_text(["wrong type", "correct"])
    tab.wait_for_url(re.compile("gold_tags=B-LOC"))
    tab.reload()
    expect(marks(tab, "gold")).to_have_text(["wrong type", "correct"])


def test_classes_hands_a_file_over_where_it_can_be_swapped_and_edited(tab, site):
    visit(tab, f"{site}/classes?source=labels")
    upload(tab, CONLL, "tags.txt")
    click(tab, "Score these tags as entities")
    expect(recall(tab)).to_have_text("2/2")
    expect(tab.locator(".first-rows")).to_contain_text("Actual tags")
    click(tab, "Swap actual tags and predicted tags")
    expect(recall(tab)).to_have_text("2/3")
    click(tab, "Edit the tags")
    answer(tab).get_by_label("Predicted tag of ,").select_option("B-LOC")
    expect(recall(tab)).to_have_text("3/3")
