"""A solution and a submission, and a search run whose table holds its own judgments."""

import pytest

from metrics import InputError
from metrics.reading.searches import read_searches
from metrics.registry import RECORDS
from tests.support import html_of, run_page

SOLUTION = "id,Survived,Usage\n7,cat,Public\n8,dog,Private\n9,dog,Public"


def read(first, second, metric="classes"):
    inputs, _ = RECORDS[metric].source.read(first.encode(), second.encode())
    return [list(column) for column in list(inputs.values())[:2]]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (SOLUTION, "id,Survived\n9,dog\n7,dog\n8,cat"),
        (SOLUTION, "Survived;ID\ndog;9.0\ndog;7.0\ncat;8.0"),
        (
            "file,label\na.png,cat\nb.png,dog\nc.png,dog",
            "file,guess\nc.png,dog\nb.png,cat\na.png,dog",
        ),
        ("id,prediction\n7,dog\n8,cat\n9,dog", "id,y_true\n9,dog\n8,dog\n7,cat"),
        ("cat\ndog\ndog", "dog\ncat\ndog"),
        ("y_true\ncat\ndog\ndog", "y_pred\ndog\ncat\ndog"),
    ],
)
def test_two_files_are_paired_by_id_or_else_in_order(first, second):
    assert read(first, second) == [["cat", "dog", "dog"], ["dog", "cat", "dog"]]


def test_scores_may_be_in_a_file_of_their_own():
    cases = read("id,y\n1,0\n2,1\n3,1", "id,y\n3,0.9\n2,0.8\n1,0.1", "thresholds")
    assert cases == [["0", "1", "1"], [0.1, 0.8, 0.9]]


@pytest.mark.parametrize(
    ("second", "says"),
    [
        ("id,Survived\n9,dog\n7,dog", "“8”.*first.*missing.*second"),
        ("id,Survived\n9,dog\n7,dog\n8,cat\n8,dog", "“8”.*repeated.*second"),
        ("dog\ncat", r"3 rows.*first\D*2\b"),
    ],
)
def test_files_about_different_cases_are_refused(second, says):
    with pytest.raises(InputError, match=says):
        read(SOLUTION, second)


def test_the_page_takes_a_second_file():
    predictions = "id,Survived\n9,dog\n7,cat\n8,cat"
    html = html_of(run_page("classes", source="labels", table=SOLUTION, predictions=predictions))
    assert "2 of 3" in html


SEARCHES = [
    "query,retrieved,relevant_ids\nq,\"['a', 'b']\",['b']",
    '{"question": "q", "retrieved_doc_ids": ["a", "b"], "gold_ids": ["b"]}',
    "qid\texpected\tranked\nq\tb\ta b",
]


@pytest.mark.parametrize("table", SEARCHES)
def test_a_table_of_retrieved_and_expected_ids(table):
    assert read_searches(table)[0] == {"run": {"q": {"a": -1, "b": -2}}, "qrels": {"q": {"b": 1}}}
    assert "Over 1 query" in html_of(run_page("ranking", source="run", run=table))
