"""The four counts, of which only two matter; and the tail of a fair coin's tosses."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ....working.evidence import Cell, Picture, Row, Table
from ....working.outline import cases_per_mark
from ..gap import Bar, Bars
from .formula import Paired

_MOST_DOTS, _MOST_BARS = 50, 61
# Up to so many tosses, the bars' heights are exact. Beyond, no eye could tell them from a bell.
_MOST_EXACT = 1_000


class Side(NamedTuple):
    """`items` names those that only this side got right, where they are known."""

    name: str
    wins: int
    dots: int
    items: Sequence[str]


class Tug(NamedTuple):
    pairs: Paired
    sides: tuple[Side, Side]
    items_per_dot: int


def counts_table(pairs: Paired) -> Table:
    rows: list[Row] = [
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
    """How many of the disagreements A would win by chance. Both tails are marked."""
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
