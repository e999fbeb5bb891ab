"""The gap between two runs. With partial credit it is a paired mean, and the test is Student's."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from ....working.terms import Step, Symbol, Term, apply, because, given, step
from ....working.uncertainty import USUAL_CONFIDENCE, stderr_of_mean
from ....working.values import Undefined
from ...benchmark.averages import Average, exact_if_plain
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
    def counts(self) -> Paired | None:
        """None with partial credit."""
        found = Counter(self.credits)
        pairs = Paired(found[1, 1], found[1, 0], found[0, 1], found[0, 0])
        return pairs if pairs.items == len(self.credits) else None

    @cached_property
    def disagreements(self) -> list[int]:
        """Places in `credits`."""
        return [place for place, (a, b) in enumerate(self.credits) if a != b]

    def name_of(self, place: int) -> str:
        return self.a.detail.name_of(self.pairing.pairs[place][0])


def _p_of_mean(difference: Step, stderr: Step, freedom: int) -> Term:
    from scipy.special import stdtr

    if not stderr.defined:
        return stderr
    if not stderr.value:
        if not difference.value:
            return because(1, "no item differs")
        return given("p", Undefined("every item differs by the same amount"))
    t = abs(float(difference / stderr))
    reason = f"Student’s t with {freedom:,} degrees of freedom passes ±{t:.4f} that often"
    return because(2 * float(stdtr(freedom, -t)), reason)


def paired_mean(credits: Sequence[tuple[float, float]]) -> dict[str, Step]:
    from scipy.special import stdtrit

    in_a, in_b = (Average(side) for side in zip(*credits, strict=True))
    score_a = step("Score of A", in_a.score.formula, Symbol("Score", "A"))
    score_b = step("Score of B", in_b.score.formula, Symbol("Score", "B"))
    difference, freedom = step("Difference", score_a - score_b, "Gap"), len(credits) - 1
    gap = float(difference)
    # Rounded, so that equal differences of inexact credits have no spread at all.
    squares = math.fsum(round(a - b - gap, 12) ** 2 for a, b in credits)
    stderr = stderr_of_mean(given("squares", exact_if_plain(squares)), in_a.n)
    t = given("t", float(stdtrit(max(freedom, 1), float((1 + USUAL_CONFIDENCE) / 2))))
    return {
        "score_a": score_a,
        "score_b": score_b,
        "difference": difference,
        "stderr": stderr,
        "low": step("Low end", apply("max", -1, difference - t * stderr), "Low"),
        "high": step("High end", apply("min", 1, difference + t * stderr), "High"),
        "p_value": step("p-value", _p_of_mean(difference, stderr, freedom), "p"),
    }
