"""Resampling a test set. A resample only adds up counts again, so no text is read twice."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from ....overlap.pooling import Pooled, Statistics
from ....working.progress import Progress

Floats = NDArray[np.float64]
# Segments are drawn about this many at a time, which bounds the memory.
_DRAWS_AT_ONCE = 250_000
_SHORTLIST = 100


@dataclass(frozen=True, eq=False)
class System:
    """One system's counts, and the key of the result that it is judged by."""

    pooled: Pooled
    key: str

    @cached_property
    def counts(self) -> Floats:
        """As floats, which multiply faster and still hold any total exactly."""
        return np.array(self.pooled.statistics, dtype=np.float64)

    def score(self, total: Statistics) -> float:
        """NaN where it is undefined."""
        value = self.pooled.value(self.key, total)
        return np.nan if value is None else value

    def totals(self, times_drawn: Floats) -> list[tuple[int, ...]]:
        return list(map(tuple, (times_drawn @ self.counts).astype(np.int64).tolist()))

    def slopes(self) -> Floats:
        """What one more of each count would add to the score."""
        total = np.array(self.pooled.total)
        nudged = [self.score(row) for row in (total + np.eye(len(total), dtype=int)).tolist()]
        slopes: Floats = np.nan_to_num(np.array(nudged) - self.score(self.pooled.total))
        return slopes

    def without(self, segment: int) -> float:
        counts = zip(self.pooled.total, self.pooled.statistics[segment], strict=True)
        return self.score([total - own for total, own in counts])


def resamples(segments: int, count: int, seed: int) -> Iterator[Floats]:
    """Blocks of rows, each saying how often a resample drew each segment. As sacrebleu draws."""
    rng, at_once = np.random.default_rng(seed), min(100, max(1, _DRAWS_AT_ONCE // segments))
    for done in range(0, count, at_once):
        drawn = rng.integers(segments, size=(min(at_once, count - done), segments))
        yield np.array([np.bincount(row, minlength=segments) for row in drawn], dtype=np.float64)


def resampled_gaps(a: System, b: System, count: int, seed: int, progress: Progress) -> Floats:
    """A minus B on each resample. Both get the same segments, which is what pairs the test."""
    # A small test set has few different resamples, and two like systems share their totals.
    score = cache(a.score)
    gaps: list[float] = []
    for block in resamples(len(a.counts), count, seed):
        totals = zip(a.totals(block), b.totals(block), strict=True)
        gaps += [score(of_a) - score(of_b) for of_a, of_b in totals]
        progress(len(gaps) / count)
    return np.array(gaps)


def movers(a: System, b: System, most: int) -> list[tuple[int, float]]:
    """The segments whose leaving out moves the gap most, each with the gap without it.

    A long test set is first cut to a shortlist by a straight-line estimate.
    """
    estimates = np.abs(a.counts @ a.slopes() - b.counts @ b.slopes())
    shortlist = np.argsort(-estimates, kind="stable")[:_SHORTLIST].tolist()
    gap = a.score(a.pooled.total) - b.score(b.pooled.total)
    gaps = {segment: a.without(segment) - b.without(segment) for segment in shortlist}
    moved = [segment for segment in shortlist if abs(gaps[segment] - gap) > 0]
    moved.sort(key=lambda segment: -abs(gaps[segment] - gap))
    return [(segment, gaps[segment]) for segment in moved[:most]]
