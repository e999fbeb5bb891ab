import math

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_matrix
from sklearn import metrics as sk

from metrics import InputError, Question, aspects, explain, multilabel, why
from metrics.classification.multilabel.record import MULTILABEL, sweeps
from tests.support import html_of, recorded, run_page

SCORES, AVERAGES = ("precision", "recall", "f1"), ("micro", "macro", "weighted", "samples")
# TP = 4, FP = 2 and FN = 1.
SETS = [["a", "b"], ["c"], [], ["a", "c"]], [["a"], ["b", "c"], ["b"], ["a", "c"]]
ROWS = [[1, 1, 0], [0, 0, 1], [0, 0, 0], [1, 0, 1]], [[1, 0, 0], [0, 1, 1], [0, 1, 0], [1, 0, 1]]


def random_grids(cases, labels, share, seed=0):
    rng = np.random.default_rng(seed)
    actual = (rng.random((cases, labels)) < share).astype(int)
    return actual, actual ^ (rng.random(actual.shape) < 0.2)


def read(*files, **answers):
    inputs = dict(zip(["file", "predictions"], (text.encode() for text in files), strict=False))
    return MULTILABEL.read_and_score(inputs | answers, {})


@pytest.mark.parametrize("case", recorded("multilabel"), ids=lambda case: case["note"])
def test_the_recorded_values(case):
    e = multilabel(case["actual"], case["predicted"], labels=case["labels"], zero_division=0)
    assert {key: float(e[key]) for key in case["expected"]} == pytest.approx(case["expected"])


@pytest.mark.parametrize("fill", [0, 1, math.nan])
@pytest.mark.parametrize(
    "shape", [(3, 4, 0.2), (8, 3, 0.4), (40, 5, 0.1), (41, 2, 0.3), (300, 12, 0.05), (50, 3, 0)]
)
def test_every_average_equals_scikit_learns(shape, fill):
    for actual, predicted in (grids := random_grids(*shape)), grids[::-1]:
        e = multilabel(actual, predicted, zero_division=fill)
        assert e["subset_accuracy"] == pytest.approx(sk.accuracy_score(actual, predicted))
        assert e["hamming_loss"] == pytest.approx(sk.hamming_loss(actual, predicted))
        for average in AVERAGES:
            theirs = sk.precision_recall_fscore_support(
                actual, predicted, average=average, zero_division=fill
            )
            ours = np.array([e[f"{average}_{key}"].float_or_none for key in SCORES], float)
            assert ours == pytest.approx(theirs[:3], nan_ok=True), average


@pytest.mark.parametrize("copies", [1, 20])
def test_undefined_stays_undefined_and_names_its_case(copies):
    e = multilabel(*(side * copies for side in SETS))
    assert e["samples_recall"].value.reason == "case 3 has no actual labels"
    assert e["samples_precision"] == pytest.approx((1 + 1 / 2 + 0 + 1) / 4)
    assert "zero_division" in e.notes[-1]


@pytest.mark.parametrize(
    "sides",
    [
        SETS,
        ROWS,
        [list(map(set, side)) for side in SETS],
        [np.array(side, bool) for side in ROWS],
        [["a|b", "c", "", "a|c"], ["a", "b|c", "b", "c|a"]],
        [pd.Series(["a;b", "c", None, "a;c"]), pd.Series(["a", "b;c", "b", "c;a"])],
        [[[0, 1], [2], [], [0, 2]], [[0], [1, 2], [1], [0, 2]]],
        [pd.DataFrame(side) for side in ROWS],
        [
            pd.DataFrame(ROWS[0], columns=list("abc")),
            pd.DataFrame(ROWS[1], columns=list("abc"))[list("cab")],
        ],
    ],
)
def test_each_form_of_python_input_gives_the_same_grid_and_comes_here(sides):
    for e in multilabel(*sides), explain(*sides):
        assert e.detail.pooled.counts == {"tp": 4, "fn": 1, "fp": 2, "tn": 5}
        assert e["macro_f1"] == pytest.approx(2 / 3)


def test_sparse_matrices():
    assert multilabel(*map(csr_matrix, ROWS))["micro_f1"] == pytest.approx(8 / 11)


@pytest.mark.parametrize(
    "files",
    [
        ["actual,predicted\na|b,a\nc,b|c\n,b\na|c,a|c"],
        ["y_true\ty_pred\n['a' 'b']\t['a']\n['c']\t['b' 'c']\n[]\t['b']\n[a, c]\t{'a', 'c'}"],
        [f"y_true = {ROWS[0]}\ny_pred = {ROWS[1]}"],
        ["gold,pred\n1 1 0,1 0 0\n0 0 1,0 1 1\n0 0 0,0 1 0\n1 0 1,1 0 1"],
        [
            "true_a,true_b,true_c,pred_c,pred_a,pred_b\n"
            "1,1,0,0,1,0\n0,0,1,1,0,1\n0,0,0,0,0,1\n1,0,1,1,1,0"
        ],
        ["a,b,c,a_pred,b_pred,c_pred\n1,1,0,1,0,0\n0,0,1,0,1,1\n0,0,0,0,1,0\n1,0,1,1,0,1"],
        [
            "id,a,b,c\nk1,1,1,0\nk2,0,0,1\nk3,0,0,0\nk4,1,0,1",
            "id,a,b,c\nk4,1,0,1\nk3,0,1,0\nk2,0,1,1\nk1,1,0,0",
        ],
        ["id,labels\nw,a|b\nx,c\ny,\nz,a|c", "id,labels\nz,a|c\ny,b\nx,b|c\nw,a"],
    ],
)
def test_each_form_of_file_gives_the_same_grid_and_comes_here(files):
    for e in read(*files), explain(*(text.encode() for text in files)):
        assert e.detail.pooled.counts == {"tp": 4, "fn": 1, "fp": 2, "tn": 5}


