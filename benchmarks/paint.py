"""A benchmark of the time from an edit to the repaint in Chromium.

The edit is sent at once, without the usual pause after typing.
"""

import numpy as np
from playwright.sync_api import Browser, sync_playwright

from benchmarks.servers import EDITS, EMPTY, Edit, empty_app
from tests.browser import chromium
from tests.server import serve

WARM_UP, EDITS_EACH = 2, 15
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
      quiet = setTimeout(() => (watcher.disconnect(), done([first, last])), 500);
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
        self.page.wait_for_timeout(3000)

    def time_edit(self, n: int) -> list[float]:
        self.page.evaluate(f"() => {{ window.timing = ({_TIMER})(); }}")
        self.box.fill(self.edit.typed(101 + 41 * n))
        # The keystroke is painted before the clock starts, and before a pause would send it.
        self.page.wait_for_timeout(100)
        self.page.keyboard.press(self.key)
        return list(self.page.evaluate("window.timing"))


def _in_turns(tabs: list[Tab]) -> list[list[float]]:
    """Return each tab's median times. The tabs take turns, to share the same background load."""
    rounds = [[tab.time_edit(n) for tab in tabs] for n in range(WARM_UP + EDITS_EACH)]
    for tab in tabs:
        tab.page.close()
    return list(np.median(rounds[WARM_UP:], axis=0).tolist())


def run() -> None:
    print(f"Edit to paint, median of {EDITS_EACH}: the result, and the whole page with its charts.")
    print("Ratios: to the empty app on defaults, then with our settings.")
    columns = "result ms", "whole ms", *("empty ms", "result", "whole") * 2
    print(f"{'':<14}" + "".join(f"{column:>10}" for column in columns))
    with (
        sync_playwright() as playwright,
        serve() as ours,
        empty_app(our_settings=False) as plain,
        empty_app(our_settings=True) as tuned,
    ):
        browser = chromium.launch(playwright)
        for page, edit in EDITS.items():
            visits = (ours, edit), (plain, EMPTY), (tuned, EMPTY)
            (result, whole), *empty = _in_turns([Tab(browser, s.url, e) for s, e in visits])
            ratios = "".join(f"{b:>10.0f}{result / b:>9.2f}×{whole / b:>9.2f}×" for b, _ in empty)
            print(f"{'/' + page:<14}{result:>10.0f}{whole:>10.0f}{ratios}")
