from contextlib import ExitStack, contextmanager
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import chromium
from tests.programs import skip_unless_ci
from tests.server import serve

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as playwright:
        if not chromium.find(playwright):
            skip_unless_ci("the browser tests need Chromium or Chrome (sudo apt install chromium)")
        yield playwright


@pytest.fixture(scope="session")
def running():
    with ExitStack() as stack:
        yield stack


@pytest.fixture(scope="session")
def site(running):
    return running.enter_context(serve()).url


@pytest.fixture
def outage(site, running):
    """A context in which the site's server is down. A new one then starts on the same port."""

    @contextmanager
    def down():
        running.close()
        try:
            yield
        finally:
            running.enter_context(serve(port=urlsplit(site).port))

    return down


@pytest.fixture(scope="session")
def window(playwright, tmp_path_factory):
    window = chromium.launch_with_cache(playwright, tmp_path_factory.mktemp("profile"))
    window.grant_permissions(["clipboard-read", "clipboard-write"])
    yield window
    window.close()


def forget_the_visitor(page):
    """Leave the tab as a new one would be, except for the scripts that it has compiled."""
    for other in page.context.pages[1:]:
        other.close()
    page.unroute_all(behavior="ignoreErrors")
    page.mouse.up()
    page.mouse.move(0, 0)
    if page.url.startswith("http"):
        page.evaluate("sessionStorage.clear(), localStorage.clear()")
    page.goto("about:blank")
    page.context.clear_cookies()
    page.emulate_media(color_scheme="light", media="null")
    page.set_viewport_size(chromium.DESKTOP)
    browser = page.context.new_cdp_session(page)
    browser.send("Page.resetNavigationHistory")
    browser.detach()


@pytest.fixture
def tab(window):
    """A fresh visitor. Any request to another host fails the test, and the browser refuses it.

    The tests share one tab, because a new one takes a second to compile Streamlit's scripts.
    """
    page, faults = window.pages[0], []

    def note_request(request):
        if not request.url.startswith(("http://127.0.0.1:", "blob:http://127.0.0.1:")):
            faults.append(request.url)

    def note_error(error):
        faults.append(error)

    # Every such request fails, and to hear of all the others too would slow each visit down.
    window.on("requestfailed", note_request)
    page.on("pageerror", note_error)
    yield page
    page.remove_listener("pageerror", note_error)
    crashes = page.get_by_test_id("stException").count()
    crashes += page.get_by_text("BidiComponent Error").count()
    forget_the_visitor(page)
    window.remove_listener("requestfailed", note_request)
    assert (faults, crashes) == ([], 0)


@pytest.fixture
def screen(tab):
    """A DevTools session of the tab, for touches. What it emulates ends with the test."""
    session = tab.context.new_cdp_session(tab)
    yield session
    session.detach()
