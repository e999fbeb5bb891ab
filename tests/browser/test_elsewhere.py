"""Getting data in from Home, and taking the work to a handout, a plan or another site's page."""

import threading
import tomllib
from functools import partial
from html import unescape
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from metrics.render import FORMATS
from tests.browser.steps import answer, box, click, settle, upload, visit
from tests.support import ROOT

TITLE, QUESTION = "Screening <b>twice</b>", "What does **0.2** cost? ![x](//127.0.0.2/x)"


@pytest.fixture
def course_site(tmp_path):
    """Another site, which serves the files in tmp_path."""
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def drag(tab, area, to):
    """Hold the pointer at this share of a chart's width."""
    place = area.bounding_box()
    height = place["y"] + place["height"] / 2
    tab.mouse.move(place["x"] + place["width"] / 2, height)
    tab.mouse.down()
    tab.mouse.move(place["x"] + place["width"] * to, height, steps=3)


def test_home_opens_a_file_on_its_page_and_offers_several_pages_for_two_texts(tab, site):
    visit(tab, site)
    upload(tab, (ROOT / "assets/samples/tags.txt").read_bytes(), "mine.txt")
    expect(tab.locator(".origin")).to_contain_text("from Home")
    assert "/entities" in tab.url
    expect(answer(tab)).to_contain_text("Cape")
    tab.go_back()
    click(tab, "Remove file")
    box(tab, "home-data").fill("price,estimate\n1.5,1.25\n2.5,2.75\n9.1,8.4\n4.2,3.3")
    expect(tab.locator(".no-fit")).to_contain_text("continuous measurements")
    box(tab, "home-data").fill("turn the light off")
    box(tab, "home-data2").fill("turn a light off")
    click(tab, "Word error rate →")
    expect(answer(tab).locator(".tile").first).to_contain_text("1/4")


def test_a_lesson_is_made_presented_framed_and_dragged_offline(tab, site, course_site, tmp_path):
    visit(tab, f"{site}/thresholds?at=0.2")
    recall = answer(tab).locator("b[data-text=recall]").text_content()
    click(tab, "Make this a lesson")
    for key, text in {"title": TITLE, "question": QUESTION, "takeaway": "False alarms."}.items():
        box(tab, f"thresholds-draft_{key}").fill(text)
        settle(tab, quick=True)
    with tab.expect_download() as saved:
        click(tab, "Save as a lesson file")
    lesson = tomllib.loads(saved.value.path().read_text(encoding="utf-8"))
    assert (lesson["title"], lesson["inputs"]["at"]) == (TITLE, "0.2")
    link = tab.locator(".stCode code").text_content()

    visit(tab, f"{link}&present=true")
    expect(tab.locator("html")).to_have_attribute("data-slide", "guess")
    expect(tab.locator(".asks")).to_contain_text(f"link’s author {TITLE} {QUESTION}")

    visit(tab, link)
    click(tab, "Export")
    with tab.expect_download() as saved:
        tab.get_by_role("button", name=FORMATS["html"].label).click()
    handout = saved.value.path().read_text(encoding="utf-8")
    with tab.expect_download() as saved:
        tab.get_by_role("button", name="PNG").click()
    assert saved.value.path().read_bytes().startswith(b"\x89PNG")
    code = tab.locator(".stCode code", has_text="<iframe").text_content()
    assert "view=picture" in unescape(code)

    (tmp_path / "index.html").write_text(f"<!doctype html><h1>Week 3</h1>{code}", encoding="utf-8")
    tab.goto(course_site)
    frame = tab.frame_locator("iframe")
    expect(frame.locator(".answer b[data-text=recall]")).to_have_text(recall)
    expect(frame.locator("svg.marks")).to_have_count(4)
    for shown in [*frame.locator("svg.marks").all(), frame.locator(".tiles")]:
        expect(shown).to_be_in_viewport(ratio=0.99)
    expect(frame.locator("h1")).to_be_hidden()
    drag(tab, frame.locator("[class*=dial_]").first, 0.8)
    tab.mouse.up()
    tab.frames[1].wait_for_function("/[?&]at=0\\.[78].*embed=true/.test(location.search)")

    tab.goto("about:blank")
    tab.set_content(handout)
    expect(tab.locator("h1")).to_have_text(TITLE)
    expect(tab.locator("b[data-text=recall]")).to_have_text(recall)
    point = tab.locator(".answer .live").nth(3).locator("path[fill='#7470f0']").first
    before = point.get_attribute("transform")
    drag(tab, tab.locator(".live [class*=dial_]").first, 0.8)
    expect(tab.locator("b[data-text=recall]")).not_to_have_text(recall)
    expect(point).not_to_have_attribute("transform", before)
    tab.mouse.up()
    expect(tab.locator(".dragged")).to_be_visible()
    point.hover(force=True)
    expect(tab.locator("#vg-tooltip-element")).to_be_visible()
