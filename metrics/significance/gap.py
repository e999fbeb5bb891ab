"""The difference (gap) between two systems: the verdict and pictures that all three tests share."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from ..checks import InputError
from ..core.evidence import Picture, Table
from ..core.explanation import Explanation
from ..core.metric import PART, Result
from ..core.outline import Tile
from ..core.terms import Step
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
SIGNED = Result(low=-1, better=None)
GAP_RESULTS = {
    "difference": Result(low=-1),
    "low|high": SIGNED,
    "p_value": Result(better=None, percent=False),
    "score_a|score_b|stderr": PART,
}


def points(gap: float) -> str:
    """Format a gap's size in percentage points: to one decimal, or two digits if it is small."""
    size = 100 * abs(gap)
    return f"{size:.1f}".removesuffix(".0") if size >= 0.95 else f"{size:.2g}"


class Gap(NamedTuple):
    """The difference A minus B, with its confidence interval and the p-value that decides on it."""

    difference: Step
    low: Step
    high: Step
    p: Step
    is_higher_better: bool = True

    @property
    def is_significant(self) -> bool:
        """Whether the difference is statistically significant.

        A difference of 0 never is, whatever p-value another library's test gives it.
        """
        return bool(self.difference.value) and self.p.defined and float(self.p) < LEVEL

    def leader(self, gap: float) -> str:
        return "A" if (gap > 0) == self.is_higher_better else "B"

    def _ahead(self, gap: float) -> str:
        return f"{self.leader(gap)} ahead by {points(gap)}" if gap else "no gap"

    @property
    def _interval(self) -> str:
        low, high = float(self.low), float(self.high)
        if low * high > 0:
            return " to ".join(map(points, sorted([low, high], key=abs)))
        return f"from {self._ahead(low)} to {self._ahead(high)}"

    @property
    def has_range(self) -> bool:
        return self.low.defined and float(self.low) < float(self.high)

    @property
    def verdict(self) -> str:
        """A sentence that says which system is ahead, and whether that is significant.

        It never calls two systems equal, because a test can only fail to tell them apart.
        """
        gap, says = float(self.difference), "Neither is ahead here"
        if gap:
            unit = "point" if points(gap) == "1" else "points"
            says = f"{self.leader(gap)} is ahead by {points(gap)} {unit} in 100"
        if self.has_range:
            says += f" (confidence interval: {self._interval})"
        if self.is_significant:
            return f"{says}, and this test set can tell them apart."
        return f"{says}, {'but' if gap else 'and'} this test set cannot tell them apart."

    def tiles(self, e: Explanation[object]) -> list[Tile]:
        p_is = ""
        if self.p.defined:
            p = float(self.p)
            # A small p-value is checked against other programs, so it gets another digit.
            p_is = (
                f"{p:.5g}, under {LEVEL}"
                if p < 0.01
                else f"{'' if p < LEVEL else 'not '}under {LEVEL}"
            )
        better = "" if self.is_higher_better else "Lower is better"
        return [
            Tile(e["score_a"], better, name="Score of A"),
            Tile(e["score_b"], better, name="Score of B"),
            Tile(self.difference, "A minus B"),
            Tile(self.p, "How often by chance", detail=p_is),
        ]


class Ruler(NamedTuple):
    """The data for the picture of a gap and its confidence interval.

    Positions run from 0 to 1, with a gap of zero in the middle.
    """

    at: float
    low: float
    high: float
    ends: tuple[str, str]
    labels: tuple[str, str]


def signed_points(gap: float) -> str:
    return f"{'−' if gap < 0 else '+'}{points(gap)}" if gap else "0"


def ruler(gap: Gap) -> list[Picture]:
    """Return a picture of the gap and its confidence interval on one line.

    The list is empty if the interval is undefined or has no width.
    """
    if not gap.has_range:
        return []
    at, low, high = float(gap.difference), float(gap.low), float(gap.high)
    reach = 1.25 * max(abs(low), abs(high))
    drawn = Ruler(
        at=0.5 + at / (2 * reach),
        low=0.5 + low / (2 * reach),
        high=0.5 + high / (2 * reach),
        ends=(gap.leader(-1), gap.leader(1)),
        labels=(signed_points(low), signed_points(high)),
    )
    table = Table(("gap in points", "from", "to"), [(signed_points(at), *drawn.labels)])
    return [Picture("gaps.ruler", drawn, table)]


class Bar(NamedTuple):
    """One bar of a histogram. `height` is relative to the tallest bar."""

    height: float
    look: str = ""


class Bars(NamedTuple):
    """The data for a histogram.

    Each of `lines` is a label and a position from 0 to 1. `axis` holds the label of the left end,
    the axis title and the label of the right end.
    """

    bars: Sequence[Bar]
    lines: Sequence[tuple[str, float]]
    axis: tuple[str, str, str]
    caption: str
    interval: Sequence[float] = ()
