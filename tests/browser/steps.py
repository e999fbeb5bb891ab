"""What a visitor does, for the browser tests."""

from playwright.sync_api import expect


def settle(tab, quick=False):
    """Wait until the page has run to its end and drawn what it loads late."""
    # A page in a frame shows only its picture, and hides its title.
    expect(tab.locator("h1")).to_be_attached()
    expect(tab.locator("h1")).to_be_visible(visible="view=picture" not in tab.url)
    for _ in range(1 if quick else 2):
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


def upload(tab, content, name="table.csv", which=0):
    file = {"name": name, "mimeType": "text/plain", "buffer": content}
    # An uploader that has taken a file stays in the page, hidden, until that run ends.
    uploader = tab.get_by_test_id("stFileUploader").filter(visible=True).nth(which)
    uploader.locator("input[type=file]").set_input_files(file)


def choose(tab, key, option):
    # Any scroll closes the list. An expander that is still opening scrolls, and so does bringing
    # the box into view, which the browser reports a frame late.
    settle(tab, quick=True)
    tab.wait_for_function("!document.getAnimations().some((move) => move.playState == 'running')")
    box(tab, key).evaluate("""box => new Promise((done) => {
      box.scrollIntoView({ block: "center" });
      requestAnimationFrame(() => requestAnimationFrame(done));
    })""")
    box(tab, key).click()
    tab.get_by_role("option", name=option).first.click()


def edit_cell(tab, x, y, text):
    """Type into the cell of the editable grid at this pixel offset."""
    tab.get_by_test_id("stDataFrame").first.dblclick(position={"x": x, "y": y})
    editor = tab.locator("#portal textarea, .gdg-clip-region textarea").first
    editor.fill(text)
    editor.press("Enter")


def frames_sent(tab):
    sent = []
    tab.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    return sent


def open_expanders(tab):
    closed = tab.locator(".stExpander details:not([open]) > summary:visible")
    while closed.count():
        closed.first.click()
        settle(tab, quick=True)


def click(tab, text):
    """The first thing on the page that says this, once the page stands still."""
    settle(tab, quick=True)
    clickable = tab.get_by_test_id("stMain").locator("button, a, summary, label")
    clickable.filter(has_text=text, visible=True).first.click()
    settle(tab, quick=True)


def press_until_the_result(tab, on_each_slide=lambda: None):
    while tab.locator("html").get_attribute("data-slide") != "result":
        tab.keyboard.press("PageDown")
        on_each_slide()
