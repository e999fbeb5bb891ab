"""The paired bootstrap: resampling a test set to get a confidence interval and a p-value.

A "gap" is the score of system A minus that of system B. A resample only adds up the segments'
counts again, so no text is read twice.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from ...core.explanation import Explanation
from ...core.metric import AnyMetric
from ...core.progress import Progress
from ...core.terms import (
    Step,
    Symbol,
    Term,
    apply,
    as_term,
    because,
    given,
    in_decimals,
    instead,
    sqrt,
    step,
)
from ...core.values import Undefined, plural
from ...formulas.standard_errors import t_for, z_for
from ...overlap.pooling import Pooled, Statistics
from ..gap import LEVEL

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
        """The segments' statistics as floats, which multiply faster and keep totals exact."""
        return np.array(self.pooled.statistics, dtype=np.float64)

    def score(self, total: Statistics) -> float:
        """Return the score for these summed statistics, or NaN if it is undefined."""
        value = self.pooled.value(self.key, total)
        return np.nan if value is None else value

    @cached_property
    def _are_whole(self) -> bool:
        return bool(np.all(self.counts == np.floor(self.counts)))

    def totals(self, times_drawn: Floats) -> list[Statistics]:
        """Return the summed statistics of each resample. Counts stay integers, and so exact."""
        sums = times_drawn @ self.counts
        return list(map(tuple, (sums.astype(np.int64) if self._are_whole else sums).tolist()))

    def slopes(self) -> Floats:
        """Return how much the score would change if each of the total counts grew by 1."""
        total = np.array(self.pooled.total)
        nudged = [self.score(row) for row in (total + np.eye(len(total), dtype=int)).tolist()]
        slopes: Floats = np.nan_to_num(np.array(nudged) - self.score(self.pooled.total))
        return slopes

    def without(self, segment: int) -> float:
        """Return the score of the test set with one segment left out."""
        counts = zip(self.pooled.total, self.pooled.statistics[segment], strict=True)
        return self.score([total - own for total, own in counts])


