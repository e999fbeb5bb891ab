"""The difference (gap) between two systems: the verdict and chart that all three tests share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from ..checks import InputError
from ..core.evidence import Chart
from ..core.metric import PART, Result
from ..core.outline import Tile
from ..core.terms import Step
from ..core.values import decimal
from ..formulas.estimates import Estimate, differences_chart
from ..questions import Question


@contextmanager
def about(side: str) -> Iterator[None]:
    """Prefix `side`, such as "Run A", to any InputError or Question that the block raises."""
    try:
        yield
    except Question as question:
        raise Question(f"{side}: {question.asks}", question.options) from None
    except InputError as error:
        raise InputError(f"{side}: {error}") from None


# The significance level, which corresponds to the 95% confidence intervals.
LEVEL = 0.05
TEST_TITLE = "Find the p-value"
SIGNIFICANT_IF = f"The difference is statistically significant if the p-value is below {LEVEL}."
SIGNED = Result(low=-1, better=None)
GAP_RESULTS = {
    "difference": Result(low=-1),
    "low|high": SIGNED,
    "p_value": Result(better=None, percent=False),
    "score_a|score_b|stderr": PART,
}


class Gap(NamedTuple):
    """The difference A minus B, with its confidence interval and the p-value that decides on it."""

    difference: Step
    low: Step
    high: Step
    p: Step
    is_higher_better: bool = True
    # The confidence level of the interval, in words.
    level: str = "95%"
    # The number of tries for which the level and the p-value are corrected.
    tries: int = 1

    @property
    def is_significant(self) -> bool:
        """Whether the difference is statistically significant.

        A difference of 0 never is, whatever p-value another library's test gives it.
        """
        return bool(self.difference.value) and self.p.defined and float(self.p) < LEVEL

    def leader(self, gap: float) -> str:
        return "A" if (gap > 0) == self.is_higher_better else "B"

    @property
    def estimate(self) -> Estimate:
        return Estimate("A − B", self.difference, self.low, self.high)

    @property
    def has_range(self) -> bool:
        return self.low.defined and float(self.low) < float(self.high)

    @property
    def verdict(self) -> str:
        """The sentences that say which system is ahead, and whether that is significant.

        They never call two systems equal, because a test can only fail to tell them apart.
        """
        gap, says = float(self.difference), "Neither is ahead on this test set."
        if gap:
            says = f"{self.leader(gap)} is ahead by {decimal(abs(gap))}"
            says += f", so A − B is {decimal(gap)}." if gap < 0 else "."
        if self.has_range:
            says += f" The {self.level} confidence interval of A − B is {self.estimate.limits}."
            if self.low == 0 or self.high == 0:
                says += " That interval includes 0, which is one of its limits."
            if self.tries > 1:
                says += (
                    f" Its level is above 95% because the {self.tries:,} tries share the 5% risk "
                    "of a false finding."
                )
        if self.is_significant:
            return (
                f"{says} The difference is statistically significant: the choice of test items is "
                "unlikely to explain it."
            )
        return (
            f"{says} The difference is not statistically significant: the choice of test items "
            "could explain it, so this test set cannot tell them apart."
        )

    def tiles(self) -> list[Tile]:
        """Return the tiles of the difference and of its p-value, which says what it means."""
        p_is, significant = "", "significant" if self.is_significant else "not significant"
        if self.p.defined:
            p = float(self.p)
            # A small p-value is checked against other programs, so it gets another digit.
            digits = f"more exactly {p:.5g}: " if p < 0.01 else ""
            p_is = (
                f"{digits}probability of a lead at least this large, in either direction, if the "
                "models are equally good"
            )
            if self.tries > 1:
                p_is = f"{digits}the p-value × {self.tries:,} tries, and at most 1"
            if self.difference.value:
                significant += (
                    f" (p\N{NO-BREAK SPACE}{'<' if p < LEVEL else '≥'}\N{NO-BREAK SPACE}{LEVEL})"
                )
        return [
            Tile(self.difference, name="Difference, A − B", detail=significant),
            Tile(self.p, detail=p_is),
        ]

    def charts(self) -> list[Chart]:
        """Return a chart of the difference and its interval, unless that has no width."""
        if not self.has_range:
            return []
        ends = f"← {self.leader(-1)} is better", f"{self.leader(1)} is better →"
        title = f"Difference, with {self.level} confidence interval"
        return [differences_chart([self.estimate], title, ends)]
