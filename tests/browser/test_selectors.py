"""Each selector that leans on Streamlit's markup still finds something. Run before an upgrade."""

import re

import pytest

from metrics.assets import asset
from tests.browser.steps import box, open_expanders, press_until_the_result, settle, upload, visit

PAGES = [
    "",
    "counts?lesson=medical-test&matrix=1+2;3+4&unknown=1",
    "thresholds?source=own",
    "aspects?present=true",
    "thresholds?present=true",
    "bleu?lesson=perfect-answer&present=true",
    "thresholds?view=picture",
    "benchmark?view=picture",
    "aspects",
    "entities",
    "corpus",
    "classes",
    "wer",
    "benchmark",
    "difference?source=one",
    "perplexity",
    "ranking",
    "calibration?show=bins",
    "calibration?show=bins&view=picture",
    "counts",
    "counts?tp=none",
    "counts?lesson=f1-against-mcc&explore=fp",
    "thresholds?source=own&table=label,score%0Aill,0.9%0Awell,0.1",
    "rouge?lesson=order-matters&present=true",
    "counts?lesson=two-labellers&present=true",
    "leaderboards?lesson=choose-the-winner&present=true",
    "corpus?source=table&present=true",
    "calibration?show=bins&present=true",
    "thresholds?lesson=curves-cross&present=true",
]
# The parts of each rule's selector list, less their states and pseudo-elements.
SELECTORS = r"""(css) => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  return [...sheet.cssRules]
    .flatMap((rule) => (rule.selectorText ? [rule] : [...rule.cssRules]))
    .flatMap((rule) => rule.selectorText.split(/,(?![^(]*\))/))
    .map((selector) => selector.replace(/:hover|:focus-visible|::placeholder/g, "").trim());
}"""
# Some markup is there only while a visitor types, or during a rerun.
WATCH = """(selectors) => {
  window.unmatched = selectors;
  const look = () => (unmatched = unmatched.filter((one) => !document.querySelector(one)));
  const changes = { subtree: true, attributes: true, childList: true };
  new MutationObserver(look).observe(document.body, changes);
  look();
}"""


@pytest.mark.long
def test_every_selector_matches_on_some_page(tab, site):
    unmatched = tab.evaluate(SELECTORS, asset("styles/streamlit.css"))
    [in_script] = re.findall(r"(?s)const STREAMLIT = (.*?\n});", asset("scripts/streamlit.js"))
    # The scale on /aspects belongs to its eighth step.
    called = "{ ...all, stage: all.stage(8), box: all.box('thresholds-at') }"
    unmatched += tab.evaluate(
        f"() => {{ const all = {in_script}; return Object.values({called}) }}"
    )
    assert len(unmatched) > 50
    for page in PAGES:
        visit(tab, f"{site}/{page}")
        tab.evaluate(WATCH, unmatched)
        if "present" in page:
            tab.keyboard.press("ArrowRight")
            tab.locator("[data-slide=step]").wait_for(state="attached")
        if "two-labellers" in page or "curves-cross" in page:
            press_until_the_result(tab)
        if page in ("thresholds?source=own", "aspects", "counts"):
            open_expanders(tab)
        if page == "thresholds?source=own":
            box(tab, "thresholds-at").fill("0.7")
            tab.locator(".was").first.wait_for()
        if page == "corpus":
            box(tab, "corpus-candidates").click()
            upload(tab, b"one two three four five six seven\n" * 3000)
            tab.locator(".file").wait_for()
            settle(tab, quick=True)
            upload(tab, b"one two three four five six eight\n" * 3000, which=1)
            tab.get_by_text("adds up the matches of 3,000").wait_for()
            # Scoring them again takes long enough for the old answer to be marked stale.
            tab.get_by_text("Word error rate").last.click()
            tab.get_by_text("edit distance is 3,000").wait_for()
            tab.get_by_text("Corpus BLEU", exact=True).click()
            tab.get_by_text("adds up the matches of 3,000").wait_for()
        unmatched = tab.evaluate("unmatched")
    tab.set_viewport_size({"width": 390, "height": 844})
    visit(tab, f"{site}/wer?explore=length")
    tab.get_by_test_id("stExpandSidebarButton").click()
    settle(tab, quick=True)
    tab.evaluate(WATCH, unmatched)
    unmatched = tab.evaluate("unmatched")
    assert not unmatched, "\n".join(unmatched)
