import random
from fractions import Fraction

import numpy as np
import pytest
from sklearn import metrics as sk

import metrics
from metrics.render.formulas import equation
from tests.support import printed_by, snippet

MEDICAL = {"tp": 40, "fp": 5, "fn": 10, "tn": 45}


def test_the_medical_test():
    e = metrics.counts(**MEDICAL)
    assert [e[key].value for key in e.headline] == [
        Fraction(17, 20),
        Fraction(8, 9),
        Fraction(4, 5),
        Fraction(16, 19),
    ]


def test_f1_is_zero_where_precision_is_undefined():
    e = metrics.counts(tp=0, fp=0, fn=10, tn=990)
    assert (e["precision"].defined, e["mcc"].defined, e["f1"].value) == (False, False, 0)
    assert e["baseline"].value == e["accuracy"].value == Fraction(99, 100)


def test_agrees_with_scikit_learn():
    rng = random.Random(1)
    for _ in range(40):
        tp, fn, fp, tn = cases = [rng.randint(1, 60) for _ in range(4)]
        beta = rng.choice([0.5, 1, 2])
        e = metrics.counts(tp=tp, fp=fp, fn=fn, tn=tn, beta=beta)
        labels = np.repeat([1, 1, 0, 0], cases), np.repeat([1, 0, 1, 0], cases)
        expected = {
            "accuracy": sk.accuracy_score(*labels),
            "precision": sk.precision_score(*labels),
            "recall": sk.recall_score(*labels),
            "f1": sk.f1_score(*labels),
            "fbeta": sk.fbeta_score(*labels, beta=beta),
            "specificity": sk.recall_score(*labels, pos_label=0),
            "balanced_accuracy": sk.balanced_accuracy_score(*labels),
            "mcc": sk.matthews_corrcoef(*labels),
        }
        assert {key: float(e[key]) for key in expected} == pytest.approx(expected)


def test_numpy_integers_do_not_overflow():
    tp, fp = np.int64(9 * 10**11), np.int64(10**11)
    assert metrics.counts(tp=tp, fp=fp, fn=fp, tn=tp)["mcc"].value == Fraction(4, 5)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (-1, "negative"),
        (2.5, "whole number"),
        ("1.000", "no point"),
        ("forty", "must be a number"),
        ("", "empty"),
        (10**12 + 1, "limit of 1,000,000,000,000"),
        ("9" * 5000, "limit"),
        (float("nan"), "must be a number"),
        (True, "must be a number"),
    ],
)
def test_a_bad_count_is_named(typed, cause):
    with pytest.raises(metrics.InputError, match=f"FP.*{cause}"):
        metrics.counts(**{**MEDICAL, "fp": typed})


def test_thousands_separators_are_read():
    assert metrics.counts(**{**MEDICAL, "tp": "1,000"}).inputs["tp"] == 1000


def test_the_snippet_prints_the_same_scores(capsys):
    printed = printed_by(snippet(metrics.counts(**MEDICAL)), capsys)
    assert [float(score) for _, score in printed] == pytest.approx([0.85, 8 / 9, 0.8, 16 / 19])


def test_one_of_a_kind_is_singular():
    e = metrics.counts(tp=1, fp=1, fn=1, tn=2)
    corners = e.outline.picture[0].data.corners
    assert [corner.meaning for corner in corners] == [
        "true positive",
        "false negative",
        "false positive",
        "true negatives",
    ]
    assert "1 is predicted positive" in e.stage("fpr").says


def test_f1_is_written_from_precision_and_recall_and_then_from_the_counts():
    textbook, from_counts = map(equation, metrics.counts(**MEDICAL).stage("f1").steps)
    assert "2 × Precision × Recall" in textbook
    assert "80/95" in from_counts


@pytest.mark.parametrize(("fp", "fn", "f1"), [(3, 2, 0), (0, 2, 0), (3, 0, 0), (0, 0, None)])
def test_without_true_positives_f1_comes_from_the_counts(fp, fn, f1):
    e = metrics.counts(tp=0, fp=fp, fn=fn, tn=5)
    assert [step.float_or_none for step in e.stage("f1").steps] == [None, f1]
    assert e["f1"].float_or_none == f1


def test_the_plane_has_the_models_point_unless_it_is_undefined():
    def point(**cells):
        return metrics.counts(**cells).outline.picture[1].datasets["point"]

    assert point(**MEDICAL) == [{"precision": 40 / 45, "recall": 40 / 50, "f1": 80 / 95}]
    assert point(tp=0, fp=0, fn=10, tn=990) == []
