"""What a visitor finds when the server has just started, or starts again under their open tab."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import answer, box, click, upload, visit

LABELS = b"actual,predicted\nelk,elk\nyak,yak"


def test_a_deep_link_works_as_a_servers_first_request(tab, site, outage):
    with outage():
        assert tab.url == "about:blank"
    visit(tab, f"{site}/counts?tp=1&fp=2&fn=6&tn=4")
    expect(answer(tab)).to_contain_text("0.3333")
    expect(box(tab, "counts-fn")).to_have_value("6")
    expect(tab.locator(".dots .solid i")).to_have_count(1)
    click(tab, "Prevalence")
    expect(tab.get_by_test_id("stVegaLiteChart").locator("svg.marks")).to_have_count(2)


def test_a_reload_after_a_restart_brings_the_inputs_back(tab, site, outage):
    visit(tab, f"{site}/rouge")
    box(tab, "rouge-candidate").fill("the cat & 猫")
    expect(answer(tab)).to_contain_text("2 of 3")
    tab.wait_for_url("**/rouge?candidate=*")
    with outage():
        expect(box(tab, "rouge-candidate")).to_be_disabled()
    tab.reload()
    expect(box(tab, "rouge-candidate")).to_have_value("the cat & 猫")
    expect(answer(tab)).to_contain_text("2 of 3")


def test_an_edit_after_a_restart_is_scored_with_the_earlier_ones(tab, site, outage):
    visit(tab, f"{site}/counts?lesson=which-corner")
    box(tab, "counts-fp").fill("6")
    tab.wait_for_url("**fp=6*")
    with outage():
        expect(box(tab, "counts-tp")).to_be_disabled()
    box(tab, "counts-tp").fill("14", timeout=90_000)
    expect(answer(tab).locator(".tile small").nth(1)).to_have_text("14/20")
    tab.wait_for_url("**tp=14*")


@pytest.mark.parametrize("mishap", ["restart", "reload"])
def test_a_file_that_never_arrived_is_asked_for(mishap, tab, site, outage):
    visit(tab, f"{site}/classes")
    click(tab, "Labels")
    held = []
    tab.route("**/upload_file/**", lambda route: held.append(route), times=1)
    with tab.expect_request("**/upload_file/**"):
        upload(tab, LABELS, "mine.csv")
    while not held:
        tab.wait_for_timeout(50)
    with outage():
        held[0].abort()
    if mishap == "reload":
        tab.reload()
    alert = tab.locator(".problem")
    expect(alert).to_contain_text(re.compile("mine.csv.*Upload it again"), timeout=90_000)
    expect(tab.locator(".answer")).to_have_count(0)
    upload(tab, LABELS, "mine.csv")
    expect(answer(tab)).to_contain_text("2 of 2")
