"""The scored cases, and the areas under their curves: average precision and ROC AUC.

Nothing here depends on the chosen threshold.
"""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ...core.terms import Step, Symbol, Term, given, step, total
from ...reading.cases import Scored
from ...reading.cells import Labels
from ..labels import positives_of
from .chart_data import ChartData, chart_data
from .curve import Curve, Floats, curve_of

# Up to this many steps of the PR curve are kept as exact terms. More are summed as floats.
MOST_TRACED = 60


@dataclass(frozen=True, eq=False)
class ScoredCases:
    """The cases with their scores and actual classes, and the curves and areas that they give."""

    actual: Labels
    scores: Floats
    is_positive: NDArray[np.bool_]
    positive: str
    negative: str

    @cached_property
    def curve(self) -> Curve:
        return curve_of(self.is_positive, self.scores)

    @cached_property
    def chart_data(self) -> ChartData:
        return chart_data(self.curve)

    def _pr_area(self, title: str, symbol: Symbol, trapezoid: bool) -> Step:
        curve = self.curve
        each = "mean precision of its step" if trapezoid else "precision at each actual positive"
        area: Term
        if np.count_nonzero(curve.gained) <= MOST_TRACED:
            rises = np.flatnonzero(curve.gained)
            heights = [self._step_height(int(i), trapezoid) for i in rises]
            gains = [given("positives", int(gain)) for gain in curve.gained[rises]]
            area = total(
                [g * given("height", h) for g, h in zip(gains, heights, strict=True)], each
            )
        else:
            before = np.concatenate([[1], curve.precision[:-1]]) if trapezoid else curve.precision
            area = given(f"Σ {each}", float(curve.gained @ (curve.precision + before)) / 2)
        formula = area / given("actual positives", len(curve.positives))
        return step(title, formula, symbol, undefined="there is no actual positive")

    def _step_height(self, i: int, trapezoid: bool) -> Fraction:
        def precision(at: int) -> Fraction:
            tp, fp = int(self.curve.tp[at]), int(self.curve.fp[at])
            return Fraction(tp, tp + fp) if at >= 0 else Fraction(1)

        return (precision(i) + precision(i - 1)) / 2 if trapezoid else precision(i)

    @cached_property
    def areas(self) -> dict[str, Step]:
        right, tied = self.curve.pairs
        sizes = (
            given("actual positives", len(self.curve.positives)),
            given("actual negatives", len(self.curve.negatives)),
        )
        credit = given("correctly ranked pairs", right) + given("tied pairs", tied) / 2
        share = credit / (sizes[0] * sizes[1])
        return {
            "average_precision": self._pr_area("Average precision", Symbol("AP"), trapezoid=False),
            "pr_trapezoid": self._pr_area("Trapezoid area", Symbol("Trapezoid"), trapezoid=True),
            "roc_auc": step("ROC AUC", share, undefined="it needs a case of each class"),
        }


def rank(cases: Scored, positive: object = None) -> ScoredCases:
    """Choose the positive class, and mark the cases that belong to it."""
    return ScoredCases(cases.actual, cases.scores, *positives_of(cases, positive))
