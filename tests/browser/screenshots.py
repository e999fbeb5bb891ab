"""Retake assets/screenshots/: python -m tests.browser.screenshots"""

from io import BytesIO
from urllib.parse import urlencode

import numpy as np
from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser import chromium
from tests.browser.steps import box, click, settle, visit
from tests.server import ROOT, serve

FOLDER = ROOT / "assets/screenshots"
SHOTS = {"bleu": ("light", 1000), "difference": ("dark", 768)}
# Where along its track the threshold is in each frame: left, right, and back to the start.
PATH = 0.5 - 0.3 * np.sin(np.linspace(0, 2 * np.pi, 28, endpoint=False))
WINDOW = {"width": 1280, "height": 790}
CANDIDATE = "The cat sat on the mat."


def frame(tab, milliseconds):
    picture = Image.open(BytesIO(tab.screenshot(caret="initial"))).convert("RGB")
    return picture.quantize(255, dither=Image.Dither.NONE), milliseconds


def a_drag(tab, site):
    visit(tab, f"{site}/thresholds")
    track = tab.locator(".dial_x_marks").first.bounding_box()
    for number, share in enumerate(PATH):
        tab.mouse.move(track["x"] + share * track["width"], track["y"] + track["height"] / 2)
        if number == 0:
            tab.mouse.down()
        yield frame(tab, 160 if number else 900)
    tab.mouse.up()


def a_different_number(tab, site):
    texts = {"candidate": "The cat", "reference": "The cat is on the mat.", "max_order": 2}
    visit(tab, f"{site}/bleu?{urlencode(texts)}")
    words = CANDIDATE.split()
    for count in range(2, len(words) + 1):
        box(tab, "bleu-candidate").fill(" ".join(words[:count]))
        settle(tab)
        yield frame(tab, 800)
    click(tab, "I got a different number")
    box(tab, "bleu-why").fill("75.59")
    yield frame(tab, 900)
    box(tab, "bleu-why").press("Enter")
    settle(tab)
    box(tab, "bleu-why").evaluate("box => box.scrollIntoView({ block: 'center' })")
    yield frame(tab, 4000)


if __name__ == "__main__":
    with serve() as server, sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        for page, (scheme, height) in SHOTS.items():
            tab = browser.new_page(viewport={"width": 1366, "height": height}, color_scheme=scheme)
            visit(tab, f"{server.url}/{page}")
            tab.screenshot(path=FOLDER / f"{page}.png")
        tab = browser.new_page(viewport=WINDOW)
        frames = [*a_drag(tab, server.url), *a_different_number(tab, server.url)]
        (first, *rest), durations = zip(*frames, strict=True)
        first.save(
            FOLDER / "tour.gif", save_all=True, append_images=rest, duration=durations, loop=0
        )
