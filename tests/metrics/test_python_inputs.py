"""Arrays, Series and DataFrames give what plain lists give, and get the checks that files get."""

import random

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.metrics import precision_recall_fscore_support

import metrics
from metrics import InputError
from metrics.benchmarks.leaderboard.inputs import COLUMNS
from metrics.reproduce import reproduce
from tests.contract.examples import WITHOUT_MODEL, each_of
from tests.snippets import promised

AS_A_COLUMN = {
    "frame": lambda cells: pd.DataFrame({"y": cells}),
    "array": lambda cells: pd.DataFrame({"y": cells}).to_numpy(),
    "series": pd.Series,
}


def values(e):
    return {key: result.float_or_none for key, result in e.results.items()}


def has_lists(metric):
    return any(isinstance(value, list) for value in metric.source.example.values())


@each_of(filter(has_lists, WITHOUT_MODEL))
@pytest.mark.parametrize("form", AS_A_COLUMN)
def test_one_column_is_that_column_in_every_function(metric, form):
    example = metric.source.example
    columns = {name: AS_A_COLUMN[form](x) for name, x in example.items() if isinstance(x, list)}
    assert values(metric.score(**{**example, **columns})) == values(metric.score(**example))


def test_the_names_of_columns_are_never_scored():
    frame = pd.DataFrame({"y": [0, 1, 1]})
    assert metrics.classes(frame, 1 - frame)["accuracy"].value == 0
    assert metrics.classes([[0], [1], [1]], [0, 1, 0])["accuracy"].float_or_none == 2 / 3


def test_rows_with_a_named_index_are_paired_by_it():
    actual = pd.Series(list("aab"), pd.Index([7, 8, 9], name="id"))
    assert metrics.classes(actual, actual[::-1])["accuracy"].value == 1
    with pytest.raises(InputError, match="same ids"):
        metrics.classes(actual, actual.rename({9: 10}))


@pytest.mark.parametrize(
    "form", [np.array, np.ndarray.tolist, pd.DataFrame, sparse.csr_matrix, lambda x: x > 0]
)
def test_rows_of_0s_and_1s_are_sets_of_labels(form):
    actual, predicted = np.random.default_rng(1).integers(0, 2, (2, 30, 4))
    e = metrics.aspects(form(actual), form(predicted), wrong_label="fp+fn")
    expected = precision_recall_fscore_support(actual, predicted, average="micro")[:3]
    assert [float(e[f"aspect_{x}"]) for x in ("precision", "recall", "f1")] == pytest.approx(
        expected
    )
    assert metrics.aspects(form(actual), form(1 - actual))["aspect_f1"].value == 0


def test_columns_of_labels_are_paired_by_name():
    frame = pd.DataFrame({"news": [1, 0, 1], "sport": [0, 1, 1]})
    assert metrics.aspects(frame, frame[["sport", "news"]])["aspect_f1"].value == 1


ONE_HOT, SHARES = np.eye(3)[[0, 1, 2, 1]], np.array([[0.7, 0.2, 0.1], [0.1, 0.5, 0.4]] * 2)


@pytest.mark.parametrize(
    ("call", "says"),
    [
        (lambda: metrics.classes(ONE_HOT, ONE_HOT), "one-hot"),
        (lambda: metrics.classes([0, 1, 2, 1], SHARES), "argmax"),
        (lambda: metrics.classes([0, 1, 1], [0.2, 0.7, 0.9]), "Thresholds page"),
        (lambda: metrics.classes([{"a", "b"}, {"a"}], [{"a"}, {"a"}]), "Multi-label page"),
        (lambda: metrics.classes(["B-X", "I-X", "O"], ["B-X", "O", "O"]), "Entities page"),
        (lambda: metrics.classes([1.5, 2.25, 7.1, 4], [1.4, 2.5, 6.9, 4.2]), "regression"),
        (lambda: metrics.classes(["cat", "dog"], [0, 1]), "“1”.*“dog”.*Spell"),
        (lambda: metrics.classes([1, 2, 3] * 3, [0, 1, 2] * 3), "number both sides alike"),
        (lambda: metrics.classes([1, -1] * 3, [1, 0] * 3), "number both sides alike"),
        (lambda: metrics.classes([0, 1], [0, 1], labels=["cat", "dog"]), "does not rename"),
        (lambda: metrics.thresholds([0.9, 0.2, 0.6], [1, 0, 1]), "labels first"),
        (lambda: metrics.thresholds([0, 1, 1, 0], SHARES), "score.*each class"),
        (lambda: metrics.aspects(ONE_HOT, SHARES), "score for each class"),
        (lambda: metrics.aspects(ONE_HOT, [["a"]] * 4), "same form"),
        (lambda: metrics.perplexity(probabilities=SHARES), "vocabulary"),
        (lambda: metrics.perplexity(logprobs=np.log(SHARES)), "vocabulary"),
        (lambda: metrics.leaderboard_average([1, 2]), "dict.*DataFrame"),
    ],
)
def test_data_of_another_kind_is_refused_by_name(call, says):
    with pytest.raises(InputError, match=says):
        call()


