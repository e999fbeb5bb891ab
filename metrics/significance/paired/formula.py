"""The paired difference, its confidence interval, and McNemar's exact test."""

import sys
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from ...core.terms import (
    Given,
    Step,
    Symbol,
    Term,
    apply,
    as_term,
    because,
    given,
    in_decimals,
    step,
    total,
)
from ...formulas.gaffke import GaffkeInterval
from ...formulas.standard_errors import USUAL_CONFIDENCE, Interval, stderr_of_mean
from ..gap import LEVEL
from .adjusted import adjusted_wald, extended_to_zero, holds_zero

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

    @property
    def fewer_wins(self) -> int:
        """The number of disagreements won by the model that is behind."""
        return min(self.only_a, self.only_b)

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
        return step("Difference", (self.a - self.b) / self.n)

    @cached_property
    def squares(self) -> Step:
        """The sum of squared deviations of the items' differences (+1, −1 or 0)."""
        agree, mean = given("agree", self.both + self.neither), self.difference
        squares = self.a * (1 - mean) ** 2 + self.b * (-1 - mean) ** 2 + agree * (0 - mean) ** 2
        return in_decimals(step("Sum of squares", squares, "SS"))

    @cached_property
    def stderr(self) -> Step:
        return in_decimals(stderr_of_mean(self.squares, self.n))

    @property
    def confidence(self) -> Fraction:
        """The confidence level, with the 5% error rate divided among the tries."""
        return 1 - (1 - USUAL_CONFIDENCE) / self.tries

    @cached_property
    def _adjusted(self) -> Interval:
        return adjusted_wald(self.a, self.b, self.n, self.confidence)

    @cached_property
    def is_significant(self) -> bool:
        return float(self.p_value) * self.tries < LEVEL

    @cached_property
    def gaffke(self) -> GaffkeInterval | None:
        """Gaffke's interval, if the adjusted one holds 0 although the exact test rules that out.

        That takes a very lopsided split, at a confidence level that several tries have raised.
        """
        if not (self.is_significant and holds_zero(self._adjusted)):
            return None
        tally = {(1.0, 1): self.only_a, (-1.0, 1): self.only_b, (0.0, 1): self.both + self.neither}
        return GaffkeInterval(tally, -1, "difference")

    @cached_property
    def interval(self) -> Interval:
        """The reported interval, which excludes 0 exactly when the test is significant."""
        if self.gaffke:
            return self.gaffke.interval(self.confidence)
        if self.is_significant or holds_zero(self._adjusted):
            return self._adjusted
        return extended_to_zero(self._adjusted)

    @property
    def has_exact_tail(self) -> bool:
        """Whether the tail probability is written out as a sum of binomial coefficients."""
        return self.disagreements <= _MOST_COUNTED

    def _tail(self) -> Term:
        m, fewer = self.disagreements, self.fewer_wins
        if self.has_exact_tail:
            ways = [apply("choose", m, k) for k in range(fewer + 1)]
            return total(ways, "C(m, k)") / as_term(2) ** given("m", m)
        from scipy.special import betainc

        probability = float(betainc(m - fewer, fewer + 1, 0.5))
        if probability < sys.float_info.min:
            reason = "the probability is too small to compute, so this upper bound is shown"
            return because(sys.float_info.min, reason)
        reason = f"that is the probability of at most {fewer:,} heads in {m:,} tosses of a coin"
        return because(probability, reason)

    @cached_property
    def tail(self) -> Step:
        return step("Tail probability", self._tail(), f"P(X ≤ {self.fewer_wins:,})")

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
