"""The charts of the text metrics hold the numbers that hand arithmetic gives."""

import math

import pytest

import metrics
from metrics.core.evidence import Chart
from metrics.overlap.compare import GROUPS, outline
from metrics.render.charts import to_svg


def chart_of(drawn):
    pieces = [*drawn.picture, *drawn.stages[-1].evidence]
    [chart] = [piece for piece in pieces if isinstance(piece, Chart)]
    assert "<svg" in to_svg(chart)
    return chart


def column(chart, dataset, field):
    return [row[field] for row in chart.datasets[dataset]]


def test_bleus_bars_and_tiles_multiply_to_its_score():
    e = metrics.bleu("a b c d x", "a b c d e f")
    precisions = [4 / 5, 3 / 4, 2 / 3, 1 / 2]
    mean, penalty = math.prod(precisions) ** 0.25, math.exp(1 - 6 / 5)
    bars = column(chart_of(e.outline), "bars", "value")
    assert bars == pytest.approx([*precisions, mean, penalty, mean * penalty])
    tiles = [float(tile.result) for tile in e.outline.tiles]
    assert tiles == pytest.approx([mean * penalty, mean, penalty])


def test_an_undefined_precision_has_a_label_and_no_bar():
    row = chart_of(metrics.bleu("a b c", "a b c").outline).datasets["bars"][3]
    assert (row["value"], row["text"]) == (None, "undefined")


@pytest.mark.parametrize("variant", ["1", "L", "Lsum"])
def test_cutting_lowers_recall_and_padding_lowers_precision(variant):
    chart = chart_of(metrics.rouge("A, x\nb c.", "a b c d e", variant=variant).outline)
    points = {row["length"]: (row["precision"], row["recall"]) for row in chart.datasets["paths"]}
    matches = {1: 1, 2: 1, 3: 2, 4: 3, 5: 3, 6: 3, 7: 3, 8: 3}
    assert points == {n: (found / n, found / 5) for n, found in matches.items()}


def test_a_long_text_gets_only_its_own_point():
    chart = chart_of(metrics.rouge("a b " * 400, "a c " * 400).outline)
    assert (column(chart, "point", "recall"), chart.datasets["paths"]) == ([0.5], [])


def test_a_comparison_shows_four_metrics_and_its_groups_hold_all_ten():
    e = metrics.compare(["a b c x", "d c b a"], "a b c d")
    chart = chart_of(e.outline)
    assert column(chart, "bars", "label")[::2] == ["BLEU-4", "ROUGE-1", "ROUGE-L", "chrF"]
    assert column(chart, "bars", "text")[2:4] == ["A: 0.7500", "B: 1.0000 (best)"]
    groups = GROUPS.keys() - {"meaning"}  # That group needs BERTScore's model.
    labels = {x for group in groups for x in column(chart_of(outline(e, group)), "bars", "label")}
    assert len(labels) == 10


def test_a_small_test_set_has_labelled_rows_and_a_large_one_a_histogram():
    small = chart_of(metrics.corpus(["a b", "c x"], ["a b", "c d"], max_order=1).outline)
    assert column(small, "bars", "label") == ["1. a b", "2. c x"]
    assert column(small, "bars", "value") == [1, 0.5]
    large = chart_of(metrics.corpus(["a b", "c x"] * 6, ["a b", "c d"] * 6, max_order=1).outline)
    assert {row["low"]: row["count"] for row in large.datasets["bins"] if row["count"]} == {
        0.5: 6,
        0.95: 6,
    }
    assert column(large, "marks", "value") == [0.75, 0.75]
