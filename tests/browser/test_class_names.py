"""Naming the classes of a confusion matrix never moves or drops a count by surprise."""

import re
from itertools import chain

from playwright.sync_api import expect

from tests.browser.steps import answer, box, choose, click, settle, visit

ROWS = [[50, 4, 3, 3], [2, 30, 1, 0], [0, 5, 20, 1], [1, 0, 2, 10]]
CROSSTAB = "predicted cat dog\nactual\ncat 7 1\ndog 2 9"


def expect_counts(tab, rows):
    settle(tab)
    cells = tab.locator(".st-key-cells input")
    expect(cells).to_have_count(len(rows) ** 2)
    for cell, count in zip(cells.all(), chain(*rows), strict=True):
        expect(cell).to_have_value(str(count))


def expect_names(tab, positive, negative):
    # While a control above the boxes comes or goes, an old copy of each stays until the run ends.
    settle(tab, quick=True)
    expect(box(tab, "counts-positive")).to_have_value(positive)
    expect(box(tab, "counts-negative")).to_have_value(negative)


def test_a_printed_matrix_keeps_its_counts_under_names_that_overlap_the_old_ones(tab, site):
    visit(tab, f"{site}/classes?source=matrix")
    box(tab, "classes-matrix").fill(
        "[[50  4  3  3]\n [ 2 30  1  0]\n [ 0  5 20  1]\n [ 1  0  2 10]]"
    )
    click(tab, "Edit a matrix")
    expect(box(tab, "classes-labels")).to_have_value("0, 1, 2, 3")
    box(tab, "classes-labels").fill("1, 2, 3, 4")
    tab.wait_for_url("**labels=1*")
    expect_counts(tab, ROWS)
    expect(answer(tab)).to_contain_text("110 of 132")


def test_names_typed_before_a_bare_matrix_is_pasted_are_kept(tab, site):
    visit(tab, f"{site}/classes")
    box(tab, "classes-labels").fill("cat, dog, bird")
    click(tab, "Paste a matrix")
    box(tab, "classes-matrix").fill("[[10,2,1],[3,20,4],[0,5,30]]")
    expect(box(tab, "classes-names")).to_have_value("cat, dog, bird")
    box(tab, "classes-matrix").fill(str(ROWS))
    expect(tab.locator(".problem")).to_contain_text("Give 4 different names")
    box(tab, "classes-names").fill("cat, dog, bird, ant")
    click(tab, "Edit a matrix")
    expect(box(tab, "classes-labels")).to_have_value("cat, dog, bird, ant")
    expect_counts(tab, ROWS)


def test_names_typed_a_key_at_a_time_rename_by_position_and_can_then_be_reordered(tab, site):
    grid = ";".join("+".join(map(str, row)) for row in ROWS)
    visit(tab, f"{site}/classes?labels=A,B,C,D&grid={grid}")
    names = box(tab, "classes-labels")
    names.select_text()
    names.press_sequentially("Dog, Cat, Bird, Ant", delay=450)
    tab.wait_for_url("**Ant*")
    expect_counts(tab, ROWS)
    names.fill("Ant, Bird, Cat, Dog")
    tab.wait_for_url("**labels=Ant*")
    expect_counts(tab, [row[::-1] for row in ROWS[::-1]])


def test_a_class_is_removed_only_after_a_question_which_outlasts_a_reload(tab, site):
    visit(tab, f"{site}/classes")
    box(tab, "classes-labels").fill("ok, scam")
    expect(tab.get_by_role("alert")).to_contain_text(re.compile(r"3 classes\D*2\b"))
    expect_counts(tab, [[88, 1, 1], [4, 2, 0], [3, 0, 1]])
    click(tab, "Remove “spam”, with 7 cases")
    expect_counts(tab, [[88, 1], [3, 1]])

    visit(tab, f"{site}/classes?labels=ok,scam")
    expect(tab.get_by_role("button", name=re.compile(r"Remove.*last\D*5\b"))).to_be_visible()
    expect(tab.locator(".answer")).to_have_count(0)


def test_a_crosstabs_names_do_not_pass_to_a_bare_matrix(tab, site):
    visit(tab, f"{site}/counts")
    click(tab, "Paste a matrix")
    box(tab, "counts-matrix").fill(CROSSTAB)
    tab.locator(".st-key-question button", has_text="dog").click()
    expect_names(tab, "dog", "cat")
    box(tab, "counts-matrix").fill("[[1 2]\n [3 4]]")
    expect_names(tab, "positive", "negative")
    expect(answer(tab)).not_to_contain_text("dog")


def test_typed_names_follow_their_counts_to_the_other_positive_class(tab, site):
    visit(tab, f"{site}/counts")
    click(tab, "Paste a matrix")
    box(tab, "counts-matrix").fill("[[1 2]\n [3 4]]")
    expect_names(tab, "positive", "negative")
    box(tab, "counts-positive").fill("fraud")
    box(tab, "counts-negative").fill("honest")
    expect(answer(tab).locator(".reading")).to_contain_text(re.compile(r"\b6\b\D*fraud"))
    choose(tab, "counts-positive_class", "0")
    tab.wait_for_url("**positive=honest*")
    for _ in "at once", "after a reload":
        expect_names(tab, "honest", "fraud")
        expect(answer(tab).locator(".reading")).to_contain_text(re.compile(r"\b4\b\D*honest"))
        tab.reload()
