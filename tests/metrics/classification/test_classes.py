import re

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics as sk

import metrics
from metrics.render import to_html
from metrics.render.formulas import equation
from tests.support import printed_by, snippet

AVERAGES = "macro", "weighted", "micro"


@pytest.mark.parametrize("zero_division", [0, 1])
def test_agrees_with_scikit_learn(zero_division):
    rng = np.random.default_rng(3)
    for _ in range(40):
        size = rng.integers(1, 60)
        # Different ranges leave some classes never predicted, and some never actual.
        actual, predicted = (rng.integers(0, rng.integers(1, 7), size) for _ in range(2))
        e = metrics.classes(actual, pd.Series(predicted), zero_division=zero_division)
        assert float(e["accuracy"]) == pytest.approx(sk.accuracy_score(actual, predicted))
        for average in AVERAGES:
            theirs = sk.precision_recall_fscore_support(
                actual, predicted, average=average, zero_division=zero_division
            )
            ours = [float(e[f"{average}_{key}"]) for key in ("precision", "recall", "f1")]
            assert ours == pytest.approx(theirs[:3])


def test_an_undefined_class_spreads_only_where_it_has_weight():
    e = metrics.classes(["a", "a", "b"], ["a", "c", "a"])  # b is never predicted, c never actual
    undefined = {key for key, result in e.results.items() if not result.defined}
    assert undefined == {"macro_precision", "weighted_precision", "macro_recall", "f1_of_macro"}
    assert "“b” (never predicted)" in e.notes[0]


def test_a_long_table_keeps_its_undefined_rows():
    e = metrics.classes([*range(60), 99], [*range(60), 0])
    assert e.stages[0].evidence[0].rows[-1][0] == "99"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"actual": [1, 2], "predicted": [1]}, "2 actual.* 1 predicted"),
        ({"actual": [], "predicted": []}, "no actual labels"),
        ({"actual": [1, float("nan")], "predicted": [1, 1]}, "first in row 2"),
        ({"actual": [[1, 3], [2]], "predicted": [1, 2]}, "multi-label"),
        ({"matrix": [[1, 2], [3]]}, "square"),
        ({"matrix": [[1, 2], [3, -1]]}, "Row 2, column 2"),
    ],
)
def test_bad_input_is_named(arguments, cause):
    with pytest.raises(metrics.InputError, match=cause):
        metrics.classes(**arguments)


def test_the_snippet_prints_the_same_scores(capsys):
    e = metrics.classes(matrix=[[88, 1, 1], [4, 2, 0], [3, 0, 1]])
    printed = printed_by(snippet(e), capsys)
    assert [float(line[3]) for line in printed[1:]] == pytest.approx(
        [float(e[f"{a}_f1"]) for a in AVERAGES]
    )


def test_every_class_with_the_lowest_f1_is_named():
    # F1 is 2/3 for bird, 4/6 for cat and 4/5 for dog.
    e = metrics.classes(matrix=[[1, 1, 0], [0, 2, 1], [0, 0, 2]], labels=["bird", "cat", "dog"])
    assert re.search(r"“bird”.*“cat”.*0\.6667", e.summary)
    assert "“dog”" not in e.summary


def test_each_of_eight_classes_has_a_labelled_bar_and_an_undefined_one_is_not_0():
    matrix = [[3 * (i == j) + (j == 0) if i < 7 else 0 for j in range(8)] for i in range(8)]
    bars = (
        metrics.classes(matrix=matrix, labels=list("abcdefgh")).outline.picture[0].datasets["bars"]
    )
    assert [bar["label"].split()[0] for bar in bars] == [*"abcdefgh", "Macro", "Weighted", "Micro"]
    # Class a has TP 4 and FP 6, and each of the next six has TP 3 and FN 1.
    assert [bar["value"] for bar in bars[:9]] == [8 / 14, *[6 / 7] * 6, None, None]
    assert bars[7]["text"] == "undefined"


@pytest.mark.parametrize("label", ["a\x00\x1b\ufffeb", "a😀" * 40, "😀" * 40])
def test_any_class_name_can_be_drawn_in_an_export(label):
    assert "<svg" in to_html(metrics.classes(matrix=[[1, 2], [3, 4]], labels=[label, "b"]))


def test_an_average_is_written_in_decimals_like_the_table_beside_it():
    e = metrics.classes(matrix=[[88, 1, 1], [4, 2, 0], [3, 0, 1]])
    assert "(0.9514 + 0.4444 + 0.3333)" in equation(e["macro_f1"])
    assert "6 × 0.4444" in equation(e["weighted_f1"])
