"""From the gaps on many resamples to an interval and a p-value."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ....working.explanation import Explanation
from ....working.metric import AnyMetric
from ....working.terms import Step, Symbol, apply, as_term, because, given, instead, step
from ....working.values import plural
from .bootstrap import Floats, System

TESTS = {
    "percentile": "how often a resample reverses the gap",
    "sacrebleu": "as sacrebleu’s --paired-bs, on its own scores",
}


@dataclass(frozen=True, eq=False)
class Resampled:
    """`gaps` leaves out the resamples on which a score is undefined."""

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
        return step("Difference", self.scores[0] - self.scores[1], "Gap")

    @cached_property
    def ends(self) -> list[Step]:
        """A fortieth of the resamples is cut from each end, which leaves 95%."""
        ordered, cut = np.sort(self.gaps).tolist(), len(self.gaps) // 40
        reason = f"{cut:,} of the {len(ordered):,} gaps come"
        return [
            step("Low end", because(ordered[cut], f"{reason} before it"), "Low"),
            step("High end", because(ordered[-cut - 1], f"{reason} after it"), "High"),
        ]

    @cached_property
    def a_ahead(self) -> Step:
        wins = np.sum(self.gaps > 0 if self.is_higher_better else self.gaps < 0)
        share = given("A wins", int(wins), "side-a") / given("resamples", len(self.gaps))
        return step("Resamples that A wins", share, "Share")

    @cached_property
    def differing(self) -> int:
        """The segments on which the two systems' counts differ."""
        return int(np.any(self.a.counts != self.b.counts, axis=1).sum())

    def _sacrebleu(self) -> Step:
        sizes = np.abs(self.gaps)
        beyond = int(np.sum(sizes - sizes.mean() > abs(float(self.difference))))
        return step(
            "p-value", (given("beyond", beyond) + 1) / (given("resamples", len(sizes)) + 1), "p"
        )

    def _percentile(self) -> Step:
        gap = float(self.difference)
        reversals = given("reversed", int(np.sum(self.gaps * gap <= 0)))
        share = (reversals + 1) / (given("resamples", len(self.gaps)) + 1)
        p = step("p-value", apply("min", 1, 2 * share), "p")
        # Resamples of a few segments cannot show how easily those few could have gone otherwise.
        floor = as_term(2) / as_term(2) ** given("k", min(max(self.differing, 1), 64))
        if float(floor) <= float(p):
            return p
        segments = plural(self.differing, "segment")
        reason = f"they differ on only k = {segments}, and luck could give all those to one side"
        return instead(p, floor, reason)

    def results(self, test: str) -> dict[str, Step]:
        return {
            "score_a": self.scores[0],
            "score_b": self.scores[1],
            "difference": self.difference,
            "low": self.ends[0],
            "high": self.ends[1],
            "p_value": self._sacrebleu() if test == "sacrebleu" else self._percentile(),
            "a_ahead": self.a_ahead,
        }
