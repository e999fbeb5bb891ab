"""Gaffke's confidence interval and test for the mean of values that have known bounds.

The items get random weights (the Bayesian bootstrap), together with one imagined item at a bound.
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
# A limit is found among so many evenly spaced candidates.
_GRID = 2**56


class _LowerSide:
    """The weighted mean, with the imagined item at the lowest value that an item can have."""

    def __init__(self, values: Floats, sizes: Floats, counts: Floats, lowest: int) -> None:
        items = sizes * counts
        self.mean, self.lowest = float(np.average(values, weights=items)), lowest
        self.values = np.append(values, lowest)
        # The imagined cluster is as large as the one in which an average item lies.
        self.sizes = np.append(sizes, np.average(sizes, weights=items))
        self.counts = np.append(counts, 1)

    def share_up_to(self, mean: float) -> float:
        """Return the probability that the weighted mean is at most this.

        The weights are exponential, so the pull of the items above the mean is a sum of gamma
        variables, as is the pull of those below. Each sum is taken as one gamma variable with the
        same mean and variance (Satterthwaite), which is exact if its items are alike.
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
        # Searching on one side of 0 keeps rounding from parting the limit from the test of 0.
        if start < 0 < end:
            start, end = (0, end) if self.share_up_to(0) < tail else (start, 0)

        def candidate(place: int) -> float:
            return start + (end - start) * place / _GRID

        place = bisect_left(range(_GRID), tail, key=lambda at: self.share_up_to(candidate(at)))
        return candidate(place)


class Reweighted:
    """A sample of values from `lowest` to 1. `noun` is what the steps call its mean."""

    def __init__(self, tally: ValueCounts, lowest: int, noun: str) -> None:
        self.tally, self.lowest, self.noun = tally, lowest, noun

    @cached_property
    def _sides(self) -> tuple[_LowerSide, _LowerSide]:
        """The upper side is the lower side of the negated values."""
        values, sizes = np.array(list(self.tally), dtype=np.float64).T
        counts = np.array(list(self.tally.values()), dtype=np.float64)
        lower = _LowerSide(values, sizes, counts, self.lowest)
        return lower, _LowerSide(-values, sizes, counts, -1)

    @property
    def tail(self) -> float:
        """The smaller of the two one-sided p-values for a true mean of 0."""
        # A probability that is too small for a float is still not 0.
        return max(min(side.share_up_to(0) for side in self._sides), sys.float_info.min)

    def interval(self, confidence: Fraction = USUAL_CONFIDENCE) -> Interval:
        tail = float((1 - confidence) / 2)
        low, negated_high = (side.limit(tail) for side in self._sides)
        share = f"{100 * tail:.3g}% of the reweighted {self.noun}s"
        lowest = str(self.lowest).replace("-", "−")
        below = f"{share} are lower, once an imagined {lowest} is added"
        above = f"{share} are higher, once an imagined 1 is added"
        return Interval(
            step("Lower limit", because(low, below), "Low"),
            step("Upper limit", because(0.0 - negated_high, above), "High"),
        )
