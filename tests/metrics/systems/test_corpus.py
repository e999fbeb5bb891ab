import pytest

import metrics
from metrics.reading.segments import read_aligned, read_segments
from metrics.reading.tables import read_table
from metrics.text.damage import DAMAGES, damaged


def test_an_empty_line_keeps_its_place():
    read = read_aligned("a b\r\n\r\nc d\r\n", [b"a b\nx y\nc d", "\nx\nc"])
    assert read.candidates == ["a b", "", "c d"]
    assert read.references == [["a b"], ["x y", "x"], ["c d", "c"]]


def test_unequal_line_counts_are_both_named():
    with pytest.raises(metrics.InputError, match="have 3 lines, but reference 1 has 2"):
        read_aligned("a\nb\nc", ["a\nb\n"])


@pytest.mark.parametrize(
    "table",
    [
        '{"candidate": "a, b", "references": ["x", "y"]}\n{"candidate": "", "references": ["z"]}',
        'hypothesis,ref1,ref2\n"a, b",x,y\n,z,',
        "candidate\treferences\na, b\t['x', 'y']\n\t['z']",
        '[{"candidate": "a, b", "reference": "x", "reference2": "y"},'
        ' {"candidate": "", "reference": "z", "reference2": null}]',
    ],
)
def test_a_table_of_segments(table):
    read = read_segments(read_table(table))
    assert (read.candidates, read.references) == (["a, b", ""], [["x", "y"], ["z"]])


def test_the_means_say_what_they_leave_out():
    reports = []
    e = metrics.corpus(["a b c d", "a x"] * 200, ["a b c d", "a b"] * 200, progress=reports.append)
    assert (float(e["mean_bleu"]), float(e["mean_rouge1"])) == (1, 0.75)
    assert "Mean BLEU leaves out 200 segments" in e.notes[0]
    assert reports == sorted(reports) != []


def test_compare_points_out_a_disagreement():
    e = metrics.compare(["e d c b a", "a b c x y"], "a b c d e")
    assert e.summary.startswith("The metrics disagree")
    assert "candidate 1 by ROUGE-1" in e.summary


def test_each_damage_costs_something_but_shuffling_fools_rouge_1():
    text = "the night train leaves the old station at nine"
    e = metrics.compare([text, *(damaged(text, how) for how in DAMAGES)], text)
    assert [float(score) < 1 for score in e.detail.scores["rouge1"]] == [
        False,
        False,
        True,
        True,
        True,
    ]
    assert all(float(score) < 1 for score in e.detail.scores["bleu4"][1:])


def test_two_tables_are_not_scored_as_lines():
    assert read_aligned(",prediction\n0,a b", [",reference\n0,a c"])[:2] == (["a b"], [["a c"]])
