"""Retake assets/screenshots/: python -m tests.browser.screenshots"""

from playwright.sync_api import sync_playwright

from tests.browser import chromium
from tests.browser.steps import visit
from tests.server import ROOT, serve

SHOTS = {"bleu": ("light", 1080), "thresholds": ("dark", 800)}

if __name__ == "__main__":
    with serve() as server, sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        for page, (scheme, height) in SHOTS.items():
            tab = browser.new_page(viewport={"width": 1366, "height": height}, color_scheme=scheme)
            visit(tab, f"{server.url}/{page}")
            tab.screenshot(path=ROOT / "assets/screenshots" / f"{page}.png")
