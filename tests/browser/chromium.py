"""Find Chromium or Chrome."""

import os
import shutil
from pathlib import Path

from playwright.sync_api import Browser, BrowserContext, Playwright, ViewportSize

PLACES = [
    os.environ.get("CHROMIUM", ""),
    "chromium-headless-shell",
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
# The headless shell would round each letter to whole pixels, which makes text wider than it is.
AS_ON_A_SCREEN = ["--font-render-hinting=none"]
# A test's page lives for seconds, too briefly for more processes or optimized code to pay off.
LESS_WORK = [
    "--renderer-process-limit=1",
    "--disable-site-isolation-trials",
    "--js-flags=--max-opt=1 --min-semi-space-size=64 --max-semi-space-size=64",
    "--disable-gpu",
    "--disable-software-rasterizer",
]
DESKTOP: ViewportSize = {"width": 1366, "height": 768}


def _on_this_system() -> str | None:
    """Without a path, Playwright starts its own headless shell, which is a fifth faster."""
    return next(filter(None, map(shutil.which, PLACES)), None)


def find(playwright: Playwright) -> str | None:
    own = playwright.chromium.executable_path
    return _on_this_system() or (own if Path(own).exists() else None)


def launch(playwright: Playwright) -> Browser:
    return playwright.chromium.launch(
        executable_path=_on_this_system(), args=[*LOOPBACK_ONLY, *AS_ON_A_SCREEN]
    )


def launch_with_cache(playwright: Playwright, profile: Path) -> BrowserContext:
    """Start a browser that caches compiled scripts, which a private window does not."""
    flags = [*LOOPBACK_ONLY, *AS_ON_A_SCREEN, *LESS_WORK]
    return playwright.chromium.launch_persistent_context(
        profile, executable_path=_on_this_system(), args=flags, viewport=DESKTOP
    )
