"""The counts in a grid of cases by labels: of each column, of each row and of the whole grid."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ...core.evidence import MOST_ROWS
from ...core.terms import (
    Step,
    Symbol,
    Term,
    count_undefined_as,
    given,
    in_decimals,
    instead,
    step,
    total,
)
from ...reading.indicators import LabelGrid
from ..averages import (
    SCORES,
    average_title,
    macro_average,
    micro_average,
    pooled_counts,
    weighted_average,
)
from ..confusion import Confusion, confusion

AVERAGES = ("micro", "macro", "weighted", "samples")
# The value of zero_division that leaves an undefined score out of its average.
LEFT_OUT = "nan"
# The labels that a score divides by. Where there are none, it is undefined.
DIVIDES_BY = {"precision": "predicted", "recall": "actual", "f1": "actual or predicted"}

Fill = int | str | None
Counts = NDArray[np.int64]


def score_fraction(key: str, tp: Counts, fp: Counts, fn: Counts) -> tuple[Counts, Counts]:
    """Return the numerators and the denominators of a score, for many sets of counts at once."""
    if key == "f1":
        return 2 * tp, 2 * tp + fp + fn
    return tp, tp + (fp if key == "precision" else fn)


@dataclass(frozen=True, eq=False)
class GridCounts:
    grid: LabelGrid

    @property
    def cases(self) -> int:
        return len(self.grid.actual)

    def _along(self, axis: int) -> tuple[Counts, Counts, Counts]:
        actual, predicted = self.grid.actual, self.grid.predicted
        tp = (actual & predicted).sum(axis)
        return tp, predicted.sum(axis) - tp, actual.sum(axis) - tp

    @cached_property
    def columns(self) -> list[Confusion]:
        """The confusion matrix of each label."""
        counts = zip(self.grid.labels, *(x.tolist() for x in self._along(0)), strict=True)
        return [
            confusion(tp, fp, fn, self.cases - tp - fp - fn, f"“{label}”", "other", of=label)
            for label, tp, fp, fn in counts
        ]

    @cached_property
    def supports(self) -> list[int]:
        return [c.counts["tp"] + c.counts["fn"] for c in self.columns]

    @cached_property
    def pooled(self) -> Confusion:
        return pooled_counts(self.columns)

    @cached_property
    def by_row(self) -> tuple[Counts, Counts, Counts]:
        """The TP, FP and FN of every case."""
        return self._along(1)

    def row(self, index: int) -> Confusion:
        tp, fp, fn = (int(counts[index]) for counts in self.by_row)
        return confusion(tp, fp, fn, len(self.grid.labels) - tp - fp - fn, of=f"case {index + 1}")

    @cached_property
    def first_rows(self) -> list[Confusion]:
        return [self.row(index) for index in range(min(self.cases, MOST_ROWS))]

    @cached_property
    def is_exact(self) -> NDArray[np.bool_]:
        """Whether each case has all of its labels predicted, and no others."""
        _, fp, fn = self.by_row
        is_exact: NDArray[np.bool_] = fp + fn == 0
        return is_exact

    def undefined_rows(self, key: str) -> list[int]:
        """Return the indices of the cases for which a score is 0/0."""
        rows: list[int] = np.flatnonzero(score_fraction(key, *self.by_row)[1] == 0).tolist()
        return rows


def _case_score(row: Confusion, key: str) -> Step:
    score = getattr(row, key)
    reason = f"{row.of} has no {DIVIDES_BY[key]} labels"
    return step(score.title, score.formula, score.symbol, undefined=reason)


def _filled(score: Step, fill: Fill) -> Step:
    return count_undefined_as(score, fill if isinstance(fill, int) else None, "zero_division")


def _averaged(scores: Sequence[Step], fill: Fill) -> dict[int, Step]:
    """Return the scores that enter an average, by their indices."""
    defined = {i: score for i, score in enumerate(scores) if score.defined}
    if fill == LEFT_OUT and defined:
        return defined
    return {i: _filled(score, fill) for i, score in enumerate(scores)}


def _mean_of_many_rows(counts: GridCounts, key: str, fill: Fill) -> Term:
    """Return the mean of the cases' scores, without building a formula for each case.

    The scores that share a denominator are added up first, so the sum is still exact.
    """
    tops, bottoms = score_fraction(key, *counts.by_row)
    sums = enumerate(np.bincount(bottoms, tops).tolist())
    whole = sum((Fraction(int(top), bottom) for bottom, top in sums if top), Fraction())
    undefined, cases = counts.undefined_rows(key), counts.cases
    if isinstance(fill, int):
        whole += fill * len(undefined)
    elif fill == LEFT_OUT and len(undefined) < cases:
        cases -= len(undefined)
    elif undefined:
        reason = _case_score(counts.row(undefined[0]), key).value
        return given(f"Σ {SCORES[key]}", reason) / given("cases", cases)
    return given(f"Σ {SCORES[key]}", whole) / given("cases", cases)


def _samples_average(counts: GridCounts, key: str, fill: Fill) -> Step:
    title = SCORES[key]
    if counts.cases > MOST_ROWS:
        mean = _mean_of_many_rows(counts, key, fill)
    else:
        each = _averaged([_case_score(row, key) for row in counts.first_rows], fill)
        mean = total(list(each.values()), title) / given("cases", len(each))
    return in_decimals(step(average_title("samples", title), mean, Symbol(title, "samples")))


def averages(counts: GridCounts, key: str, fill: Fill) -> dict[str, Step]:
    """Return the four averages of precision, recall or F1, by their result keys."""
    title = SCORES[key]
    micro = micro_average(key, counts.pooled, f"there are no {DIVIDES_BY[key]} labels")
    each = _averaged([getattr(c, key) for c in counts.columns], fill)
    scores, sizes = list(each.values()), [counts.supports[i] for i in each]
    macro = macro_average(title, scores, "labels")
    weighted = weighted_average(title, scores, sizes, "Σ support", "the supports add up to 0")
    if fill is not None and not any(sizes):
        reason = "where every weight is 0, scikit-learn gives the macro average"
        weighted = instead(weighted, macro, reason)
    found = _filled(micro, fill), macro, weighted, _samples_average(counts, key, fill)
    return {f"{average}_{key}": x for average, x in zip(AVERAGES, found, strict=True)}


def accuracies(counts: GridCounts) -> dict[str, Step]:
    """Return the share of the rows that are correct, and those of the wrong and correct cells."""
    cases, pooled = given("cases", counts.cases), counts.pooled
    exact = given("exact matches", int(counts.is_exact.sum()), "matched")
    cells = cases * given("labels", len(counts.grid.labels))
    return {
        "subset_accuracy": step("Subset accuracy", exact / cases),
        "hamming_loss": step("Hamming loss", (pooled.fp + pooled.fn) / cells),
        "label_accuracy": step("Per-label accuracy", (pooled.tp + pooled.tn) / cells),
    }
