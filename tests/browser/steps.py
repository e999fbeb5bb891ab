"""What a visitor does, for the browser tests."""

from playwright.sync_api import expect


def settle(tab):
    """Wait until the page has run to its end and drawn what it loads late."""
    expect(tab.locator("h1")).to_be_visible()
    for _ in range(2):
        tab.wait_for_timeout(400)
        expect(tab.locator("[data-test-script-state=notRunning]")).to_be_attached(timeout=180_000)
        expect(tab.get_by_test_id("stSkeleton")).to_have_count(0)


def visit(tab, url):
    tab.goto(url)
    settle(tab)


def box(tab, key):
    return tab.locator(f".st-key-{key} :is(input, textarea)")


def answer(tab):
    return tab.locator(".answer").first


def menu(tab, group, page):
    tab.get_by_test_id("stHeader").get_by_text(group, exact=True).first.click()
    tab.locator("a:visible", has_text=page).first.click()
