"""The points of the precision–recall (PR) and ROC curves, and ways to choose a threshold.

`curve_of` computes the counts at every threshold, from which both curves follow.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ... import checks
from ...checks import InputError, Numeric
from ...core.values import as_typed, decimal
from ...questions import Option, Question

Floats = NDArray[np.float64]
Counts = NDArray[np.int64]


@dataclass(frozen=True, eq=False)
class Curve:
    """The true and false positive counts at every threshold, which give the PR and ROC curves.

    Each distinct score is a threshold, the highest first. A case is predicted positive if its score
    is at or above the threshold.
    """

    positives: Floats  # the scores of the cases in each actual class, in ascending order
    negatives: Floats
    thresholds: Floats
    tp: Counts
    fp: Counts

    def counts_at(self, threshold: float) -> dict[str, int]:
        fn, tn = (
            int(np.searchsorted(side, threshold)) for side in (self.positives, self.negatives)
        )
        return {"tp": len(self.positives) - fn, "fp": len(self.negatives) - tn, "fn": fn, "tn": tn}

    @cached_property
    def precision(self) -> Floats:
        return self.tp / (self.tp + self.fp)

    @cached_property
    def f1(self) -> Floats:
        return 2 * self.tp / (self.tp + self.fp + len(self.positives))

    @cached_property
    def gained(self) -> Counts:
        """The number of true positives that each threshold adds to those of the previous one."""
        return np.diff(self.tp, prepend=0)

    @cached_property
    def pairs(self) -> tuple[int, int]:
        """The numbers of positive–negative pairs that are ranked correctly, and that are tied."""
        below = len(self.negatives) - self.fp
        return int(self.gained @ below), int(self.gained @ np.diff(self.fp, prepend=0))

    def thinned(self, most: int) -> Counts:
        """Return the indices of at most `most` points, spread evenly along the PR and ROC curves.

        They are only for drawing. The areas under the curves use every point.
        """
        if len(self.thresholds) <= most:
            return np.arange(len(self.thresholds))
        travelled = self.tp / max(len(self.positives), 1) + self.fp / max(len(self.negatives), 1)
        even = np.searchsorted(travelled, np.linspace(0, travelled[-1], most - 20))
        # Precision moves fastest among the first few cases.
        return np.unique(np.concatenate([np.arange(20), even])).astype(np.int64)


def curve_of(is_positive: NDArray[np.bool_], scores: Floats) -> Curve:
    """Compute the true and false positive counts with each distinct score as the threshold."""
    # `compress` is several times faster than indexing by a mask that flips at random.
    positives, negatives = (np.sort(scores.compress(side)) for side in (is_positive, ~is_positive))
    ranked = np.sort(scores)
    starts = np.flatnonzero(np.concatenate([[True], ranked[1:] != ranked[:-1]]))
    thresholds = ranked[starts]
    tp = len(positives) - np.searchsorted(positives, thresholds)
    fp = len(ranked) - starts - tp
    return Curve(positives, negatives, thresholds[::-1], tp[::-1], fp[::-1])


# Fewer probabilities than this may well all lie above one half by chance.
_ENOUGH_CASES = 12
# Scores may be probabilities if this share of them lies between 0 and 1.
_MOSTLY = 0.75
# Scores count as symmetric about 0 if the lowest is at least this share as far from 0 as the
# highest.
_NEARLY_AS_FAR = 0.75


def _median(scores: Floats) -> float:
    return float(np.quantile(scores, 0.5, method="higher"))


def _options(thresholds: dict[float, str]) -> list[Option]:
    return [Option(f"{as_typed(at)}, {says}", {"at": at}) for at, says in thresholds.items()]


def _are_centred_on_0(scores: Floats, low: float, high: float) -> bool:
    """Return whether scores on both sides of 0 can take a threshold of 0 without asking the user.

    Negative scores alone do not show that, because a regression on 0s and 1s, or a placeholder such
    as −1, also gives some.
    """
    if not np.any((scores >= 0) & (scores < 0.5)):
        return True
    share_within = float(np.mean((scores >= 0) & (scores <= 1)))
    is_wide, is_symmetric = low < -1 or high >= 2, -1 < low <= -_NEARLY_AS_FAR * high
    return (is_wide or is_symmetric) and share_within < _MOSTLY


def usual_threshold(scores: Floats) -> float | Question:
    """Return 0.5 for probabilities, 0 for logits or margins, or else a Question for the user."""
    low, high = float(scores.min()), float(scores.max())
    span = f"The scores run from {low:,.6g} to {high:,.6g}"
    if low < 0 <= high:
        if _are_centred_on_0(scores, low, high):
            return 0
        return Question(
            f"{span}. They may be logits or margins, which are cut at 0, or estimates of a "
            "probability, which are cut at 0.5. At which score is a case predicted positive?",
            _options({0: "as for logits", 0.5: "as for probabilities"}),
        )
    if low < 0 or high > 1:
        half = {50.0: "half of 100"} if low >= 0 and 10 < high <= 100 else {}
        return Question(
            f"{span}, so they are not probabilities, and 0.5 is no threshold for them. At which "
            "score is a case predicted positive? Choose one of these, or give any other number as "
            "the threshold. ROC AUC and average precision do not depend on it.",
            _options({_median(scores): "the median score", **half})[::-1],
        )
    if low >= 0.5 and len(scores) >= _ENOUGH_CASES:
        return Question(
            f"{span}, so a threshold of 0.5 would predict every case positive. If they are the "
            "confidence of the predicted class, give the probability of the positive class "
            "instead. If they already are that, which threshold do you want?",
            _options({0.5: "the usual one", _median(scores): "the median score"}),
        )
    return 0.5


def best_f1(curve: Curve) -> float:
    """Return the threshold with the highest F1."""
    return float(curve.thresholds[np.argmax(curve.f1)])


def _checked_target(required: Numeric, name: str, curve: Curve) -> float:
    if not len(curve.positives):
        raise InputError(f"There is no actual positive, so no {name} can be reached.")
    return float(checks.number(required, f"The required {name}", 0, 1))


def with_recall(curve: Curve, required: Numeric) -> float:
    """Return the highest threshold that reaches the required recall."""
    least = _checked_target(required, "recall", curve)
    return float(curve.thresholds[np.argmax(curve.tp / len(curve.positives) >= least)])


def with_precision(curve: Curve, required: Numeric) -> float:
    """Return the threshold with the highest recall among those that reach this precision."""
    least = _checked_target(required, "precision", curve)
    if not (enough := curve.precision >= least).any():
        best = decimal(float(curve.precision.max()))
        raise InputError(f"No threshold reaches precision {as_typed(least)}; the best is {best}.")
    return float(curve.thresholds[np.argmax(np.where(enough, curve.tp, -1))])


def lowest_cost(curve: Curve, miss: Numeric, false_alarm: Numeric) -> tuple[float, float]:
    """Return the threshold with the lowest total cost, and that cost.

    `miss` is the cost of a false negative, and `false_alarm` the cost of a false positive. The
    threshold may lie above every score.
    """
    per_miss = float(checks.number(miss, "The cost of a false negative", 0, 10**12))
    per_alarm = float(checks.number(false_alarm, "The cost of a false positive", 0, 10**12))
    tp, fp = np.insert(curve.tp, 0, 0), np.insert(curve.fp, 0, 0)
    costs = per_miss * (len(curve.positives) - tp) + per_alarm * fp
    top = float(curve.thresholds[0])
    above_all = float(f"{top + max(abs(top), 1) / 100:.4g}")
    cheapest = int(np.argmin(costs))
    return float(curve.thresholds[cheapest - 1]) if cheapest else above_all, float(costs[cheapest])
