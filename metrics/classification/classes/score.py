"""Multiclass scores: each class is scored against the rest, and those are averaged three ways."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from ... import checks, limits
from ...checks import InputError, Numeric, quoted
from ...core.explanation import Explanation
from ...core.terms import Symbol, count_undefined_as, given, in_decimals, step
from ...formulas.f1 import harmonic_mean
from ...reading.cases import Labelled, labelled_cases
from ...reading.cells import label_name
from ...reading.matrices import frame_matrix
from ...reading.sizes import collector_paused
from ..averages import SCORES, macro_average, micro_average, weighted_average
from ..labels import class_called, in_order
from .explain import make_story, outline
from .formula import ClassCounts

_NO_CASES = "the classes that are averaged have no cases to divide by"


@checks.names_our_keywords("Write actual= for y_true and predicted= for y_pred.")
@collector_paused()
def classes(
    actual: Iterable[object] | None = None,
    predicted: Iterable[object] | None = None,
    *,
    zero_division: Numeric | None = None,
    matrix: Iterable[Iterable[Numeric]] | None = None,
    labels: Iterable[object] | None = None,
    average_over: Iterable[object] | None = None,
    merge: bool | None = None,
    missing: str | None = None,
    as_classes: bool = False,
) -> Explanation[ClassCounts]:
    """Score two lists of labels or, instead, a `matrix` whose rows are the actual classes.

    With a matrix, `labels` names its classes. With two lists it means the same as `average_over`,
    as in scikit-learn: the classes that the averages include. `merge`, `missing` and `as_classes`
    answer the questions that ambiguous labels can raise.

    >>> classes(["a", "a", "b"], ["a", "b", "b"])["macro_precision"].value
    Fraction(3, 4)
    """
    fill = None
    if zero_division is not None and zero_division != "none":
        fill = checks.whole(zero_division, "zero_division", 0, 1)
    notes: list[str] = []
    if matrix is None and predicted is None:
        raise InputError(
            "Give the actual and the predicted labels as two arguments, such as two columns of a "
            "DataFrame, or a confusion matrix as matrix=."
        )
    if matrix is None:
        read = labelled_cases(actual, predicted, None, merge, missing, as_classes)
        counts, notes = count_labels(read), read.notes
        average_over = labels if average_over is None else average_over
    elif actual is None and predicted is None:
        counts = _checked_matrix(matrix, labels)
    else:
        raise InputError("Give either two lists of labels or a matrix, not both.")
    inputs: dict[str, object] = {}
    if average_over is not None:
        counts = _averaged_over(counts, average_over)
        inputs["average_over"] = [c.of for c in counts.averaged]
    cases = given("cases", counts.cases)
    results = {"accuracy": step("Accuracy", given("correct", counts.correct) / cases)}
    for key, title in SCORES.items():
        each = [count_undefined_as(getattr(c, key), fill, "zero_division") for c in counts.averaged]
        results[f"macro_{key}"] = macro_average(title, each, "classes")
        results[f"weighted_{key}"] = weighted_average(
            title, each, counts.averaged_sizes, "cases", _NO_CASES
        )
        micro = micro_average(key, counts.pooled, _NO_CASES)
        results[f"micro_{key}"] = count_undefined_as(micro, fill, "zero_division")
    f1_of_macro = step(
        "F1 of macro precision and recall",
        harmonic_mean(results["macro_precision"], results["macro_recall"]),
        Symbol("F1", "of means"),
        undefined="macro precision and macro recall are both 0",
    )
    results["f1_of_macro"] = in_decimals(f1_of_macro)
    return Explanation(
        metric="classes",
        title="Precision, recall and F1 over several classes",
        inputs={"matrix": counts.matrix, "labels": counts.labels, **inputs},
        settings={"zero_division": fill},
        results={**results, **counts.agreement.results},
        headline=("accuracy", "macro_f1", "weighted_f1", "micro_f1"),
        detail=counts,
        make_story=make_story,
        input_notes=notes,
        make_outline=outline,
    )


def count_labels(cases: Labelled) -> ClassCounts:
    names = {*cases.actual.names, *cases.predicted.names}
    checks.at_most(len(names), limits.CLASSES, "The input", "classes")
    labels = in_order(names)
    size, places = len(labels), {label: place for place, label in enumerate(labels)}
    actual, predicted = (
        np.array([places[name] for name in side.names], np.int16)[side.codes] for side in cases[:2]
    )
    cells = np.bincount(actual.astype(np.int32) * size + predicted, minlength=size**2)
    rows = (actual, predicted) if len(actual) <= limits.ROWS_IN_ORDER else None
    return ClassCounts(labels, cells.reshape(size, size).tolist(), rows)


def _averaged_over(counts: ClassCounts, labels: Iterable[object]) -> ClassCounts:
    """Return the counts with their averages restricted to these labels.

    As in scikit-learn, a label that no case has becomes a class whose counts are 0.
    """
    listed = checks.listed(labels, "labels", limits.CLASSES, "classes")
    names = [class_called(label, counts.labels) or label_name(label) for label in listed]
    if len(set(names)) < len(names):
        raise InputError("labels names a class twice.")
    if set(names).isdisjoint(counts.labels):
        raise InputError(
            f"labels names none of the classes in the data, such as {quoted(counts.labels[0])}. "
            "It chooses the classes to average over, and does not rename them."
        )
    every = list(dict.fromkeys([*counts.labels, *names]))
    zeros = [0] * (len(every) - len(counts.labels))
    matrix = [row + zeros for row in counts.matrix] + [[0] * len(every) for _ in zeros]
    return ClassCounts(every, matrix, counts.rows, frozenset(names))


def with_rows_of(counts: ClassCounts, e: Explanation[ClassCounts]) -> Explanation[ClassCounts]:
    """Return `e` with the per-case labels of `counts` attached.

    An explanation that was made from a matrix alone lacks the order of the cases, which `why`
    needs.
    """
    return replace(e, detail=replace(e.detail, rows=counts.rows))


def _checked_row(counts: list[Any], row: int) -> list[int]:
    # A matrix can have a million cells, which is too many for the full check.
    if set(map(type, counts)) == {int} and min(counts) >= 0 and max(counts) <= limits.COUNT:
        return counts
    return [checks.whole(n, f"Row {row}, column {column}") for column, n in enumerate(counts, 1)]


def _checked_matrix(matrix: object, labels: object) -> ClassCounts:
    if hasattr(matrix, "columns") and hasattr(matrix, "index"):
        named = frame_matrix(matrix)
        asked = [] if labels is None else checks.listed(labels, "labels")
        # Labels that only put a frame's own classes in another order must not rename them.
        is_same = {class_called(label, named.labels) for label in asked} == set(named.labels)
        matrix, labels = named.rows, labels if asked and not is_same else named.labels
    rows = [
        checks.listed(row, "A row of the matrix", limits.CLASSES, "classes")
        for row in checks.listed(matrix, "The matrix", limits.CLASSES, "classes")
    ]
    names = list(
        map(label_name, range(len(rows)) if labels is None else checks.listed(labels, "labels"))
    )
    if any(len(row) != len(rows) for row in rows) or len(names) != len(rows):
        raise InputError("The matrix must be square, with one label for each row.")
    if len(set(names)) < len(names):
        raise InputError("Two classes have the same name.")
    counts = [_checked_row(row, number) for number, row in enumerate(rows, 1)]
    if not any(map(any, counts)):
        raise InputError("Every count is 0, so there is nothing to score.")
    return ClassCounts(names, counts)
