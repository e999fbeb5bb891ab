"""Work that a link may ask for, but not start."""

from urllib.parse import urlencode

from playwright.sync_api import expect

from tests.browser.steps import answer, box, visit

WATCH_FOR_A_QUEUE = """() => new MutationObserver(() => {
  window.queued ||= document.body.textContent.includes("Waiting for another");
}).observe(document.body, { subtree: true, childList: true, characterData: true })"""


def test_a_heavy_link_waits_for_its_button_and_an_edit_stops_it(tab, site):
    same, other = " ".join("abcdefghij" * 190), " ".join("abcdefghiz" * 190)
    texts = {"reference": same, **{f"reference{n}": same for n in range(2, 10)}}
    texts |= {"candidate": other, "candidate2": same, "candidate3": other, "candidate4": other}
    visit(tab, f"{site}/compare?{urlencode(texts)}")
    button, bar = tab.get_by_role("button", name="Work it out"), tab.get_by_role("progressbar")
    expect(button).to_be_visible()
    expect(answer(tab)).to_have_count(0)

    tab.evaluate(WATCH_FOR_A_QUEUE)
    button.click()
    expect(bar).to_be_visible()
    box(tab, "compare-candidate").fill("z")
    box(tab, "compare-candidate").blur()
    expect(button).to_be_visible(timeout=60_000)
    expect(bar).to_have_count(0)

    button.click()
    # Only the second candidate is the references word for word.
    expect(answer(tab)).to_contain_text("has a winner prefers candidate 2", timeout=120_000)
    # Long jobs run one at a time, so the second would have waited if the first had gone on.
    assert not tab.evaluate("window.queued")
