"""A banner, a task and a sample belong to one input, and never pass to another."""

import json
import re

import pytest
from playwright.sync_api import expect

from metrics.render import FORMATS
from tests.browser.steps import answer, box, choose, click, settle, upload, visit
from tests.runs import gsm8k_samples, lines
from tests.support import real_weights

SCORES = b"label,score\nyes,0.9\nno,0.8\nyes,0.38\nno,0.2"
REPLY = json.dumps(
    {
        "choices": [
            {
                "logprobs": {
                    "content": [{"token": "Hi", "logprob": -1.0}, {"token": "!", "logprob": -3.0}]
                }
            }
        ]
    },
    indent=1,
)


def expect_own_input(tab):
    expect(tab.locator(".lesson")).to_have_text(re.compile(r"^[^.]*your own input\.$"))
    expect(answer(tab)).to_be_visible()


def expect_request(tab, words):
    expect(tab.locator(".problem")).to_contain_text(words)
    expect(tab.locator(".answer")).to_have_count(0)


@pytest.mark.parametrize(
    ("address", "tab_label", "pastes"),
    [
        ("classes?lesson=several-f1s", "Paste a matrix", {"matrix": "9 1 0\n0 8 1\n1 0 7"}),
        ("classes", "Labels", {"table": "actual,predicted\nelk,elk\nyak,yak"}),
        ("aspects", "Paste or upload", {"table": "gold,predicted\nfood+,food+"}),
        ("entities", "Paste or upload", {"table": "Ada B-PER B-PER\nsang O O"}),
        (
            "compare",
            None,
            {"candidate": "a dog", "candidate2": "a tall elk ran", "reference": "a tall elk ran"},
        ),
        ("perplexity?lesson=fair-die", "Paste or upload", {"probabilities": "0.9 0.8"}),
        ("benchmark", None, {"table": "output,target\n#### 27,27"}),
        ("counts", None, {"tp": "90", "fp": "9", "fn": "1", "tn": "7"}),
    ],
)
def test_own_data_has_no_lesson(address, tab_label, pastes, tab, site):
    visit(tab, f"{site}/{address}")
    expect(tab.locator(".task")).to_be_visible()
    if tab_label:
        click(tab, tab_label)
    for name, text in pastes.items():
        box(tab, f"{address.partition('?')[0]}-{name}").fill(text)
    expect_own_input(tab)
    expect(tab).not_to_have_url(re.compile("lesson="))


def test_a_lesson_goes_on_through_an_edit_in_another_format(tab, site):
    visit(tab, f"{site}/classes?lesson=several-f1s")
    click(tab, "Paste a matrix")
    shown = box(tab, "classes-matrix").input_value()
    box(tab, "classes-matrix").fill(shown.replace("4\t2", "4\t90").replace("0\t1", "0\t90"))
    expect(tab.locator(".task b")).to_have_text("✓ Done")


def test_a_task_stays_open_until_the_tag_that_it_names_is_corrected(tab, site):
    visit(tab, f"{site}/entities")
    tags = box(tab, "entities-predicted_tags")
    tags.fill("B-PER O B-ORG O O B-LOC O O O B-PER O B-PER")
    expect(answer(tab)).to_contain_text("4/5")
    expect(tab.locator(".task b")).to_have_text("Your task:")
    tags.fill("B-PER O B-ORG I-ORG O B-LOC O O O B-PER O B-PER")
    expect(tab.locator(".task b")).to_have_text("✓ Done")


@pytest.mark.parametrize("way", ["upload", "paste"])
def test_candidates_alone_are_not_scored_against_our_references(way, tab, site):
    visit(tab, f"{site}/corpus")
    count = len(box(tab, "corpus-candidates").input_value().split("\n"))
    mine = "\n".join(f"my own line {number}" for number in range(count))
    if way == "upload":
        upload(tab, mine.encode(), "mine.txt")
    else:
        box(tab, "corpus-candidates").fill(mine)
    expect_request(tab, re.compile("upload.*references.*sample"))
    tab.wait_for_url("**references=*")
    tab.reload()
    expect(box(tab, "corpus-references")).to_have_value("")
    expect(tab.locator(".problem")).to_be_visible()


def test_a_run_is_still_in_its_tab_after_one_query_is_opened(tab, site):
    visit(tab, f"{site}/ranking?source=run")
    upload(tab, b"q1 Q0 a 1 2 t\nq2 Q0 c 1 2 t\nq2 Q0 b 2 1 t\n", "mine.run")
    expect_request(tab, re.compile("upload.*judgments.*sample"))
    upload(tab, b"q1 0 a 1\nq2 0 b 2\nq2 0 z 1\n", "mine.qrels", which=1)
    expect_own_input(tab)
    click(tab, "q2")
    expect(tab.locator(".origin")).to_contain_text(re.compile("query q2.*your run"))
    click(tab, "Many queries")
    expect(tab.locator(".file")).to_contain_text(["mine.run", "mine.qrels"])
    expect_own_input(tab)
    expect(answer(tab).locator(".tile b").first).to_have_text("0.6250")


def test_an_opened_query_comes_into_view_on_a_phone(tab, site):
    tab.set_viewport_size({"width": 390, "height": 844})
    visit(tab, f"{site}/ranking?source=run")
    click(tab, "comets")
    expect(tab.locator(".origin")).to_be_in_viewport(ratio=1)