def resamples(segments: int, count: int, seed: int) -> Iterator[Floats]:
    """Yield the resamples in blocks. Each row says how often one resample drew each segment.

    The random draws are the same as sacrebleu's.
    """
    rng, at_once = np.random.default_rng(seed), min(100, max(1, _DRAWS_AT_ONCE // segments))
    for done in range(0, count, at_once):
        drawn = rng.integers(segments, size=(min(at_once, count - done), segments))
        yield np.array([np.bincount(row, minlength=segments) for row in drawn], dtype=np.float64)


def resampled_gaps(a: System, b: System, count: int, seed: int, progress: Progress) -> Floats:
    """Return A's score minus B's on each resample.

    Both systems are scored on the same segments, which is what makes the test paired.
    """
    # Scores are cached: a small test set has few distinct resamples, and similar systems often have
    # the same totals.
    score = cache(a.score)
    gaps: list[float] = []
    for block in resamples(len(a.counts), count, seed):
        totals = zip(a.totals(block), b.totals(block), strict=True)
        gaps += [score(of_a) - score(of_b) for of_a, of_b in totals]
        progress(len(gaps) / count)
    return np.array(gaps)


def movers(a: System, b: System, most: int) -> list[tuple[int, float]]:
    """Return the segments whose removal changes the gap most, each with the gap without it.

    A long test set is first reduced to a shortlist by a linear approximation.
    """
    estimates = np.abs(a.counts @ a.slopes() - b.counts @ b.slopes())
    shortlist = np.argsort(-estimates, kind="stable")[:_SHORTLIST].tolist()
    gap = a.score(a.pooled.total) - b.score(b.pooled.total)
    gaps = {segment: a.without(segment) - b.without(segment) for segment in shortlist}
    moved = [segment for segment in shortlist if abs(gaps[segment] - gap) > 0]
    moved.sort(key=lambda segment: -abs(gaps[segment] - gap))
    return [(segment, gaps[segment]) for segment in moved[:most]]


TESTS = {
    "percentile": "percentile: how often a resample reverses the difference",
    "sacrebleu": "sacrebleu: its --paired-bs test, on its own scores",
}

# If the systems differ on fewer segments than this, the resampled gaps vary too little.
_FEW = 30


@dataclass(frozen=True, eq=False)
class Resampled:
    """The resampled gaps between two systems, and the confidence interval and p-value they give.

    `gaps` leaves out the resamples on which a score is undefined.
    """

    metric: AnyMetric
    scored: tuple[Explanation[object], Explanation[object]]
    a: System
    b: System
    gaps: Floats

    @property
    def is_higher_better(self) -> bool:
        return self.metric.result(self.a.key).better == "higher"

    @cached_property
    def scores(self) -> list[Step]:
        return [
            step(f"Score of {side}", e[self.a.key], Symbol("Score", side))
            for side, e in zip("AB", self.scored, strict=True)
        ]

    @cached_property
    def difference(self) -> Step:
        return step("Difference", self.scores[0] - self.scores[1])

    @cached_property
    def stretch(self) -> Step | None:
        """The factor that widens the spread of the gaps if few segments differ, or else None.

        It widens them as Student's t distribution widens a normal confidence interval.
        """
        if not 0 < self.differing < _FEW:
            return None
        count = max(self.differing, 2)
        k = given("k", count)
        return step("Small-sample factor", t_for(count - 1) / z_for() * sqrt(k / (k - 1)), "f")

    @cached_property
    def widened(self) -> Floats:
        """The resampled differences, stretched by the small-sample factor if there is one."""
        if not self.stretch:
            return self.gaps
        gap, most = float(self.difference), self.metric.result(self.a.key).high
        return np.clip(gap + float(self.stretch) * (self.gaps - gap), -most, most)

    @cached_property
    def percentiles(self) -> list[Step]:
        """The 2.5th and 97.5th percentiles of the gaps, by ranks that agree with the p-value."""
        ordered, place = np.sort(self.gaps).tolist(), max(len(self.gaps) // 40, 1)
        reason = f"it is number {place:,} of the {len(ordered):,} differences, counted from the"
        return [
            step(
                "2.5th percentile",
                because(ordered[place - 1], f"{reason} lowest"),
                Symbol("Q", "2.5%"),
            ),
            step(
                "97.5th percentile",
                because(ordered[-place], f"{reason} highest"),
                Symbol("Q", "97.5%"),
            ),
        ]

    def _stretched_limits(self) -> list[Term]:
        if not self.stretch:
            return list(self.percentiles)
        low, high = (
            self.difference + self.stretch * (x - self.difference) for x in self.percentiles
        )
        if math.isinf(most := self.metric.result(self.a.key).high):
            return [low, high]
        return [apply("max", -most, low), apply("min", most, high)]

    @cached_property
    def limits(self) -> list[Step]:
        """The percentile test's confidence interval, which includes 0 unless p is under 0.05."""
        lower, upper = self._stretched_limits()
        low, high = step("Lower limit", lower, "Low"), step("Upper limit", upper, "High")
        reason = "too few segments differ to rule out that the other system is better"
        if float(self.percentile_p) >= LEVEL and float(low) > 0:
            low = instead(low, -high, reason)
        elif float(self.percentile_p) >= LEVEL and float(high) < 0:
            high = instead(high, -low, reason)
        return [low, high]

    @cached_property
    def a_ahead(self) -> Step:
        wins = np.sum(self.gaps > 0 if self.is_higher_better else self.gaps < 0)
        share = given("A wins", int(wins), "side-a") / given("resamples", len(self.gaps))
        return step("Resamples that A wins", share, "Win rate")

    @cached_property
    def differing(self) -> int:
        """The number of segments on which the two systems' counts differ."""
        return int(np.any(self.a.counts != self.b.counts, axis=1).sum())

    def _sacrebleu(self) -> Step:
        sizes = np.abs(self.gaps)
        beyond = int(np.sum(sizes - sizes.mean() > abs(float(self.difference))))
        return step(
            "p-value",
            (given("more extreme", beyond) + 1) / (given("resamples", len(sizes)) + 1),
            "p",
        )

    @cached_property
    def reversals(self) -> int:
        """The number of resamples that show no lead, or the opposite of the observed one."""
        return int(np.sum(self.widened * float(self.difference) <= 0))

    @cached_property
    def percentile_p(self) -> Step:
        share = (given("reversed", self.reversals) + 1) / (given("resamples", len(self.gaps)) + 1)
        p = in_decimals(step("p-value", apply("min", 1, 2 * share), "p"))
        # If only k segments differ, all k favour the same system by chance with probability 2 /
        # 2^k. Resampling cannot show that, so p is not allowed to be lower.
        floor = as_term(2) / as_term(2) ** given("k", min(max(self.differing, 1), 64))
        if float(floor) <= float(p):
            return p
        segments = plural(self.differing, "segment")
        reason = (
            f"the systems differ on only k = {segments}, and under the null hypothesis this is the "
            "probability that all of those favour the same system"
        )
        return instead(p, floor, reason)

    def results(self, test: str) -> dict[str, Step]:
        p = self._sacrebleu() if test == "sacrebleu" else self.percentile_p
        low, high = self.limits
        if (float(p) < LEVEL) != (float(self.percentile_p) < LEVEL):
            none = Undefined("the percentile interval would contradict sacrebleu’s test")
            low, high = (step(x.title, given(x.symbol, none), x.symbol) for x in self.limits)
        return {
            "score_a": self.scores[0],
            "score_b": self.scores[1],
            "difference": self.difference,
            "low": low,
            "high": high,
            "p_value": p,
            "a_ahead": self.a_ahead,
        }
