"""The list of results under a mouse, a keyboard and a finger; and from a run to one query."""

import re

from playwright.sync_api import expect

from tests.browser import chromium
from tests.browser.steps import answer, box, settle, upload, visit


def button(tab, rank, move=0):
    return tab.locator(f'.results [data-rank="{rank}"][data-move="{move}"]')


def middle(part):
    place = part.bounding_box()
    return place["x"] + place["width"] / 2, place["y"] + place["height"] / 2


def hold_cut_off_below(tab, rank):
    x, y = middle(tab.locator(".cut-off > span"))
    row = button(tab, rank).bounding_box()
    tab.mouse.move(x, y)
    tab.mouse.down()
    tab.mouse.move(x, row["y"] + row["height"], steps=4)


def test_quick_clicks_all_count(tab, site):
    visit(tab, f"{site}/ranking?grades=0+0+0+0+0+0&show=ndcg")
    places = [middle(button(tab, rank)) for rank in range(1, 7)]
    for place, clicks in zip(places, [3, 2, 1, 4, 5, 7], strict=True):
        for _ in range(clicks):
            tab.mouse.click(*place, delay=25)
    expect(box(tab, "ranking-grades")).to_have_value("3 2 1 0 1 3")
    expect(button(tab, 6)).to_contain_text("grade 3")


def test_the_keyboard_carries_a_result_up_the_list(tab, site):
    visit(tab, f"{site}/ranking?grades=0+0+0+0+1&show=rr")
    button(tab, 5, -1).press("Enter")
    expect(answer(tab)).to_contain_text("is at rank 4")
    expect(button(tab, 4, -1)).to_be_focused()
    for key in "Space", "Enter", "Enter", "Enter":
        tab.keyboard.press(key)
    expect(answer(tab)).to_contain_text("is at rank 1")
    expect(button(tab, 1, -1)).to_be_focused()


def test_the_cut_off_follows_the_mouse_and_the_arrows(tab, site):
    visit(tab, f"{site}/ranking")
    hold_cut_off_below(tab, 3)
    expect(answer(tab).locator(".tile small").first).to_have_text("2/3")
    tab.mouse.up()
    expect(answer(tab)).to_contain_text("first 3 results")
    tab.keyboard.press("ArrowDown")
    expect(answer(tab)).to_contain_text("first 4 results")


def test_the_colours_follow_the_cut_off_while_it_is_held(tab, site):
    def colour(rank):
        return button(tab, rank).evaluate("card => getComputedStyle(card).backgroundColor")

    visit(tab, f"{site}/ranking?grades=1+0+1+0+1+0&k=4")
    hit, false_alarm, miss, unread = map(colour, [3, 4, 5, 6])
    assert len({hit, false_alarm, miss, unread}) == 4
    hold_cut_off_below(tab, 2)
    expect(answer(tab).locator(".tile small").first).to_have_text("1/2")
    assert list(map(colour, [1, 2, 3, 4])) == [hit, false_alarm, miss, unread]


def test_a_finger_marks_moves_and_drags(playwright, site):
    with chromium.launch(playwright) as browser:
        phone = browser.new_context(viewport={"width": 390, "height": 1000}, has_touch=True)
        tab = phone.new_page()
        visit(tab, f"{site}/ranking?grades=0+0+0+0+0+0")
        button(tab, 2).tap()
        expect(button(tab, 2)).to_contain_text("1 so far")
        button(tab, 2, 1).tap()
        expect(button(tab, 3)).to_contain_text("1 so far")
        settle(tab, quick=True)
        x, y = middle(tab.locator(".cut-off > span"))
        rows, touch = y - middle(button(tab, 2))[1] - 15, phone.new_cdp_session(tab)
        for kind, share in ("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1):
            points = [{"x": x, "y": y - share * rows}]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        expect(answer(tab).locator(".reading")).to_contain_text(re.compile(r"\b2\D+0\D+1\b"))


def test_a_query_opens_and_back_returns_to_the_uploads(tab, site):
    visit(tab, f"{site}/ranking?source=run")
    upload(tab, b"q1 Q0 a 1 2 x\nq2 Q0 a 1 2 x\nq2 Q0 b 2 1 x\n", "mine.run")
    expect(tab.locator(".file")).to_contain_text("mine.run")
    settle(tab, quick=True)
    upload(tab, b"q1 0 a 1\nq2 0 b 2\nq2 0 z 1\n", "mine.qrels", which=1)
    expect(answer(tab).locator(".tile b").first).to_have_text("0.6250")
    for _ in range(2):
        settle(tab, quick=True)
        tab.get_by_role("button", name="q2").click()
        expect(box(tab, "ranking-grades")).to_have_value("0 2")
        expect(tab.locator(".results .title")).to_have_text(["a", "b"])
        expect(answer(tab).locator(".tile b").first).to_have_text("0.2500")
        expect(tab.locator(".origin")).to_contain_text(re.compile("query q2.*your run"))
        settle(tab, quick=True)
        tab.go_back()
        expect(answer(tab).locator(".tile b").first).to_have_text("0.6250")


def test_titles_move_with_their_results_and_a_visitors_list_has_none(tab, site):
    visit(tab, f"{site}/ranking")
    titles = tab.locator(".results .title")
    first, second, third, *rest = titles.all_text_contents()
    # The list starts 0 1 1, so the first move exchanges equal grades and the second does not.
    button(tab, 3, -1).click()
    expect(titles).to_have_text([first, third, second, *rest])
    button(tab, 2, -1).click()
    expect(titles).to_have_text([third, first, second, *rest])
    box(tab, "ranking-grades").fill("0 1 0 1 1 0")
    expect(tab.locator(".results li")).to_have_count(6)
    expect(titles).to_have_count(0)
    expect(tab.locator(".results")).not_to_contain_text("Query")
