"""Every page at both sizes: accessible, nothing cut off, and the answer on the first screen."""

import re
from urllib.parse import urlencode

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.steps import answer, box, settle, visit
from tests.support import VIEWS

SCORING = [f"{page}?{urlencode(query)}" for page, query in VIEWS]
OTHERS = ["", "leaderboards", "counts?practice=true&answer=0.1", "bleu?lesson=many-bleus&why=48.89"]
OTHERS += [
    "counts?lesson=f1-against-mcc&explore=prevalence",
    "compare?explore=edits",
    "wer?explore=words",
]
# What sticks out of the window, other than inside a box that scrolls.
OVERFLOWING = """() => [...document.querySelectorAll(".stHtml *, svg.marks")]
  .filter((part) => !part.closest(".scroll > *, .words > *"))
  .filter((part) => part.getBoundingClientRect().right > innerWidth + 1)
  .map((part) => part.outerHTML.slice(0, 120))"""
SIDEWAYS = """() => [...document.querySelectorAll(".scroll, .dvn-scroller")]
  .filter((grid) => grid.scrollWidth > grid.clientWidth + 1)
  .map((grid) => grid.outerHTML.slice(0, 120))"""
CUT_NAMES = """() => [...document.querySelectorAll(".peek i")]
  .filter((name) => name.scrollHeight > name.clientHeight + 1)
  .map((name) => name.textContent)"""


@pytest.mark.parametrize("address", SCORING + OTHERS)
def test_a_page(address, tab, site):
    dark = (SCORING + OTHERS).index(address) % 2
    tab.emulate_media(color_scheme="dark" if dark else "light")
    visit(tab, f"{site}/{address}")
    if address in SCORING:
        expect(answer(tab).locator(".reading")).to_be_in_viewport(ratio=1)
    violations = Axe().run(tab, context="[data-testid=stMain]").response["violations"]
    found = [(v["id"], node["html"][:150]) for v in violations for node in v["nodes"]]
    # Streamlit gives its upload box a role that conflicts with its own label.
    assert [fault for fault in found if "stFileUploaderDropzone" not in fault[1]] == []
    assert tab.evaluate(OVERFLOWING) == []

    tab.set_viewport_size({"width": 390, "height": 844})
    tab.wait_for_function(f"({OVERFLOWING})().length === 0")
    if address in SCORING:
        expect(tab.locator(".peek")).to_be_in_viewport(ratio=1)
        first_number = answer(tab).locator(".tile b").first.text_content()
        expect(tab.locator(".peek b").first).to_have_text(first_number)
        assert tab.evaluate(CUT_NAMES) == []
        expect(tab.locator(".st-key-main-charts, .dots, .answer").first).to_be_in_viewport()
    settle(tab, quick=True)
    assert tab.evaluate(SIDEWAYS) == []


@pytest.mark.parametrize(
    ("page", "key", "bad", "says"),
    [
        ("counts", "fn", "many", "many"),
        ("classes", "cell-1-2", "-3", "Row 2, column 3"),
        ("thresholds", "at", "high", "high"),
    ],
)
def test_on_a_phone_an_error_stands_beside_its_input(page, key, bad, says, tab, site):
    tab.set_viewport_size({"width": 390, "height": 844})
    visit(tab, f"{site}/{page}")
    box(tab, f"{page}-{key}").fill(bad)
    beside = tab.locator("[data-problem]").filter(has=tab.locator("input:focus"))
    expect(beside).to_have_attribute("data-problem", re.compile(says))
