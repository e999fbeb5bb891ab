"""Find Chromium or Chrome."""

import os
import shutil
from pathlib import Path

from playwright.sync_api import Browser, BrowserContext, Playwright, ViewportSize

PLACES = [
    os.environ.get("CHROMIUM", ""),
    "chromium",
    "google-chrome",
    "google-chrome-stable",
    "chromium-browser",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
]
# Chromium calls its maker's services unasked. A page's own requests are still seen by the tests.
LOOPBACK_ONLY = [
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
    "--no-proxy-server",
    "--disable-quic",
]
# A test's page lives for seconds, too briefly for more processes or optimized code to pay off.
LESS_WORK = [
    "--renderer-process-limit=1",
    "--disable-site-isolation-trials",
    "--js-flags=--max-opt=1 --min-semi-space-size=64 --max-semi-space-size=64",
    "--disable-gpu",
    "--disable-software-rasterizer",
]
DESKTOP: ViewportSize = {"width": 1366, "height": 768}


def find(playwright: Playwright) -> str | None:
    own = playwright.chromium.executable_path
    return next(filter(None, map(shutil.which, PLACES)), own if Path(own).exists() else None)


def launch(playwright: Playwright) -> Browser:
    return playwright.chromium.launch(executable_path=find(playwright), args=LOOPBACK_ONLY)


def launch_with_cache(playwright: Playwright, profile: Path) -> BrowserContext:
    """Start a browser that caches compiled scripts, which a private window does not."""
    flags = [*LOOPBACK_ONLY, *LESS_WORK]
    return playwright.chromium.launch_persistent_context(
        profile, executable_path=find(playwright), args=flags, viewport=DESKTOP
    )
