import runpy

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics as sk

import metrics
from metrics.classification.thresholds.curve import (
    best_f1,
    lowest_cost,
    with_precision,
    with_recall,
)
from metrics.classification.thresholds.formula import rank
from metrics.reading.cases import scored_cases
from tests.support import ROOT, printed_by, snippet

LABELS = [1, 0, 1, 1, 0, 1, 0, 0, 0, 0]
SCORES = [0.95, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1]


@pytest.mark.parametrize(("size", "decimals"), [(8, 1), (50, 1), (50, 3), (2000, 3)])
def test_agrees_with_scikit_learn(size, decimals):
    rng = np.random.default_rng(size)
    for _ in range(10):
        actual = np.r_[0, 1, rng.integers(0, 2, size)]
        scores = (rng.normal(size=size + 2) + actual).round(decimals)
        at = rng.choice(scores)
        e = metrics.thresholds(pd.Series(actual), scores, at=at)
        precision, recall, _ = sk.precision_recall_curve(actual, scores)
        counts = sk.confusion_matrix(actual, scores >= at).ravel()
        expected = {
            **dict(zip(("tn", "fp", "fn", "tp"), counts, strict=True)),
            "f1": sk.f1_score(actual, scores >= at),
            "average_precision": sk.average_precision_score(actual, scores),
            "pr_trapezoid": sk.auc(recall, precision),
            "roc_auc": sk.roc_auc_score(actual, scores),
        }
        assert {key: float(e[key]) for key in expected} == pytest.approx(expected)


def test_constant_scores_part_the_step_sum_from_the_trapezoid():
    e = metrics.thresholds([1, 0, 0, 0, 0], [0.3] * 5)
    assert [float(e[k]) for k in ("average_precision", "pr_trapezoid", "roc_auc")] == [
        0.2,
        0.6,
        0.5,
    ]


def test_one_class_only():
    none, all_ = (metrics.thresholds([label] * 2, [0.2, 0.7]) for label in (0, 1))
    assert (none["fp"].value, none["average_precision"].defined) == (1, False)
    assert (all_["average_precision"].value, all_["roc_auc"].defined) == (1, False)


@pytest.mark.parametrize(
    "labels", [(1, -1), (True, False), ("Yes", "no"), (1.0, 0.0), ("1.0", "2.0"), ("Y", "N")]
)
def test_the_positive_class_is_found(labels):
    assert metrics.thresholds(labels, [0.9, 0.1])["roc_auc"].value == 1


def test_a_float32_score_on_the_threshold_is_positive():
    assert metrics.thresholds([1, 0], np.float32([0.7, 0.1]), at=0.7)["tp"].value == 1


def test_the_jumps():
    curve = rank(scored_cases(LABELS, SCORES)).curve
    assert best_f1(curve) == 0.5  # 8/10, against 6/8 at 0.7
    assert with_recall(curve, 0.75) == 0.7
    assert with_precision(curve, "70%") == 0.7
    assert lowest_cost(curve, miss=1, false_alarm=5) == (0.95, 3)
    assert lowest_cost(rank(scored_cases([0, 1], [0.9, 0.1])).curve, 1, 5)[0] > 0.9
    with pytest.raises(metrics.InputError, match=r"the best is 0\.5000"):
        with_precision(rank(scored_cases([0, 1], [0.9, 0.1])).curve, 0.9)


def test_a_million_scores_give_exact_areas_and_a_thin_curve():
    rng = np.random.default_rng(0)
    actual = rng.integers(0, 2, 1_000_000)
    scores = rng.normal(size=len(actual)) + actual
    e = metrics.thresholds(actual, scores)
    assert float(e["roc_auc"]) == pytest.approx(sk.roc_auc_score(actual, scores), abs=1e-12)
    assert float(e["average_precision"]) == pytest.approx(
        sk.average_precision_score(actual, scores), abs=1e-12
    )
    data = e.detail.ranking.chart_data
    assert 100 < len(data.curve) <= 201
    assert data.dot_size is None
    assert len(data.positions) <= 112
    assert sum(bar["count"] for bar in data.cases if bar["y"] > 0) == actual.sum()
    row = next(row for stop, row in data.positions if stop.value == "0.5")
    assert row["TP"] == np.sum((scores >= 0.5) & (actual == 1))


def test_the_curves_have_the_points_that_scikit_learn_gives():
    _, *points = rank(scored_cases(LABELS, SCORES)).chart_data.curve
    precision, recall, _ = sk.precision_recall_curve(LABELS, SCORES)
    fpr, _, _ = sk.roc_curve(LABELS, SCORES, drop_intermediate=False)
    for name, theirs in (
        ("precision", precision[-2::-1]),
        ("recall", recall[-2::-1]),
        ("fpr", fpr[1:]),
    ):
        assert [point[name] for point in points] == pytest.approx(theirs)


def test_crowded_dots_stand_in_columns_near_their_scores():
    scores = np.random.default_rng(2).uniform(size=400)
    data = rank(scored_cases([0, 1] * 200, scores)).chart_data
    assert len({(dot["x"], dot["y"]) for dot in data.cases}) == 400
    assert len({dot["x"] for dot in data.cases}) < len(data.positions)
    assert all(abs(dot["x"] - dot["score"]) <= data.axis.step for dot in data.cases)


@pytest.mark.parametrize(("centre", "width"), [(0.5, 0.15), (600, 80), (-3, 1e-3), (0, 1e12)])
def test_every_stop_of_the_dial_says_what_scikit_learn_counts(centre, width):
    rng = np.random.default_rng(1)
    actual = rng.integers(0, 2, 60)
    scores = centre + width * (rng.normal(size=60) + actual)
    data = rank(scored_cases(actual, scores)).chart_data
    dots_above = [dot["score"] for dot in data.cases if dot["y"] > 0]
    assert dots_above == sorted(scores[actual == 1])
    assert float(data.positions[0].stop.value) <= scores.min()
    assert float(data.positions[-1].stop.value) > scores.max()
    for stop, row in data.positions:
        predicted = scores >= float(stop.value)
        counts = sk.confusion_matrix(actual, predicted).ravel().tolist()
        assert [row[cell] for cell in ("TN", "FP", "FN", "TP")] == counts
        assert row["accuracy"] == pytest.approx(np.mean(actual == predicted))
    assert (stop.texts["precision"], row["precision"]) == ("undefined", None)


@pytest.mark.parametrize(
    "scores", [[0.3, 0.3], [7, 7], [0, 5e-324], [1e15, 1e15 + 1], [-1e150, 1e150]]
)
def test_the_threshold_can_pass_scores_that_are_equal_tiny_or_huge(scores):
    first, *_, last = rank(scored_cases([0, 1], scores)).chart_data.positions
    assert [x.row[cell] for x in (first, last) for cell in ("TP", "FP")] == [1, 1, 0, 0]


def test_the_snippet_prints_the_same_scores(capsys):
    printed = printed_by(snippet(metrics.thresholds(LABELS, SCORES, at=0.7)), capsys)
    assert [float(value) for _, value in printed] == pytest.approx(
        [0.75, 0.75, 0.75, 37 / 48, 5 / 6, 0.8]
    )


def test_the_shipped_data_is_what_its_script_makes():
    script = runpy.run_path(ROOT / "assets/data/make_breast_cancer.py")
    assert script["scored_cases"]() == (ROOT / "assets/data/breast_cancer.csv").read_text()
