"""The paired difference, its confidence interval, and McNemar's exact test."""

import sys
from dataclasses import dataclass
from functools import cached_property

from ...core.terms import Given, Step, Symbol, Term, apply, as_term, because, given, step, total
from ...formulas.gaffke import GaffkeInterval
from ...formulas.standard_errors import USUAL_CONFIDENCE, Interval, stderr_of_mean

# Up to this many disagreements, the tail is an exact sum of binomial coefficients, which is
# readable.
_MOST_COUNTED = 40


@dataclass(frozen=True)
class Paired:
    both: int
    only_a: int
    only_b: int
    neither: int
    # The number of tries of which the leader was the best.
    tries: int = 1

    @property
    def items(self) -> int:
        return self.both + self.disagreements + self.neither

    @property
    def disagreements(self) -> int:
        return self.only_a + self.only_b

    @cached_property
    def n(self) -> Given:
        return given("n", self.items)

    @cached_property
    def a(self) -> Given:
        return given("only A", self.only_a, "side-a")

    @cached_property
    def b(self) -> Given:
        return given("only B", self.only_b, "side-b")

    @cached_property
    def scores(self) -> tuple[Step, Step]:
        both = given("both", self.both)
        return (
            step("Score of A", (both + self.a) / self.n, Symbol("Score", "A")),
            step("Score of B", (both + self.b) / self.n, Symbol("Score", "B")),
        )

    @cached_property
    def difference(self) -> Step:
        return step("Difference", (self.a - self.b) / self.n, "Gap")

    @cached_property
    def squares(self) -> Step:
        """The sum of squared deviations of the items' differences (+1, −1 or 0) from the gap."""
        return step("Squares", self.a + self.b - (self.a - self.b) ** 2 / self.n)

    @cached_property
    def stderr(self) -> Step:
        return stderr_of_mean(self.squares, self.n)

    @cached_property
    def interval(self) -> Interval:
        """The gap's confidence interval, with the 5% error rate divided among the tries."""
        confidence = 1 - (1 - USUAL_CONFIDENCE) / self.tries
        tally = {(1.0, 1): self.only_a, (-1.0, 1): self.only_b, (0.0, 1): self.both + self.neither}
        return GaffkeInterval(tally, -1, "gap").interval(confidence)

    def _tail(self) -> Term:
        m, fewer = self.disagreements, min(self.only_a, self.only_b)
        if m <= _MOST_COUNTED:
            ways = [apply("choose", m, k) for k in range(fewer + 1)]
            return total(ways, "ways") / as_term(2) ** given("m", m)
        from scipy.special import betainc

        chance = float(betainc(m - fewer, fewer + 1, 0.5))
        if chance < sys.float_info.min:
            return because(sys.float_info.min, "it is below the smallest float, which stands in")
        return because(chance, f"a fair coin gives {fewer:,} heads or fewer in {m:,} that often")

    @cached_property
    def tail(self) -> Step:
        return step("Tail", self._tail())

    @cached_property
    def p_value(self) -> Step:
        return step("p-value", apply("min", 1, 2 * self.tail), "p")

    @property
    def results(self) -> dict[str, Step]:
        return {
            "score_a": self.scores[0],
            "score_b": self.scores[1],
            "difference": self.difference,
            "stderr": self.stderr,
            "low": self.interval.low,
            "high": self.interval.high,
            "p_value": self.p_value,
        }
