"""The areas as Keras's AUC metric estimates them, from 200 evenly spaced thresholds."""

import numpy as np

from ...working.explanation import Explanation
from ...working.slips import FormulaSlip
from ...working.terms import Term, given
from .curve import Curve, trace
from .story import AtThreshold

_THRESHOLDS = 200


def _binned(e: Explanation[AtThreshold]) -> Curve:
    """Return the curve of the scores' bins. Keras needs probabilities, so logits get a sigmoid."""
    scores = e.detail.ranking.scores
    if scores.min() < 0 or scores.max() > 1:
        scores = (1 + np.tanh(scores / 2)) / 2
    bins = np.ceil(scores.astype(np.float32) * np.float32(_THRESHOLDS - 1))
    return trace(e.detail.ranking.is_positive, np.maximum(bins, 1).astype(np.float64))


def _roc_area(e: Explanation[AtThreshold], _: str) -> Term:
    curve = _binned(e)
    in_order, tied = curve.pairs
    pairs = given("pairs", len(curve.positives) * len(curve.negatives))
    return (given("pairs in order", in_order) + given("pairs in one bin", tied) / 2) / pairs


def _pr_area(e: Explanation[AtThreshold], _: str) -> Term:
    """Integrate the precision, with both counts rising evenly between two thresholds."""
    curve = _binned(e)
    predicted = curve.tp + curve.fp
    added = np.diff(predicted, prepend=0)
    rate, before = curve.gained / added, predicted - added
    # The first bin has the same precision throughout.
    growth = np.log(predicted / np.where(before > 0, before, predicted))
    areas = rate * (curve.gained + (curve.tp - rate * predicted) * growth)
    return given("Σ area of a bin", float(areas.sum())) / given("positives", len(curve.positives))


_EFFECT = "scores that fall between two neighbouring thresholds count as tied"
SLIPS: list[FormulaSlip[AtThreshold]] = [
    FormulaSlip(
        f"Keras’s {name} uses only {_THRESHOLDS} evenly spaced thresholds",
        results,
        area,
        heavy=True,
        effect=_EFFECT,
        in_code=True,
    )
    for name, results, area in [
        ("AUC", ["roc_auc"], _roc_area),
        ('AUC(curve="PR")', ["average_precision", "pr_trapezoid"], _pr_area),
    ]
]
