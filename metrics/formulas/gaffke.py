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

import numpy as np
from numpy.typing import NDArray

from ..core.terms import because, step
from .standard_errors import USUAL_CONFIDENCE, Interval

# How many clusters have each mean and each size. An item on its own is a cluster of size 1.
ValueCounts = Mapping[tuple[float, int], int]
Floats = NDArray[np.float64]
# The number of evenly spaced candidates among which a confidence limit is searched for.
_GRID = 2**56


class _LowerSide:
    """The distribution of the weighted mean, with the extra item at the lower bound."""

    def __init__(self, values: Floats, sizes: Floats, counts: Floats, lowest: int) -> None:
        items = sizes * counts
        self.mean, self.lowest = float(np.average(values, weights=items)), lowest
        self.values = np.append(values, lowest)
        # The extra cluster has the mean cluster size, where the mean is taken over the items.
        self.sizes = np.append(sizes, np.average(sizes, weights=items))
        self.counts = np.append(counts, 1)

    def share_up_to(self, mean: float) -> float:
        """Return the probability that the weighted mean is at most `mean`.

        The weights are exponential, so the weighted distances of the items above `mean` form a sum
        of gamma variables, as do those of the items below it. Each sum is approximated by one gamma
        variable with the same mean and variance (Satterthwaite), which is exact if its items are
        alike.
        """
        from scipy.special import betainc

        distances = self.sizes * (self.values - mean)
        shapes: list[float] = []
        scales: list[float] = []
        for pulls in np.maximum(distances, 0), np.maximum(-distances, 0):
            total, squares = self.counts @ pulls, self.counts @ pulls**2
            if not squares:
                return 0.0 if shapes else 1.0
            shapes.append(total**2 / squares)
            scales.append(squares / total)
        return float(betainc(shapes[0], shapes[1], scales[1] / sum(scales)))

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

    def interval(self, confidence: Fraction = USUAL_CONFIDENCE) -> Interval:
        tail = float((1 - confidence) / 2)
        low, negated_high = (side.limit(tail) for side in self._sides)
        below, above = (
            f"any {side} true {self.noun} has a p-value below {2 * tail:.3g}"
            for side in ("lower", "higher")
        )
        return Interval(
            step("Lower limit", because(low, below), "Low"),
            step("Upper limit", because(0.0 - negated_high, above), "High"),
        )
