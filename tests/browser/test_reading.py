"""A page shows how it read a table, and lets the visitor correct that."""

import json
import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.browser.steps import answer, box, click, upload, visit
from tests.support import ROOT

FIELD = ROOT / "tests/data/field"
# The page, a table without a header, and a result before and after the swap.
SWAPS = [
    # Of class a: 3 hits, and 1 miss or false alarm.
    ("classes?source=labels&class=a", "a,a\na,a\na,a\na,b\nb,b", "recall 3/4", "recall 3/3"),
    ("corpus?source=table&max_order=1", "a b c d,a b\n" * 2, "0.5000", "0.3679"),
    ("aspects?source=paste", "a+,a+\nb+,None", "1 of the 2", "1 of the 1"),
]


@pytest.mark.parametrize(("page", "table", "before", "after"), SWAPS, ids=lambda x: x[:7])
def test_the_roles_are_shown_and_one_click_swaps_them(tab, site, page, table, before, after):
    visit(tab, f"{site}/{page}")
    upload(tab, table.encode())
    expect(tab.locator(".first-rows")).to_contain_text("from “column 1”")
    expect(answer(tab)).to_contain_text(before)
    click(tab, "Swap")
    expect(answer(tab)).to_contain_text(after)


def test_a_question_stands_in_place_of_the_score_and_its_answer_goes_in_the_link(tab, site):
    visit(tab, f"{site}/thresholds?source=own")
    box(tab, "thresholds-table").fill("label,score\ncancer,90\nhealthy,10\nhealthy,60")
    expect(tab.get_by_role("alert")).to_contain_text("Which class is positive")
    expect(tab.locator(".answer")).to_have_count(0)
    tab.get_by_role("button", name="cancer").click()
    tab.get_by_role("button", name="half of 100").click()
    expect(answer(tab).locator(".reading")).to_contain_text(re.compile(r"\b2\b\D*cancer"))
    tab.wait_for_url("**/thresholds?*at=50*")
    tab.reload()
    expect(answer(tab).locator(".reading")).to_contain_text(re.compile(r"\b2\b\D*cancer"))


def test_one_models_rows_are_chosen_and_then_anothers(tab, site):
    table = "model,actual,predicted\nbert,a,a\nbert,b,b\nlr,a,b\nlr,b,b"
    visit(tab, f"{site}/classes?{urlencode({'source': 'labels', 'table': table})}")
    tab.get_by_role("button", name="bert").click()
    expect(answer(tab).locator(".reading")).to_contain_text("2 of 2")
    click(tab, "Choose other rows to score")
    click(tab, "All rows together")
    expect(answer(tab).locator(".reading")).to_contain_text("3 of 4")


def test_typed_transcripts_are_paired_by_their_ids(tab, site):
    texts = {"candidate": "u_2 lights off\nu_1 stop", "reference": "u_1 stop\nu_2 lights on"}
    visit(tab, f"{site}/wer?{urlencode(texts)}")
    click(tab, "It is a test set with ids")
    expect(answer(tab)).to_contain_text(re.compile("edit distance is 1 .*by 3 reference words"))


def test_an_answer_outlasts_a_correction_but_not_a_new_paste(tab, site):
    table = "actual,predicted\na,a\nb,b\nNA,b"
    visit(tab, f"{site}/classes?{urlencode({'source': 'labels', 'table': table})}")
    click(tab, "Leave those rows out")
    box(tab, "classes-table").fill(f"{table}\na,b")
    expect(answer(tab).locator(".reading")).to_contain_text("2 of 3")
    box(tab, "classes-table").fill("actual,predicted\nEU,EU\nNA,EU\nNA,NA")
    expect(tab.get_by_role("alert")).to_contain_text(re.compile("“NA”.*missing"))


def test_only_the_sample_of_reviews_is_set_against_made_up_models(tab, site):
    visit(tab, f"{site}/aspects?source=paste")
    expect(tab.locator(".stage", has_text="are made up").first).to_be_visible()
    upload(tab, b"text,gold,predicted\nLoud fan,noise-,noise-")
    expect(answer(tab).locator(".tile small").nth(1)).to_have_text("1/1")
    expect(tab.locator(":is(.answer, .stage)", has_text="are made up")).to_have_count(0)
    expect(tab.locator(".stage").last).not_to_contain_text("above the mean")
    click(tab, "Use three made-up models")
    expect(tab.locator(".stage", has_text="are made up")).to_be_visible()
    expect(tab.locator(".stage").last).to_contain_text("above the mean")


def test_scores_before_labels_stand_under_their_roles_as_text(tab, site):
    table = "confidence,is_fraud\n0.9,<b>yes</b>\n0.2,no\n0.4,no"
    visit(tab, f"{site}/thresholds?{urlencode({'source': 'own', 'table': table})}")
    expect(tab.locator(".first-rows tbody tr").first.locator("td")).to_have_text(
        ["<b>yes</b>", "0.9"]
    )
    expect(tab.locator(".first-rows th").first).to_contain_text("Actual labelsfrom “is_fraud”")


def test_a_refusal_keeps_the_file_and_can_be_overruled(tab, site):
    visit(tab, f"{site}/classes?source=labels")
    upload(tab, (FIELD / "regression.csv").read_bytes(), "prices.csv")
    expect(tab.get_by_role("alert").first).to_contain_text("regression")
    click(tab, "Take each different cell as a class")
    expect(answer(tab).locator(".reading")).to_contain_text("1 of 14")


def test_a_reply_is_in_natural_logs_while_base_two_is_chosen(tab, site):
    visit(tab, f"{site}/perplexity?source=sequence&entry=paste&base=2&probabilities=-1+-3")
    expect(answer(tab)).to_contain_text("4.0000")
    tokens = [{"token": "a", "logprob": -1}, {"token": "b", "logprob": -3}]
    reply = json.dumps({"choices": [{"logprobs": {"content": tokens}}]})
    box(tab, "perplexity-probabilities").fill(reply)
    expect(answer(tab)).to_contain_text("7.3891")
