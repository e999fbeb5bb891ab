"""The scored cases, and the areas under their curves: average precision and ROC AUC.

Nothing here depends on the chosen threshold.
"""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ... import checks
from ...core.terms import Step, Symbol, Term, given, step, total
from ...questions import Question, one_of
from ...reading.cases import Scored
from ...reading.cells import Labels
from ..labels import choose_positive, in_order, says_no
from .chart_data import ChartData, chart_data
from .curve import Curve, Floats, curve_of

# Up to this many steps of the PR curve are kept as exact terms. More are summed as floats.
MOST_TRACED = 60
_WHICH_IS_POSITIVE = "Which class is positive, the one that a high score points to?"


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
    actual, scores, _ = cases
    names = in_order(actual.names)
    chosen = choose_positive(names, _WHICH_IS_POSITIVE, positive)
    is_positive = np.array([name == chosen for name in actual.names])[actual.codes]
    others = [name for name in names if name != chosen]
    # With labels such as 1 and 2, libraries differ on whether 1 is positive. So ask the user if the
    # chosen class has the lower mean score.
    is_in_doubt = positive is None and len(names) == 2 and not says_no(others[0])
    is_in_doubt = is_in_doubt and checks.parse_number(others[0]) is not None
    if is_in_doubt and scores[is_positive].mean() < scores[~is_positive].mean():
        raise Question(_WHICH_IS_POSITIVE, one_of("positive", names))
    negative = others[0] if len(others) == 1 else f"not {chosen}"
    return ScoredCases(actual, scores, is_positive, chosen, negative)
