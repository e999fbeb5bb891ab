"""Retake assets/screenshots/: python -m tests.browser.screenshots"""

from io import BytesIO

import numpy as np
from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser import chromium
from tests.browser.steps import answer, visit
from tests.server import ROOT, serve

FOLDER = ROOT / "assets/screenshots"
SHOTS = {"bleu": ("light", 1000), "difference": ("dark", 768)}
# Where along its track the threshold is in each frame: left, right, and back to the start.
PATH = 0.5 - 0.3 * np.sin(np.linspace(0, 2 * np.pi, 48, endpoint=False))


def film_the_drag(tab):
    track = tab.locator(".dial_x_marks").first.bounding_box()
    whole = tab.locator(".st-key-main-charts").bounding_box()
    clip = {
        "x": whole["x"] - 12,
        "y": whole["y"] - 8,
        "width": whole["width"] + 24,
        # The sentence under the picture waits for the release.
        "height": answer(tab).locator(".said").bounding_box()["y"] - whole["y"] + 8,
    }
    frames = []
    for number, share in enumerate(PATH):
        tab.mouse.move(track["x"] + share * track["width"], track["y"] + track["height"] / 2)
        if number == 0:
            tab.mouse.down()
        frames.append(Image.open(BytesIO(tab.screenshot(clip=clip))).convert("RGB"))
    first, *rest = (x.quantize(255, dither=Image.Dither.NONE) for x in frames)
    first.save(FOLDER / "drag.gif", save_all=True, append_images=rest, duration=120, loop=0)


if __name__ == "__main__":
    with serve() as server, sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        for page, (scheme, height) in SHOTS.items():
            tab = browser.new_page(viewport={"width": 1366, "height": height}, color_scheme=scheme)
            visit(tab, f"{server.url}/{page}")
            tab.screenshot(path=FOLDER / f"{page}.png")
        tab = browser.new_page(viewport={"width": 1366, "height": 900})
        visit(tab, f"{server.url}/thresholds")
        film_the_drag(tab)
