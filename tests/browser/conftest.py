import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import chromium
from tests.server import serve
from tests.support import skip_unless_ci

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as playwright:
        if not chromium.find(playwright):
            skip_unless_ci("the browser tests need Chromium or Chrome (sudo apt install chromium)")
        yield playwright


@pytest.fixture(scope="session")
def site():
    with serve() as server:
        yield server.url


@pytest.fixture(scope="session")
def window(playwright, tmp_path_factory):
    """One browser for all tests. A new one would spend a second compiling Streamlit's scripts."""
    window = chromium.launch_with_cache(playwright, tmp_path_factory.mktemp("profile"))
    window.grant_permissions(["clipboard-read", "clipboard-write"])
    yield window
    window.close()


@pytest.fixture
def tab(window):
    """A fresh visitor. Any request to another host fails the test, and the browser refuses it."""
    faults, earlier_tabs = [], window.pages

    def note(request):
        if not request.url.startswith(("http://127.0.0.1:", "blob:http://127.0.0.1:")):
            faults.append(request.url)

    window.on("request", note)
    page = window.new_page()
    page.on("pageerror", lambda error: faults.append(error))
    yield page
    crashes = page.get_by_test_id("stException").count()
    crashes += page.get_by_text("BidiComponent Error").count()
    for opened in set(window.pages).difference(earlier_tabs):
        opened.close()
    window.remove_listener("request", note)
    window.clear_cookies()
    assert (faults, crashes) == ([], 0)
