"""Several classes: each is scored against the rest, and the scores are averaged three ways."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ... import checks, limits
from ...checks import InputError, Numeric
from ...working.explanation import Explanation
from ...working.f1 import harmonic_mean
from ...working.terms import Step, Symbol, count_undefined_as, given, step, total
from ..labels import in_order, named
from .counts import SCORES, ClassCounts
from .outline import outline
from .story import tell


def classes(
    actual: Iterable[object] | None = None,
    predicted: Iterable[object] | None = None,
    *,
    zero_division: Numeric | None = None,
    matrix: Iterable[Iterable[Numeric]] | None = None,
    labels: Iterable[str] | None = None,
) -> Explanation[ClassCounts]:
    """Score two lists of labels or, instead, a `matrix` whose rows are the actual `labels`.

    >>> classes(["a", "a", "b"], ["a", "b", "b"])["macro_precision"].value
    Fraction(3, 4)
    """
    fill = None
    if zero_division is not None and zero_division != "none":
        fill = checks.whole(zero_division, "zero_division", 0, 1)
    counts = count_labels(actual, predicted) if matrix is None else _check(matrix, labels)
    cases = given("cases", counts.cases)
    results = {"accuracy": step("Accuracy", given("correct", counts.pooled.tp.value) / cases)}
    for key, title in SCORES.items():
        each = [count_undefined_as(getattr(c, key), fill, "zero_division") for c in counts.each]
        results[f"macro_{key}"] = _macro(title, each)
        results[f"weighted_{key}"] = _weighted(title, each, counts.sizes)
        micro = getattr(counts.pooled, key)
        results[f"micro_{key}"] = step(f"Micro {_inside(title)}", micro.formula, micro.symbol)
    results["f1_of_macro"] = step(
        "F1 of the macro means",
        harmonic_mean(results["macro_precision"], results["macro_recall"]),
        Symbol("F1", "of means"),
        undefined="macro precision and macro recall are both 0",
    )
    return Explanation(
        metric="classes",
        title="Precision, recall and F1 over several classes",
        inputs={"matrix": counts.matrix, "labels": counts.labels},
        settings={"zero_division": fill},
        results={**results, **counts.agreement.results},
        headline=("accuracy", "macro_f1", "weighted_f1", "micro_f1"),
        detail=counts,
        tell=tell,
        sketch=outline,
    )


def _inside(title: str) -> str:
    return title if title == "F1" else title.lower()


def _macro(title: str, scores: Sequence[Step]) -> Step:
    mean = total(scores, title) / given("classes", len(scores))
    return step(f"Macro {_inside(title)}", mean, Symbol(title, "macro"))


def _weighted(title: str, scores: Sequence[Step], sizes: Sequence[int]) -> Step:
    # A class with no cases has no weight, so it does no harm if its score is undefined.
    parts = [given("size", size) * score for score, size in zip(scores, sizes, strict=True) if size]
    mean = total(parts, f"size × {title}") / given("cases", sum(sizes))
    return step(f"Weighted {_inside(title)}", mean, Symbol(title, "weighted"))


def count_labels(actual: object, predicted: object) -> ClassCounts:
    truth, guess = checks.listed(actual, "actual"), checks.listed(predicted, "predicted")
    checks.same_length(len(truth), "actual labels", len(guess), "predicted labels")
    names = named(truth, "actual labels") | named(guess, "predicted labels")
    checks.at_most(len(set(names.values())), limits.CLASSES, "The input", "classes")
    labels = in_order(names.values())
    place = {label: i for i, label in enumerate(labels)}
    matrix = [[0] * len(labels) for _ in labels]
    for (a, p), count in Counter(zip(truth, guess, strict=True)).items():
        matrix[place[names[a]]][place[names[p]]] += count
    if len(truth) > limits.ROWS_IN_ORDER:
        return ClassCounts(labels, matrix)
    places = {label: place[name] for label, name in names.items()}
    ours, theirs = (np.fromiter(map(places.get, side), np.int16) for side in (truth, guess))
    return ClassCounts(labels, matrix, (ours, theirs))


def with_rows_of(counts: ClassCounts, e: Explanation[ClassCounts]) -> Explanation[ClassCounts]:
    """For an explanation of the bare matrix, so that `why` knows the order of its cases."""
    return replace(e, detail=replace(e.detail, rows=counts.rows))


def _row(counts: list[Any], row: int) -> list[int]:
    # A matrix can have a million cells, which is too many for the full check.
    if set(map(type, counts)) == {int} and min(counts) >= 0 and max(counts) <= limits.COUNT:
        return counts
    return [checks.whole(n, f"Row {row}, column {column}") for column, n in enumerate(counts, 1)]


def _check(matrix: object, labels: object) -> ClassCounts:
    rows = [
        checks.listed(row, "A row of the matrix", limits.CLASSES, "classes")
        for row in checks.listed(matrix, "The matrix", limits.CLASSES, "classes")
    ]
    names = list(map(str, range(len(rows)) if labels is None else checks.listed(labels, "labels")))
    if any(len(row) != len(rows) for row in rows) or len(names) != len(rows):
        raise InputError("The matrix must be square, with one label for each row.")
    if len(set(names)) < len(names):
        raise InputError("Two classes have the same name.")
    counts = [_row(row, number) for number, row in enumerate(rows, 1)]
    if not any(map(any, counts)):
        raise InputError("Every count is 0, so there is nothing to score.")
    return ClassCounts(names, counts)
