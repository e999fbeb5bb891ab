"""The counts at every threshold, from one sort."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Counts = NDArray[np.int64]


@dataclass(frozen=True, eq=False)
class Curve:
    """One point for each different score, highest first. A score ≥ the threshold is positive."""

    positives: Floats  # the scores of each class, rising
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
        """How many positives each threshold adds."""
        return np.diff(self.tp, prepend=0)

    @cached_property
    def pairs(self) -> tuple[int, int]:
        """Of all positive–negative pairs, how many are in the right order and how many tie."""
        below = len(self.negatives) - self.fp
        return int(self.gained @ below), int(self.gained @ np.diff(self.fp, prepend=0))

    def thinned(self, most: int) -> Counts:
        """Points spread evenly along the PR and ROC curves, for drawing. Areas use them all."""
        if len(self.thresholds) <= most:
            return np.arange(len(self.thresholds))
        travelled = self.tp / max(len(self.positives), 1) + self.fp / max(len(self.negatives), 1)
        even = np.searchsorted(travelled, np.linspace(0, travelled[-1], most - 20))
        # Precision moves fastest among the first few cases.
        return np.unique(np.concatenate([np.arange(20), even])).astype(np.int64)


def trace(is_positive: NDArray[np.bool_], scores: Floats) -> Curve:
    # `compress` is several times faster than indexing by a mask that flips at random.
    positives, negatives = (np.sort(scores.compress(side)) for side in (is_positive, ~is_positive))
    ranked = np.sort(scores)
    starts = np.flatnonzero(np.concatenate([[True], ranked[1:] != ranked[:-1]]))
    thresholds = ranked[starts]
    tp = len(positives) - np.searchsorted(positives, thresholds)
    fp = len(ranked) - starts - tp
    return Curve(positives, negatives, thresholds[::-1], tp[::-1], fp[::-1])
