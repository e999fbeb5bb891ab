import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import chromium
from tests.server import serve
from tests.support import skip_unless_ci

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        if not chromium.find(playwright):
            skip_unless_ci("the browser tests need Chromium or Chrome (sudo apt install chromium)")
        yield chromium.launch(playwright)


@pytest.fixture(scope="session")
def site():
    with serve() as server:
        yield server.url


@pytest.fixture
def tab(browser):
    """A fresh visitor. Any request that would leave loopback is stopped, and fails the test."""
    context = browser.new_context(viewport={"width": 1366, "height": 768})
    context.grant_permissions(["clipboard-read", "clipboard-write"])
    faults = []

    def stop(route):
        faults.append(route.request.url)
        route.abort()

    context.route(lambda url: not url.startswith("http://127.0.0.1:"), stop)
    page = context.new_page()
    page.on("pageerror", lambda error: faults.append(error))
    yield page
    crashes = page.get_by_test_id("stException").count()
    crashes += page.get_by_text("BidiComponent Error").count()
    context.close()
    assert (faults, crashes) == ([], 0)