def test_an_unclear_separator_is_asked_about():
    table = "actual,predicted\nhaze rain,haze\nrain,rain"
    with pytest.raises(Question, match="separator='space'"):
        read(table)
    assert read(table, separator="space")["micro_recall"] == pytest.approx(2 / 3)
    assert read(table, separator="none")["micro_recall"] == 0.5
    with pytest.raises(Question, match="separator='bar'"):
        multilabel(["a, b|c"], ["c"])
    assert multilabel(["New York", "Rome"], ["New York"] * 2).detail.grid.labels[0] == "New York"


@pytest.mark.parametrize(
    ("sides", "says"),
    [
        ((ROWS[0], [[0.9, 0.2, 0.1]] * 4), "threshold"),
        ((np.array(ROWS[0]), np.full((4, 3), np.nan)), "hold nothing else"),
        ((ROWS[0], ROWS[1][:3]), "4 actual rows but 3"),
        ((ROWS[0], [row[:2] for row in ROWS[1]]), "3 actual columns but 2"),
        (([[1, 0, 1], [0, 1]], [[1, 0, 1], [0, 1, 1]]), "same length"),
        ((SETS[0], [[0], [1], [2], []]), "same form"),
        (([[], []], [[], []]), "nothing to score"),
        (([], []), "no actual rows"),
        (([["B-PER", "O"]], [["O", "O"]]), "Entities"),
        (([[f"x{n}" for n in range(1_001)]], [[]]), "limit is 1,000"),
        ((csr_matrix((10**6, 51)),) * 2, "limit is 50,000,000"),
    ],
)
def test_bad_input_is_named(sides, says):
    with pytest.raises(InputError, match=says):
        multilabel(*sides)


@pytest.mark.parametrize(
    ("table", "says"),
    [
        ("true_a,true_b,pred_a,pred_b\n1,1,0.8,0.1\n0,1,0.3,0.7", "“pred_a” is “0.8”"),
        ("true_a,true_b,true_c,pred_a,pred_b\n1,1,0,1,0\n0,1,1,0,1", "“true_c” has no partner"),
    ],
)
def test_a_faulty_table_is_named(table, says):
    with pytest.raises(InputError, match=says):
        read(table)


A, P = (np.pad(side, [(0, 0), (0, 1)]) for side in random_grids(70, 5, 0.3, seed=4))
ZERO = {"zero_division": 0}
MACRO = {"average": "macro", **ZERO}
MEANS = sk.precision_score(A, P, **MACRO), sk.recall_score(A, P, **MACRO)
BATCHES = [sk.f1_score(A[i : i + 16], P[i : i + 16], **MACRO) for i in range(0, 70, 16)]


@pytest.mark.parametrize(
    ("result", "number", "says"),
    [
        ("subset_accuracy", (A == P).mean(), "torchmetrics"),
        ("subset_accuracy", sk.jaccard_score(A, P, average="samples", **ZERO), "Jaccard"),
        ("hamming_loss", (A != P).sum(1).mean(), "divided by the cases"),
        ("hamming_loss", sk.hamming_loss(A[:, :5], P[:, :5]), "no case has"),
        ("hamming_loss", sk.hamming_loss(A[A.any(1)], P[A.any(1)]), "no actual label"),
        ("macro_f1", sk.f1_score(A, P, average="macro", zero_division=1), "counted as 1"),
        ("macro_f1", sk.f1_score(A.ravel(), P.ravel(), **MACRO), "flattened"),
        ("macro_f1", 2 * math.prod(MEANS) / sum(MEANS), "harmonic mean of the averaged"),
        ("macro_f1", np.mean(BATCHES), "batches of 16"),
        ("weighted_f1", sk.f1_score(P, A, average="weighted", **ZERO), "swapped"),
    ],
)
def test_why_finds_a_planted_mistake(result, number, says):
    found = why(f"{number:.7f}", multilabel(A, P, **ZERO), result=result)
    assert says in found.causes[0].description


def test_why_reads_a_classification_report():
    report = sk.classification_report(A, P, digits=4, **ZERO)
    assert why(report, multilabel(A, P, **ZERO)).kind == "right"


@pytest.mark.parametrize("number", ["0.67", "0.667", "0.6667", "0.6666666666666666"])
def test_why_on_aspects_names_scikit_learns_rule_and_no_batches(number):
    case = recorded("multilabel")[0]
    found = why(number, aspects(case["actual"], case["predicted"]), result="aspect_f1")
    assert "Multi-label page" in found.causes[0].description
    assert "batches" not in str(found)


def test_the_sweeps_add_true_negatives_and_correct_errors():
    unused, errors = sweeps(multilabel(*ROWS))
    assert multilabel(**unused.arguments(2))["hamming_loss"] == 3 / 20
    assert multilabel(**errors.arguments(1))["hamming_loss"] == 1 / 12


def test_the_page_takes_a_column_for_each_label():
    table = "true_a,true_b,pred_a,pred_b\n1,0,1,0\n1,0,0,0"
    assert "4 cells, 75% are correct" in html_of(
        run_page("multilabel", source="paste", table=table)
    )


@pytest.mark.parametrize(("usual", "other"), [("spam", "Spam "), ("café", "cafe\u0301.")])
def test_look_alike_labels_are_merged_with_a_note(usual, other):
    e = multilabel([[usual, "A"], [usual]], [[other, "a"], [usual]])
    assert e.inputs["labels"] == ["A", "a", usual]
    # The merged label has two true positives. “A” is missed, and “a” is a false positive.
    assert float(e["micro_f1"]) == pytest.approx(4 / 6)
    assert f"Merged look-alike labels: “{usual}” = “{other}”." in e.notes
