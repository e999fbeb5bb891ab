"""Gaffke's confidence interval and test for the mean of values that have known bounds.

The items get random weights (the Bayesian bootstrap), together with one extra item at a bound.
That item stands for what a small sample may have missed. On values of 0 and 1 this is Clopper and
Pearson's interval, and on differences of −1, 0 and 1 the test is McNemar's exact test.
"""

import sys
from bisect import bisect_left
from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from ..core.terms import Term, because, step
from .standard_errors import USUAL_CONFIDENCE, Interval

# How many clusters have each mean and each size. An item on its own is a cluster of size 1.
ValueCounts = Mapping[tuple[float, int], int]
Floats = NDArray[np.float64]
# The number of evenly spaced candidates among which a confidence limit is searched for.
_GRID = 2**56


Sum = TypeVar("Sum", float, Term)


def beta_parameters(above: tuple[Sum, Sum], below: tuple[Sum, Sum]) -> tuple[Sum, Sum, Sum]:
    """Return the two shape parameters and the cut-off, from the sums that a `BetaFit` holds."""
    (up, up_squares), (down, down_squares) = above, below
    scale = down_squares / down
    return up**2 / up_squares, down**2 / down_squares, scale / (up_squares / up + scale)


class BetaFit(NamedTuple):
    """The beta approximation at one mean.

    `above` and `below` hold the sum of the distances on that side, and the sum of their squares.
    """

    above: tuple[float, float]
    below: tuple[float, float]

    @property
    def probability(self) -> float:
        """The probability that the weighted mean is at most that mean.

        The weights are exponential, so the weighted distances on each side form a sum of gamma
        variables. Each sum is approximated by one gamma variable with the same mean and variance
        (Satterthwaite), which is exact if its items are alike.
        """
        from scipy.special import betainc

        if not (self.above[1] and self.below[1]):
            return 0.0 if self.above[1] else 1.0
        return float(betainc(*beta_parameters(*self)))


class _LowerSide:
    """The distribution of the weighted mean, with the extra item at the lower bound."""

    def __init__(self, values: Floats, sizes: Floats, counts: Floats, lowest: int) -> None:
        items = sizes * counts
        self.mean, self.lowest = float(np.average(values, weights=items)), lowest
        self.values = np.append(values, lowest)
        # The extra cluster has the mean cluster size, where the mean is taken over the items.
        self.sizes = np.append(sizes, np.average(sizes, weights=items))
        self.counts = np.append(counts, 1)

    def distances(self, mean: float) -> Floats:
        distances: Floats = self.sizes * (self.values - mean)
        return distances

    def fit(self, mean: float) -> BetaFit:
        distances = self.distances(mean)
        sides = np.maximum(distances, 0), np.maximum(-distances, 0)
        return BetaFit(*((float(self.counts @ x), float(self.counts @ x**2)) for x in sides))

    def share_up_to(self, mean: float) -> float:
        """Return the probability that the weighted mean is at most `mean`."""
        return self.fit(mean).probability

    def limit(self, tail: float) -> float:
        """Return the lowest mean that a one-sided test at this level does not reject."""
        start, end = float(self.lowest), self.mean
        # Search on one side of 0 only, so that rounding cannot make the limit contradict the test
        # of a mean of 0.
        if start < 0 < end:
            start, end = (0, end) if self.share_up_to(0) < tail else (start, 0)

        def candidate(place: int) -> float:
            return start + (end - start) * place / _GRID

        place = bisect_left(range(_GRID), tail, key=lambda at: self.share_up_to(candidate(at)))
        return candidate(place)


class GaffkeInterval:
    """Gaffke's interval and test for a sample of values from `lowest` to 1.

    `noun` is the word that the steps use for the sample's mean.
    """

    def __init__(self, tally: ValueCounts, lowest: int, noun: str) -> None:
        self.tally, self.lowest, self.noun = tally, lowest, noun

    @cached_property
    def _sides(self) -> tuple[_LowerSide, _LowerSide]:
        """The lower and the upper side. The upper side is the lower side of the negated values."""
        values, sizes = np.array(list(self.tally), dtype=np.float64).T
        counts = np.array(list(self.tally.values()), dtype=np.float64)
        lower = _LowerSide(values, sizes, counts, self.lowest)
        return lower, _LowerSide(-values, sizes, counts, -1)

    def tail(self, mean: float = 0) -> float:
        """Return the smaller of the two one-sided p-values for this true mean."""
        lower, upper = self._sides
        # A probability that is too small for a float is still not 0.
        return max(min(lower.share_up_to(mean), upper.share_up_to(-mean)), sys.float_info.min)

    def shares_between(self, edges: Floats) -> tuple[Floats, Floats]:
        """Return the share of weighted means in each bin, for the lower and for the upper limit."""
        lower, upper = self._sides
        below = [lower.share_up_to(edge) for edge in edges]
        above = [upper.share_up_to(-edge) for edge in edges]
        return np.diff(below), -np.diff(above)

    def beta_at(self, low: float) -> BetaFit | None:
        """Return the beta approximation at the lower limit, or None if one side has no items."""
        fit = self._sides[0].fit(low)
        return fit if fit.above[1] and fit.below[1] else None

    def distances(self, low: float) -> list[tuple[float, float, float]]:
        """Return each value, its count and its distance from `low`. The extra item comes last."""
        lower = self._sides[0]
        columns = lower.values, lower.counts, lower.distances(low)
        return list(zip(*(column.tolist() for column in columns), strict=True))

    def interval(self, confidence: Fraction = USUAL_CONFIDENCE) -> Interval:
        tail = float((1 - confidence) / 2)
        low, negated_high = (side.limit(tail) for side in self._sides)
        below, above = (
            f"with the extra item, {100 * tail:.3g}% of the resampled {self.noun}s fall {side} it"
            for side in ("below", "above")
        )
        return Interval(
            step("Lower limit", because(low, below), "Low"),
            step("Upper limit", because(0.0 - negated_high, above), "High"),
        )
