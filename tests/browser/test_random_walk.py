"""Whatever a visitor does, in whatever order, the score and the banner belong to the last input."""

import random
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import pytest
from playwright.sync_api import expect

from tests.browser.steps import answer, box, click, menu, settle, upload, visit
from ui.catalog import catalog
from ui.course import lessons_of


class Kind(NamedTuple):
    """`table` makes an input of n rows, which the answer gives away by `says`."""

    own_tab: str
    other_tab: str
    table: Callable[[int], str]
    says: str


KINDS = {
    "thresholds": Kind(
        "Your scores",
        "Simulation",
        lambda n: "label,score\nno,0.1" + "\nyes,0.9" * (n - 1),
        "We read {n} rows",
    ),
    "classes": Kind(
        "Labels",
        "Edit a matrix",
        lambda n: "actual,predicted\nelk,elk" + "\nyak,yak" * (n - 1),
        "{n} of {n}",
    ),
    "aspects": Kind(
        "Paste or upload",
        "Edit the table",
        lambda n: "gold,predicted" + "\nfood+,food+" * n,
        "finds {n} of the {n} ",
    ),
    "corpus": Kind(
        "One table",
        "Separate lists",
        lambda n: "candidate,reference" + "\na b c d,a b c d" * n,
        "{n} segments",
    ),
    "benchmark": Kind(
        "",
        "",
        lambda n: "output,target" + "\n7,7" * n,
        "{n} of {n} items",
    ),
}
OWN_INPUT = "This is your own input."


@dataclass
class Given:
    page: str
    says: str
    banner: str

    @property
    def is_item(self):
        return self.page == "extraction"


class Walk:
    """The visitor, and beside them a plain model of what each step of history should show."""

    def __init__(self, tab, site, seed):
        self.tab, self.site, self.random = tab, site, random.Random(seed)
        self.rows = 30
        self.bystander = tab.context.new_page()
        visit(tab, f"{site}/classes")
        self.steps, self.place = [self.untouched("classes")], 0
        self.latest = {}

    @property
    def given(self):
        return self.steps[self.place]

    @property
    def kind(self):
        return KINDS[self.given.page]

    def untouched(self, page, query=""):
        visit(self.bystander, f"{self.site}/{page}{query}")
        tiles, banner = answer(self.bystander).locator(".tiles"), self.bystander.locator(".lesson")
        return Given(page, tiles.text_content(), banner.text_content())

    def add_step(self, given):
        self.place += 1
        self.steps[self.place :] = [given]

    def new_table(self):
        if self.kind.own_tab:
            click(self.tab, self.kind.own_tab)
        self.rows += 1
        self.given.says, self.given.banner = self.kind.says.format(n=self.rows), OWN_INPUT
        return self.kind.table(self.rows)

    def edit(self):
        if self.given.is_item:
            self.given.says = "no number here"
            self.given.banner = "You have edited this copy of row 1 of your run."
            box(self.tab, "extraction-output").fill(self.given.says)
            return
        table = self.new_table()
        if self.tab.locator(".file").count():
            click(self.tab, "Remove file")
        box(self.tab, f"{self.given.page}-table").fill(table)

    def upload(self):
        if not self.given.is_item:
            upload(self.tab, self.new_table().encode())

    def open_item(self):
        if self.given.page != "benchmark":
            self.go_to("benchmark")
            self.check()
        if self.given.banner != OWN_INPUT:
            self.upload()
            self.check()
        self.add_step(Given("extraction", "7", "This is row 1 of your run."))
        self.tab.locator(".cells > button").first.click()

    def change_tab(self):
        if self.given.is_item or not self.kind.own_tab:
            return
        if self.given.page != "thresholds":
            click(self.tab, self.random.choice([self.kind.own_tab, self.kind.other_tab]))
        elif self.given.says.startswith("We read"):
            # Its other tabs are other scores, so only coming back brings the visitor's own.
            click(self.tab, self.kind.other_tab)
            click(self.tab, self.kind.own_tab)

    def example(self):
        unchosen = self.tab.locator("[class*=-examples] button[aria-checked=false]")
        titles = {lesson.title: name for name, lesson in lessons_of(self.given.page).items()}
        if unchosen.count() and not self.given.is_item:
            title = self.random.choice(unchosen.all_inner_texts()).strip()
            self.add_step(self.untouched(self.given.page, f"?lesson={titles[title]}"))
            click(self.tab, title)

    def change_page(self):
        self.go_to(self.random.choice([page for page in KINDS if page != self.given.page]))

    def go_to(self, page):
        self.add_step(self.latest.get(page) or self.untouched(page))
        menu(self.tab, catalog()[page].group, catalog()[page].menu)

    def back(self):
        if self.place > 0:
            self.place -= 1
            self.tab.go_back()

    def forward(self):
        if self.place < len(self.steps) - 1:
            self.place += 1
            self.tab.go_forward()

    def check(self):
        self.latest[self.given.page] = self.given
        settle(self.tab, quick=True)
        expect(self.tab.locator("h1")).to_have_text(catalog()[self.given.page].title)
        expect(answer(self.tab)).to_contain_text(self.given.says)
        expect(self.tab.locator(".lesson")).to_contain_text(self.given.banner)
        if self.given.is_item or self.given.banner == OWN_INPUT:
            self.check_nothing_of_ours_is_attached()

    def check_nothing_of_ours_is_attached(self):
        chosen_example = "[class*=-examples] button[aria-checked=true]"
        expect(self.tab.locator(f".task, .takeaway, {chosen_example}")).to_have_count(0)
        expect(self.tab.get_by_text("a sample: replace it").filter(visible=True)).to_have_count(0)
        expect(self.tab).not_to_have_url(re.compile("lesson="))


@pytest.mark.long
@pytest.mark.parametrize("seed", [1, 2])
def test_the_score_and_the_banner_belong_to_the_last_input(seed, tab, site):
    walk = Walk(tab, site, seed)
    changes = [walk.edit, walk.upload, walk.change_tab, walk.example, walk.change_page]
    moves = [*changes, walk.back, walk.back, walk.forward] * 4 + [walk.open_item] * 2
    walk.random.shuffle(moves)
    walk.check()
    for move in moves:
        print(move.__name__)
        move()
        walk.check()