def test_an_item_shows_its_question_and_says_when_it_was_edited(tab, site):
    samples = [
        {**x, "doc": {**x["doc"], "question": "What is <b>2 × 9</b>?"}} for x in gsm8k_samples()
    ]
    visit(tab, f"{site}/benchmark")
    upload(tab, lines(samples), "run.jsonl")
    expect(tab.locator(".cells > button")).to_have_count(5)
    settle(tab)
    tab.locator(".cells > button").first.click()
    banner = tab.locator(".origin")
    expect(banner).to_contain_text(re.compile(r"item 0\b.*your run"))
    expect(banner).not_to_contain_text("edited")
    expect(banner).to_contain_text("What is <b>2 × 9</b>?")
    box(tab, "extraction-output").fill("something else")
    expect(banner).to_contain_text(re.compile(r"edited.*item 0\b.*your run"))


def test_an_item_of_our_sample_is_not_called_the_visitors(tab, site):
    visit(tab, f"{site}/benchmark")
    tab.locator(".cells > button").first.click()
    expect(tab.locator(".origin")).to_contain_text(re.compile(r"item 1\b.*sample"))


def test_runs_and_texts_each_keep_their_own_preset(tab, site):
    runs = "a=id,output,target%0A1,4,4%0A2,5,6&b=id,output,target%0A1,4,4%0A2,6,6"
    visit(tab, f"{site}/difference?source=texts&{runs}")
    click(tab, re.compile("Settings"))
    choose(tab, "difference-preset", "nltk")
    click(tab, "Two runs")
    choose(tab, "difference-preset", "GSM8K strict")
    tab.wait_for_url("**gsm8k-strict*")
    tab.reload()
    click(tab, "Two texts")
    expect(tab.get_by_text("the nltk conventions")).to_be_visible()
    click(tab, "Two runs")
    expect(box(tab, "difference-preset")).to_have_value(re.compile("GSM8K strict"))


def test_a_threshold_for_probabilities_does_not_pass_to_percentages(tab, site):
    visit(tab, f"{site}/thresholds?source=own")
    upload(tab, SCORES)
    expect(answer(tab)).to_contain_text("We read 4 rows")
    box(tab, "thresholds-at").fill("0.38")
    expect(answer(tab).locator(".tile.precision small")).to_have_text("2/3")
    upload(tab, b"label,score\nyes,90\nno,80\nyes,38\nno,20", "other.csv")
    click(tab, "50, half of 100")
    expect(answer(tab).locator(".tile.precision small")).to_have_text("1/2")


def test_a_lessons_threshold_does_not_pass_to_an_upload(tab, site):
    visit(tab, f"{site}/thresholds?lesson=stricter-not-better")
    upload(tab, SCORES)
    expect_own_input(tab)
    expect(box(tab, "thresholds-at")).to_have_value("")


def paste_into_the_grid(tab, text):
    tab.evaluate("text => navigator.clipboard.writeText(text)", text)
    tab.get_by_test_id("stDataFrame").first.click(position={"x": 90, "y": 50})
    settle(tab, quick=True)
    tab.keyboard.press("Control+v")


@pytest.mark.parametrize(
    ("address", "text", "says"),
    [
        ("perplexity?source=sequence", REPLY, "among 7.39 "),  # exp((1 + 3) / 2)
        ("perplexity", REPLY, "among 7.39 "),
        ("perplexity?lesson=fair-die", "a\t0.5\nb\t0.5", "among 2 "),
        ("aspects", "gold\tpredicted\nfood+\tfood+\nbill-\tNone", "1 of the 2"),
    ],
    ids=["a reply", "a reply for one word", "rows", "reviews"],
)
def test_a_whole_input_pasted_into_a_grid_replaces_the_sample(address, text, says, tab, site):
    visit(tab, f"{site}/{address}")
    paste_into_the_grid(tab, text)
    expect(answer(tab)).to_contain_text(says)
    expect_own_input(tab)


def test_one_cell_can_still_be_pasted_into_a_grid(tab, site):
    visit(tab, f"{site}/perplexity?lesson=fair-die")
    paste_into_the_grid(tab, "eleven")
    labels = tab.locator(".st-key-main-charts .role-axis-label text", has_text=re.compile("[a-z]"))
    expect(labels.filter(has_text="eleven")).to_be_visible()
    from_the_top = sorted(labels.all(), key=lambda label: label.bounding_box()["y"])
    assert [label.text_content() for label in from_the_top] == ["eleven", "two", "nine", "two"]


@pytest.mark.model
def test_both_texts_are_exported_and_the_second_can_complete_the_task(tab, site):
    real_weights()
    visit(tab, f"{site}/perplexity?lesson=order-and-repetition")
    click(tab, "Export")
    for label, *_ in FORMATS.values():
        with tab.expect_download() as download:
            tab.get_by_role("button", name=label).click()
        written = download.value.path().read_text(encoding="utf-8")
        assert "the cat sat on the mat" in written, label
        assert "mat the on sat cat the" in written, label
    click(tab, "Repeat it")
    # On a slow machine, the longer text waits for this button.
    done, waiting = tab.locator(".task.done"), tab.get_by_role("button", name="Work it out")
    expect(done.or_(waiting)).to_be_visible()
    if waiting.count():
        waiting.click()
    expect(done).to_be_visible()
