"""Edit to paint in Chromium. The edit is sent at once, without the pause that typing waits for."""

from statistics import median

from playwright.sync_api import Browser, sync_playwright

from tests.browser import chromium
from tests.server import serve

from .servers import EDITS, EMPTY, Edit, empty_app

EDITS_EACH = 11
# Times the frame after the result changes, and the frame after the page's last change of any kind.
_TIMER = """() => new Promise((done, fail) => {
  setTimeout(() => fail(new Error("the edit changed nothing")), 20000);
  const shown = () => [...document.querySelectorAll(".answer, [data-testid=stText]")];
  const result = () => shown().map((part) => part.textContent).join();
  const before = result();
  let start, first, last, quiet;
  document.addEventListener("keydown", () => (start ??= performance.now()), true);
  const watcher = new MutationObserver(() => {
    if (!start || result() === before) return;
    requestAnimationFrame(() => setTimeout(() => {
      last = performance.now() - start;
      first ??= last;
      clearTimeout(quiet);
      quiet = setTimeout(() => (watcher.disconnect(), done([first, last])), 500);
    }));
  });
  const attributeFilter = ["d", "transform"];
  const changes = { subtree: true, childList: true, characterData: true, attributeFilter };
  watcher.observe(document.querySelector("[data-testid=stMain]"), changes);
})"""


def _measure(browser: Browser, url: str, edit: Edit) -> tuple[float, float]:
    tab = browser.new_page(viewport={"width": 1366, "height": 768})
    tab.goto(f"{url}/{edit.address}")
    box = tab.locator(f".st-key-{edit.key} :is(input, textarea)")
    box.wait_for()
    tab.wait_for_timeout(3000)
    key = "Control+Enter" if box.evaluate("box => box.rows") else "Enter"
    times = []
    for n in range(EDITS_EACH + 1):
        tab.evaluate(f"() => {{ window.timing = ({_TIMER})(); }}")
        box.fill(edit.typed(101 + 71 * n))
        tab.keyboard.press(key)
        times.append(tab.evaluate("window.timing"))
    tab.close()
    return median(t[0] for t in times[1:]), median(t[1] for t in times[1:])


def run() -> None:
    print(f"Edit to paint, median of {EDITS_EACH}: the result, and the whole page with its charts.")
    print("Ratios: to the empty app on defaults, then with our settings.")
    print(f"{'':<22}{'result ms':>10}{'whole ms':>10}" + f"{'result':>10}{'whole':>9}" * 2)
    with sync_playwright() as playwright:
        browser, baselines = chromium.launch(playwright), []
        for name, ours in ("empty, defaults", False), ("empty, our settings", True):
            with empty_app(ours) as server:
                baselines.append(_measure(browser, server.url, EMPTY)[0])
            print(f"{name:<22}{baselines[-1]:>10.0f}")
        with serve() as server:
            for page, edit in EDITS.items():
                result, whole = _measure(browser, server.url, edit)
                ratios = "".join(f"{result / b:>9.2f}×{whole / b:>8.2f}×" for b in baselines)
                print(f"{'/' + page:<22}{result:>10.0f}{whole:>10.0f}{ratios}")
