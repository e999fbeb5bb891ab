import re
from html import unescape
from urllib.parse import parse_qsl

import pytest

from metrics.benchmarks.leaderboard.inputs import BENCHMARKS
from tests.support import html_of, run_page
from ui.views.benchmark_list import benchmarks, find

LINKS = [
    pytest.param(link, id=row.name)
    for row in benchmarks()
    for link in [row.link, *row.also.values()]
    if row.name not in BENCHMARKS or link != row.link
]


@pytest.mark.parametrize("link", LINKS)
def test_every_row_opens_its_example_without_complaint(link):
    page, _, query = link.partition("?")
    html = html_of(run_page(page, **dict(parse_qsl(query))))
    assert 'class="answer"' in html
    assert not re.findall(r'class="problem"|This page has no|The link sets', html)


@pytest.mark.parametrize(
    ("searches", "names"),
    [
        (["summarization", "summaries", "sumarisation"], ["XSum"]),
        (["gsm-8k", "GSM 8K", "gsm8k benchmark", "gms8k"], ["GSM8K"]),
        (["math", "maths", "mathematics"], ["GSM8K", "AIME", "MATH", "MathVista"]),
        (["translation", "translations", "transaltion"], ["FLORES", "WMT14, WMT16"]),
        (["coding", "code PASS"], ["HumanEval", "SWE-bench"]),
        (["pass@k", "human eval"], ["HumanEval"]),
        (["arena", "LMArena"], ["Chatbot Arena"]),
        (["helaswag", "swag"], ["HellaSwag"]),
        (["zebra", "SimpleQA", "BBH", "MuSR", "code translation", "x" * 50_000], []),
    ],
    ids=lambda words: words[0] if words else "",
)
def test_the_search_forgives(searches, names):
    for search in searches:
        assert [row.name for row in find(search).rows] == names, search


def test_a_kind_of_task_finds_all_of_its_kind():
    found = {row.name for row in find("multiple-choice").rows}
    assert {"MMLU", "HellaSwag", "ARC-Easy", "MMMU"} <= found
    assert "GSM8K" not in found


def test_a_row_says_how_much_of_it_is_worked_out():
    judged, partly = (html_of(run_page("leaderboards", search=x)) for x in ("MM-Vet", "LAMBADA"))
    assert "Work it out" in judged
    assert 'href="judge"' in judged
    assert re.search(r'class="own-page"[^>]*>[^<]*\bpart\b', partly)
    assert "not the accuracy" in partly
    assert "MMLU" not in judged + partly


@pytest.mark.parametrize(
    ("search", "says"), [("SimpleQA", "None of the"), ("GSM1K", "Nothing matches that exactly")]
)
def test_the_search_says_when_it_has_no_match(search, says):
    assert says in html_of(run_page("leaderboards", search=search))


def follow(html, label):
    link = re.search(rf'href="([^"]*)">{label}</a>', html)[1]
    page, _, query = unescape(link).partition("?")
    html = html_of(run_page(page, **dict(parse_qsl(query))))
    assert not re.findall(r'class="problem"|This page has no|The link sets|Warning', html)
    return html


# Each small run's score out of 100, counted by hand.
SCORES = dict(zip(BENCHMARKS, [75, 60, 50, 60, 80, 80, 66.7, 60], strict=True))


@pytest.mark.parametrize("name", BENCHMARKS)
def test_a_benchmark_leads_from_the_leaderboard_to_an_item_a_run_and_back(name):
    assert not next(row.part for row in benchmarks() if row.name == name)
    item = follow(html_of(run_page("leaderboards", tool="average")), name)
    run = follow(item, "2. A small run")
    leading = re.search(r">(\d\.\d{4})<", run.partition('class="answer"')[2])[1]
    assert round(100 * float(leading), 1) == SCORES[name]
    average = follow(run, "3. Its place in the average")
    assert f"Wren has {SCORES[name]} out of 100 on {name}" in average
    assert "Fictional Wren" in item
    assert "Fictional Hare" in average
    assert "Mean over subjects" not in run


def test_typing_another_lessons_size_keeps_the_lesson():
    app = run_page("leaderboards", tool="average")
    html = html_of(app.text_input("leaderboards-sizes").input("1000").run())
    assert "Can it still have the best average?" in html
    assert "did not change Fictional Fox’s average" in html
