"""A benchmark of the time from an edit to the repaint in Chromium.

The edit is sent at once, without the usual pause after typing.
"""

import numpy as np
from numpy.typing import NDArray
from playwright.sync_api import Browser, sync_playwright

from benchmarks.servers import EDITS, EMPTY, Edit, empty_app
from tests.browser import chromium
from tests.server import serve

WARM_UP, EDITS_EACH = 2, 20
# Times the frame after the result changes, and the frame after the page's last change of any kind.
_TIMER = """() => new Promise((done, fail) => {
  setTimeout(() => fail(new Error("the edit changed nothing")), 20000);
  const shown = () => [...document.querySelectorAll(".answer, [data-testid=stText]")];
  const result = () => shown().map((part) => part.textContent).join();
  const before = result();
  let start, first, last, quiet;
  document.addEventListener("keydown", () => (start ??= performance.now()), true);
  const changed = () => {
    if (!start || result() === before) return;
    requestAnimationFrame(() => setTimeout(() => {
      last = performance.now() - start;
      first ??= last;
      clearTimeout(quiet);
      quiet = setTimeout(() => (watcher.disconnect(), done([first, last])), 300);
    }));
  };
  // A grid paints with fillText. The table inside its canvas is for screen readers, never painted.
  window.fillText ??= CanvasRenderingContext2D.prototype.fillText;
  CanvasRenderingContext2D.prototype.fillText = function (...text) {
    window.fillText.apply(this, text);
    changed();
  };
  const unpainted = ({ target }) =>
    (target.closest ? target : target.parentNode)?.closest("canvas");
  const watcher = new MutationObserver((records) => records.every(unpainted) || changed());
  const attributeFilter = ["d", "transform"];
  const changes = { subtree: true, childList: true, characterData: true, attributeFilter };
  watcher.observe(document.querySelector("[data-testid=stMain]"), changes);
})"""


class Tab:
    def __init__(self, browser: Browser, url: str, edit: Edit) -> None:
        self.page, self.edit = browser.new_page(viewport={"width": 1366, "height": 768}), edit
        self.page.goto(f"{url}/{edit.address}")
        self.box = self.page.locator(f".st-key-{edit.key} :is(input, textarea)")
        self.key = "Control+Enter" if self.box.evaluate("box => box.rows") else "Enter"
        self.page.wait_for_timeout(1500)

    def time_edit(self, n: int) -> list[float]:
        self.page.evaluate(f"() => {{ window.timing = ({_TIMER})(); }}")
        self.box.fill(self.edit.typed(101 + 41 * n))
        # The keystroke is painted before the clock starts, and before a pause would send it.
        self.page.wait_for_timeout(100)
        self.page.keyboard.press(self.key)
        return list(self.page.evaluate("window.timing"))


def _in_turns(tabs: list[Tab]) -> list[NDArray[np.float64]]:
    """Return a row of times for each tab and edit. The tabs take turns, to share other load."""
    rounds = [[tab.time_edit(n) for tab in tabs] for n in range(WARM_UP + EDITS_EACH)]
    for tab in tabs:
        tab.page.close()
    return list(np.swapaxes(rounds[WARM_UP:], 0, 1))


def run() -> None:
    print(f"Edit to paint, of {EDITS_EACH} edits. Ratios are to the empty app with our settings.")
    columns = "result ms", "p95 ms", "whole ms", "empty ms", "result", "p95", "whole"
    print(f"{'':<14}" + "".join(f"{column:>10}" for column in columns))
    with sync_playwright() as playwright, serve() as ours, empty_app(our_settings=True) as empty:
        browser = chromium.launch(playwright)
        for page, edit in EDITS.items():
            own, base = _in_turns([Tab(browser, ours.url, edit), Tab(browser, empty.url, EMPTY)])
            (result, whole), usual = np.median(own, axis=0), np.median(base[:, 0])
            slow, its_slow = (np.percentile(times[:, 0], 95) for times in (own, base))
            times = "".join(f"{ms:>10.0f}" for ms in (result, slow, whole, usual))
            ratios = "".join(
                f"{x:>9.2f}×" for x in (result / usual, slow / its_slow, whole / usual)
            )
            print(f"{'/' + page:<14}{times}{ratios}", flush=True)
