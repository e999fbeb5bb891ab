"""The explanation of a paired comparison, also used for two runs marked right or wrong."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...core.evidence import Cell, Picture, Table, TableRow
from ...core.explanation import Explanation, Outline, Stage, Story
from ...core.outline import cases_per_mark
from ...core.terms import Step
from ...core.values import percent, plural
from ...formulas.standard_errors import wilson
from ..gap import LEVEL, TEST_TITLE, Bar, Bars, Gap, ruler
from .formula import Paired

_MOST_DOTS, _MOST_BARS = 50, 61
# Up to this many tosses, the bars are exact binomial probabilities. Beyond it they follow the
# normal approximation, which looks the same.
_MOST_EXACT = 1_000


class Side(NamedTuple):
    """One model's side in the picture of the disagreements.

    `items` names the items that only this model got right, if they are known.
    """

    name: str
    wins: int
    dots: int
    items: Sequence[str]


class Tug(NamedTuple):
    pairs: Paired
    sides: tuple[Side, Side]
    items_per_dot: int


def counts_table(pairs: Paired) -> Table:
    rows: list[TableRow] = [
        ["A right", Cell(f"{pairs.both:,}"), Cell(f"{pairs.only_a:,}", "side-a")],
        ["A wrong", Cell(f"{pairs.only_b:,}", "side-b"), Cell(f"{pairs.neither:,}")],
    ]
    return Table(("", "B right", "B wrong"), rows, kind="matrix")


def tug(pairs: Paired, won_by_a: Sequence[str] = (), won_by_b: Sequence[str] = ()) -> Picture:
    size = cases_per_mark(max(pairs.only_a, pairs.only_b), _MOST_DOTS)
    sides = (
        Side("A", pairs.only_a, math.ceil(pairs.only_a / size), won_by_a),
        Side("B", pairs.only_b, math.ceil(pairs.only_b / size), won_by_b),
    )
    return Picture("gaps.tug", Tug(pairs, sides, size), counts_table(pairs))


def _height(heads: int, tosses: int) -> float:
    if tosses <= _MOST_EXACT:
        return math.comb(tosses, heads) / math.comb(tosses, tosses // 2)
    return math.exp(-2 * (heads - tosses / 2) ** 2 / tosses)


def tail(pairs: Paired) -> Picture:
    """Return a histogram of how many disagreements A would win under the null hypothesis.

    Both tails are shaded.
    """
    m, fewer = pairs.disagreements, min(pairs.only_a, pairs.only_b)
    reach = max(2 * math.sqrt(m), 1.15 * (m / 2 - fewer), 10)
    first = max(0, math.floor(m / 2 - reach))
    count = min(m - 2 * first + 1, _MOST_BARS)
    wins = [round(first + (m - 2 * first) * bar / (count - 1)) for bar in range(count)]
    bars = [Bar(_height(k, m), "tail" if min(k, m - k) <= fewer else "") for k in wins]
    here = ((pairs.only_a - first) / (m - 2 * first) * (count - 1) + 0.5) / count
    drawn = Bars(
        bars,
        lines=[(f"here: {pairs.only_a:,}", here)],
        axis=(f"{first:,}", f"Of the {m:,}, those that A wins by chance", f"{m - first:,}"),
        caption="The shaded tails are the splits at least as uneven as this one.",
    )
    table = Table(("disagreements", "tails"), [(f"{m:,}", f"≤ {fewer:,} or ≥ {m - fewer:,}")])
    return Picture("gaps.bars", drawn, table)


def gap_of(e: Explanation[object]) -> Gap:
    return Gap(e["difference"], e["low"], e["high"], e.results.get("p_best", e["p_value"]))


def _each_by_itself(pairs: Paired) -> Stage:
    ends = [wilson(score, pairs.n) for score in pairs.scores]
    rows = [
        (name, percent(score.value), f"{percent(x.low.value)} to {percent(x.high.value)}")
        for name, score, x in zip("AB", pairs.scores, ends, strict=True)
    ]
    overlap = max(float(x.low) for x in ends) <= min(float(x.high) for x in ends)
    says = "Each score has a confidence interval of its own, and these two do not overlap."
    if overlap:
        says = (
            "Each score has a confidence interval of its own. These overlap, but that settles "
            "nothing: both models met the same easy and hard items, so compare them item by item."
        )
    table = Table(("model", "score", "95% interval"), rows)
    return Stage("Score each model", says, pairs.scores, [table])


def _test(pairs: Paired) -> Stage:
    m = pairs.disagreements
    if not m:
        says = "They never disagree, so there is nothing to test."
        return Stage(TEST_TITLE, says, [pairs.tail, pairs.p_value])
    says = (
        f"If neither model were better, each disagreement (m = {m:,}) would be a coin toss. The "
        "p-value is how often tosses split at least this unevenly, either way (McNemar’s exact "
        f"test); one tail is half of that. Under {LEVEL}, the gap is statistically significant."
    )
    return Stage(TEST_TITLE, says, [pairs.tail, pairs.p_value], [tail(pairs)])


def interval_stage(low: Step, high: Step, unit: str = "item") -> Stage:
    says = (
        f"Give each {unit} a random weight, and take the weighted gap. A small test can miss a "
        f"rare disagreement, so one imagined {unit} is added: B wins it (−1) for the lower limit, "
        "and A wins it (1) for the upper limit. The confidence interval holds the middle of the "
        "reweighted gaps (Gaffke’s interval). It includes 0 exactly when the gap is not "
        "statistically significant."
    )
    return Stage("Find the confidence interval", says, [low, high])


def stages(pairs: Paired) -> list[Stage]:
    agreements = plural(pairs.both + pairs.neither, "item")
    return [
        _each_by_itself(pairs),
        Stage(
            "Keep the disagreements",
            f"The {agreements} on which they agree add the same to both scores, and cancel out.",
            [pairs.difference],
            [counts_table(pairs)],
        ),
        Stage(
            "Estimate the standard error",
            "Each item gives a difference of +1, −1 or 0. Their spread gives the standard error "
            "(SE): the usual size of the change in the gap from one such test to another.",
            [pairs.squares, pairs.stderr],
            key="stderr",
        ),
        interval_stage(pairs.interval.low, pairs.interval.high),
        _test(pairs),
    ]


def _best_of(e: Explanation[Paired]) -> Iterator[Stage]:
    if "p_best" in e.results:
        says = (
            f"Each of {e.settings['tries']:,} tries could have led by chance, so the p-value is "
            "multiplied by their number (Bonferroni’s correction). The confidence interval above "
            "was widened to match."
        )
        yield Stage("Allow for picking the best", says, [e["p_best"]])


def make_story(e: Explanation[Paired]) -> Story:
    gap = gap_of(e)
    return Story(gap.verdict, [*stages(e.detail), *_best_of(e)])


def main_line(e: Explanation[object]) -> list[Stage]:
    """Return the outline's stages: all but the standard error and the list of disagreements."""
    return [stage for stage in e.stages if stage.key not in ("stderr", "disagreements")]


def outline(e: Explanation[Paired]) -> Outline:
    gap = gap_of(e)
    return Outline(gap.tiles(e), main_line(e), [tug(e.detail), *ruler(gap)])
