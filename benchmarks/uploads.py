"""A benchmark of the server's memory as browser tabs each upload a large file and then close."""

import random
from collections.abc import Callable

from playwright.sync_api import sync_playwright

from benchmarks.servers import usage
from tests.browser import chromium
from tests.server import serve

ROWS, TABS = 450_000, 8
# For each page: its query string, the file's header, and a function from a random number to a row.
FILES: dict[str, tuple[str, str, Callable[[float], str]]] = {
    "thresholds": ("source=own", "label,score", lambda x: f"{int(x * 1e4) % 2},{x:.6f}"),
    "classes": ("source=labels", "actual,predicted", lambda x: f"c{x * 9:.0f},c{x * 97 % 9:.0f}"),
}


def _after_each_tab(page: str) -> list[float]:
    query, header, row = FILES[page]
    megabytes = []
    with serve() as server, sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        for seed in range(TABS):
            rng = random.Random(seed)
            table = "\n".join([header, *(row(rng.random()) for _ in range(ROWS))])
            tab = browser.new_page()
            tab.goto(f"{server.url}/{page}?{query}")
            tab.locator(".answer").wait_for()
            tab.locator("input[type=file]").set_input_files(
                {"name": "large.csv", "mimeType": "text/csv", "buffer": table.encode()}
            )
            tab.get_by_text(f"We read {ROWS:,} rows").wait_for(timeout=300_000)
            tab.locator("[data-test-script-state=notRunning]").wait_for(timeout=300_000)
            tab.close()
            megabytes.append(usage(server.pid)[1])
    return megabytes


def run() -> None:
    print(f"MB after each of {TABS} tabs that upload {ROWS:,} rows and close; last to first.")
    for page in FILES:
        megabytes = _after_each_tab(page)
        each = " ".join(f"{mb:.0f}" for mb in megabytes)
        print(f"/{page:<12}{each}  {megabytes[-1] / megabytes[0]:.2f}×")
