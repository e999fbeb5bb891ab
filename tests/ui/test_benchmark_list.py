import re
from urllib.parse import parse_qsl

import pytest

from tests.support import html_of, run_page
from ui.views.benchmark_list import benchmarks, find

LINKS = [
    pytest.param(link, id=row.name)
    for row in benchmarks()
    for link in [row.link, *row.also.values()]
    if link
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
        (["math", "maths", "mathematics"], ["GSM8K", "MathVista"]),
        (["translation", "translations", "transaltion"], ["FLORES", "WMT14, WMT16"]),
        (["coding", "code PASS", "pass@k", "human eval"], ["HumanEval"]),
        (["helaswag", "swag"], ["HellaSwag"]),
        (["zebra", "code translation", "x" * 50_000], []),
    ],
    ids=lambda words: words[0] if words else "",
)
def test_the_search_forgives(searches, names):
    for search in searches:
        assert [row.name for row in find(search)] == names, search


def test_a_kind_of_task_finds_all_of_its_kind():
    found = {row.name for row in find("multiple-choice")}
    assert {"MMLU", "HellaSwag", "ARC-Easy", "MMMU"} <= found
    assert "GSM8K" not in found


def test_a_row_says_how_much_of_it_is_worked_out():
    judged, partly = (html_of(run_page("leaderboards", search=x)) for x in ("MM-Vet", "LAMBADA"))
    assert re.search('class="way">\\s*<small>[^<]*cannot', judged)
    assert re.search(r'class="own-page"[^>]*>[^<]*\bpart\b', partly)
    assert "not the accuracy" in partly
    assert "MMLU" not in judged + partly
