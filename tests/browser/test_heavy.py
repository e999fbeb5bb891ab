"""Work that a link may ask for, but not start."""

import re
from urllib.parse import urlencode

from playwright.sync_api import expect

from tests.browser.steps import answer, box, visit

SAME, OTHER = " ".join("abcdefghij" * 190), " ".join("abcdefghiz" * 190)
TEXTS = {"reference": SAME, **{f"reference{n}": SAME for n in range(2, 10)}}
TEXTS |= {"candidate": OTHER, "candidate2": SAME, "candidate3": OTHER, "candidate4": OTHER}
WATCH_THE_BAR = r"""() => new MutationObserver(() => {
  const [, percent] = document.body.textContent.match(/Comparing: (\d+)%/) ?? [];
  if (percent) window.furthest = Number(percent);
}).observe(document.body, { subtree: true, childList: true, characterData: true })"""


def waiting_button(tab, site):
    visit(tab, f"{site}/compare?{urlencode(TEXTS)}")
    button = tab.get_by_role("button", name="Work it out")
    expect(button).to_be_visible()
    expect(answer(tab)).to_have_count(0)
    return button


def test_a_heavy_link_waits_for_its_button_and_an_edit_stops_it(tab, site):
    button, bar = waiting_button(tab, site), tab.get_by_role("progressbar")
    box(tab, "compare-reference9").scroll_into_view_if_needed()
    expect(button).to_be_in_viewport()

    tab.evaluate(WATCH_THE_BAR)
    button.click()
    expect(bar).to_be_visible()
    box(tab, "compare-candidate").fill("z")
    box(tab, "compare-candidate").blur()
    expect(button).to_be_visible(timeout=60_000)
    expect(bar).to_have_count(0)
    assert tab.evaluate("window.furthest") < 90


def test_long_jobs_take_turns(tab, site):
    tabs = tab, tab.context.new_page()
    first, second = (waiting_button(each, site) for each in tabs)
    first.click()
    expect(tab.get_by_text("Comparing:")).to_be_visible()
    second.click()
    expect(tabs[1].get_by_text("Waiting for another visitor")).to_be_visible()
    for each in tabs:
        # Only the second candidate is the references word for word.
        winner = re.compile(r"^Candidate B\b")
        expect(answer(each).locator(".reading")).to_contain_text(winner, timeout=120_000)
