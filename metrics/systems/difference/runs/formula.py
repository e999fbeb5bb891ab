"""The gap between two runs. With partial credit or clusters it is a reweighted paired mean."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from ....working.reweighting import Reweighted, Tally
from ....working.terms import Step, Symbol, apply, because, step
from ...benchmark.averages import Average, clusters_in, stderr_of, tally_of
from ...benchmark.story import Benchmark
from ..paired.formula import Paired
from .pairing import Pairing


@dataclass(frozen=True, eq=False)
class TwoRuns:
    a: Benchmark
    b: Benchmark
    pairing: Pairing

    @cached_property
    def credits(self) -> list[tuple[float, float]]:
        in_a, in_b = (run.detail.column.marks.credits for run in (self.a, self.b))
        return [(in_a[i] or 0, in_b[j] or 0) for i, j in self.pairing.pairs]

    @cached_property
    def tally(self) -> Tally:
        """The items' differences, in the clusters of a run that has any."""
        side = 0 if any(self.a.detail.column.clusters) else 1
        clusters = (self.a, self.b)[side].detail.column.clusters
        paired = [clusters[pair[side]] for pair in self.pairing.pairs]
        return tally_of([a - b for a, b in self.credits], paired)

    @cached_property
    def counts(self) -> Paired | None:
        """None with partial credit or clusters."""
        if clusters_in(self.tally):
            return None
        found = Counter(self.credits)
        pairs = Paired(found[1, 1], found[1, 0], found[0, 1], found[0, 0])
        return pairs if pairs.items == len(self.credits) else None

    @cached_property
    def disagreements(self) -> list[int]:
        """Places in `credits`."""
        return [place for place, (a, b) in enumerate(self.credits) if a != b]

    def name_of(self, place: int) -> str:
        return self.a.detail.name_of(self.pairing.pairs[place][0])


def paired_mean(runs: TwoRuns) -> dict[str, Step]:
    in_a, in_b = (Average(side) for side in zip(*runs.credits, strict=True))
    score_a = step("Score of A", in_a.score.formula, Symbol("Score", "A"))
    score_b = step("Score of B", in_b.score.formula, Symbol("Score", "B"))
    difference, reweighted = (
        step("Difference", score_a - score_b, "Gap"),
        Reweighted(runs.tally, -1, "gap"),
    )
    low, high, _ = reweighted.interval()
    tail = step("Tail", because(reweighted.tail, "that share of the reweighted gaps reaches 0"))
    return {
        "score_a": score_a,
        "score_b": score_b,
        "difference": difference,
        "stderr": stderr_of(runs.tally, float(difference), in_a.n),
        "low": low,
        "high": high,
        "p_value": step("p-value", apply("min", 1, 2 * tail), "p"),
    }