@pytest.mark.parametrize("fill", [0, 1])
def test_labels_chooses_the_classes_to_average_as_in_scikit_learn(fill):
    rng = random.Random(4)
    for _ in range(40):
        actual, predicted = ([*range(4), *rng.choices(range(4), k=12)] for _ in range(2))
        labels = rng.sample(range(5), rng.randint(2, 4))
        e = metrics.classes(actual, predicted, labels=labels, zero_division=fill)
        for average in "macro", "weighted", "micro":
            expected = precision_recall_fscore_support(
                actual, predicted, labels=labels, average=average, zero_division=fill
            )
            ours = [float(e[f"{average}_{key}"]) for key in ("precision", "recall", "f1")]
            assert ours == pytest.approx(expected[:3])


def test_chosen_classes_carry_into_the_steps_and_the_code(run_code):
    e = metrics.classes([0, 0, 0, 1, 2], [0, 0, 0, 2, 1], labels=[1, 2])
    assert (e["macro_f1"].value, float(e["accuracy"])) == (0, 0.6)
    assert "only “1” and “2”" in str(e)
    assert values(metrics.classes(**e.inputs)) == values(e)
    assert run_code(reproduce(e).code) == promised(reproduce(e), e)


@pytest.mark.parametrize("margins", [False, True])
@pytest.mark.parametrize("labels", ["abc", [1, 2, 3]])
def test_a_crosstab_is_scored_by_its_names(margins, labels):
    a, b, c = labels
    # No case is predicted b, so the table is not square.
    actual, predicted = pd.Series([a, a, b, c, c], name="y_true"), pd.Series([a, c, a, c, c])
    expected = precision_recall_fscore_support(actual, predicted, average="macro")[:3]
    for table in (
        pd.crosstab(*x, margins=margins) for x in [(actual, predicted), (predicted, actual)]
    ):
        e = metrics.classes(matrix=table, zero_division=0)
        assert [float(e[f"macro_{x}"]) for x in ("precision", "recall", "f1")] == pytest.approx(
            expected
        )


@pytest.mark.parametrize("actual", [[1, 0], [True, False], [1.0, 0.0], np.array([1, 0])])
@pytest.mark.parametrize("positive", [True, 1, 1.0, "1", np.True_])
def test_the_positive_class_may_be_written_in_any_way(actual, positive):
    assert metrics.thresholds(actual, [0.9, 0.1], positive=positive)["roc_auc"].value == 1


def test_logits_are_cut_at_0():
    assert metrics.thresholds([1, 0], [0.2, -0.2])["f1"].value == 1


BOARD = pd.DataFrame(
    [[80, 60, 50, 50, 50, 900, 50, 50, 70], [50] * 5 + [500] + [50] * 3], ["A", "B"], COLUMNS
)


@pytest.mark.parametrize(
    "models",
    [
        BOARD,
        BOARD.T,
        BOARD[list(COLUMNS[::-1])].reset_index(names="Model"),
        BOARD.reset_index(names="model").to_dict("list"),
        BOARD.to_dict("index"),
        {"A": ["80%", 60, "1/2", 50, 50, "90%", 50, 50, 70], "B": BOARD.loc["B"][::-1]},
    ],
)
def test_a_leaderboard_in_any_shape(models):
    assert values(metrics.leaderboard_average(models)) == {"average_1": 60, "average_2": 50}


def test_the_overall_score_of_aspects_needs_reference_scores():
    e = metrics.aspects([["a+"]], [["a+"]])
    assert "reference models" in e["overall"].value.reason
    assert "beats" not in e.summary


def test_special_tokens_are_no_words():
    e = metrics.entities([["[CLS]", "B-X", "O", -100]], [["B-Y", "B-X", "O", "B-Y"]])
    assert (e["f1"].value, e["token_accuracy"].value) == (1, 1)


@pytest.mark.parametrize("between", [",", " ", "|", "; "])
def test_rows_of_0s_and_1s_need_no_brackets(between):
    actual, predicted = (
        [between.join(row) for row in rows] for rows in (["10", "01"], ["01", "10"])
    )
    assert metrics.aspects(actual, predicted)["aspect_f1"].value == 0
