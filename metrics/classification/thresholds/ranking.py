"""Scored cases, and the areas under their curves. None of this depends on a threshold."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ... import checks, limits
from ...checks import InputError, quoted
from ...working.terms import Step, Symbol, Term, given, step, total
from ..labels import choose_positive, in_order, named
from .curve import Curve, Floats, trace
from .paths import Paths, paths
from .spread import Spread, spread

# Up to this many steps are traced as exact fractions; more are summed as floats, in one go.
MOST_TRACED = 60


@dataclass(frozen=True, eq=False)
class Ranking:
    actual: Collection[object]
    scores: Floats
    is_positive: NDArray[np.bool_]
    positive: str
    negative: str
    notes: list[str]

    @cached_property
    def curve(self) -> Curve:
        return trace(self.is_positive, self.scores)

    @cached_property
    def spread(self) -> Spread:
        return spread(self.curve)

    @cached_property
    def paths(self) -> Paths:
        return paths(self.curve)

    def _area(self, title: str, symbol: Symbol, trapezoid: bool) -> Step:
        curve = self.curve
        each = "gained × mean precision" if trapezoid else "gained × precision"
        area: Term
        if np.count_nonzero(curve.gained) <= MOST_TRACED:
            rises = np.flatnonzero(curve.gained)
            heights = [self._height(int(i), trapezoid) for i in rises]
            gains = [given("gained", int(gain)) for gain in curve.gained[rises]]
            area = total(
                [g * given("height", h) for g, h in zip(gains, heights, strict=True)], each
            )
        else:
            before = np.concatenate([[1], curve.precision[:-1]]) if trapezoid else curve.precision
            area = given(f"Σ {each}", float(curve.gained @ (curve.precision + before)) / 2)
        formula = area / given("positives", len(curve.positives))
        return step(title, formula, symbol, undefined="there is no positive case")

    def _height(self, i: int, trapezoid: bool) -> Fraction:
        def precision(at: int) -> Fraction:
            tp, fp = int(self.curve.tp[at]), int(self.curve.fp[at])
            return Fraction(tp, tp + fp) if at >= 0 else Fraction(1)

        return (precision(i) + precision(i - 1)) / 2 if trapezoid else precision(i)

    @cached_property
    def areas(self) -> dict[str, Step]:
        right, tied = self.curve.pairs
        sizes = (
            given("positives", len(self.curve.positives)),
            given("negatives", len(self.curve.negatives)),
        )
        share = (given("in order", right) + given("tied", tied) / 2) / (sizes[0] * sizes[1])
        return {
            "average_precision": self._area("Average precision", Symbol("AP"), trapezoid=False),
            "pr_trapezoid": self._area("Trapezoid area", Symbol("Trapezoid"), trapezoid=True),
            "roc_auc": step("ROC AUC", share, undefined="it needs a case of each class"),
        }


def _numeric(values: object, name: str) -> NDArray[np.generic] | None:
    """An array or series of numbers as it is; a million need no detour through a list."""
    if getattr(getattr(values, "dtype", None), "kind", "") not in ("b", "i", "u", "f"):
        return None
    array = np.asarray(values)
    checks.at_most(array.size, limits.ROWS, name, "items")
    return array if array.ndim == 1 and array.dtype != object else None


def _scores(values: Iterable[object]) -> Floats:
    array = _numeric(values, "scores")
    given_as: Any = checks.listed(values, "scores") if array is None else array
    try:
        # float32’s 0.7 lies below float64’s; going by its digits keeps it on that threshold.
        narrow = array is not None and array.dtype == np.float32
        scores = np.array(given_as.astype(str) if narrow else given_as, dtype=np.float64)
    except (TypeError, ValueError, OverflowError):
        scores = np.array(
            [float(checks.number(x, f"Score {n:,}")) for n, x in enumerate(given_as, 1)]
        )
    if scores.ndim != 1:
        raise InputError("Give one score for each case, such as predict_proba(X)[:, 1].")
    if len(bad := np.flatnonzero(~(np.abs(scores) <= 1e300))):
        raise InputError(
            f"Score {bad[0] + 1:,} is {quoted(given_as[bad[0]])}, not a finite number."
        )
    return scores


def rank(actual: Iterable[object], scores: Iterable[object], positive: object = None) -> Ranking:
    array, values = _numeric(actual, "actual"), _scores(scores)
    if array is not None and np.isnan(array).any():
        array = None  # The list's check names the row.
    labels = checks.listed(actual, "actual") if array is None else array
    checks.same_length(len(labels), "labels", len(values), "scores")
    names = named(labels if isinstance(labels, list) else np.unique(labels).tolist(), "labels")
    chosen, notes = choose_positive(in_order(names.values()), positive)
    wanted = {label for label, name in names.items() if name == chosen}
    if array is None:
        is_positive = np.fromiter(map(wanted.__contains__, labels), np.bool_, len(labels))
    else:
        # One label needs no lookup table.
        is_positive = np.isin(array, np.array(list(wanted)), kind="sort")
    others = set(names.values()) - {chosen}
    negative = others.pop() if len(others) == 1 else f"not {chosen}"
    return Ranking(labels, values, is_positive, chosen, negative, notes)
