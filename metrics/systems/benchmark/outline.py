"""A run at a glance: a cell for each item, and the bar that they add up to."""

import math
from dataclasses import replace
from typing import NamedTuple

from ...working.evidence import Picture
from ...working.explanation import Outline
from ...working.outline import Tile
from ...working.values import decimal, percent
from .averages import NO_ANSWER, PARTLY, RIGHT, WRONG, verdict_of
from .story import Benchmark, counts_table

# A browser draws this many cells at once without a wait. A larger run is shown in parts.
MOST_CELLS = 2_000
_LOOKS = {RIGHT: "right", PARTLY: "partly", WRONG: "wrong", NO_ANSWER: "none"}
# The cells fill a box about this many times as wide as it is high.
_SHAPE = 5


class ItemCell(NamedTuple):
    place: int
    name: str
    verdict: str
    look: str
    is_flipped: bool


class Cells(NamedTuple):
    """`counts` are each a verdict, its look and its number of items."""

    cells: list[ItemCell]
    across: int
    items: int
    counts: list[tuple[str, str, int]]
    score: float
    unanswered: float
    interval: tuple[float, float] | None
    labels: tuple[str, str]
    flipped: int
    can_be_opened: bool


def _picture(e: Benchmark, start: int, can_be_opened: bool) -> Picture:
    scored, average = e.detail, e.detail.average
    flipped, credits = set(scored.flipped), scored.column.marks.credits
    cells = []
    for index, credit in enumerate(credits[start : start + MOST_CELLS], start):
        verdict = verdict_of(credit)
        name = scored.name_of(index)[:60]
        cells.append(ItemCell(index, name, verdict, _LOOKS[verdict], index in flipped))
    drawn = Cells(
        cells,
        across=max(10, math.ceil(math.sqrt(_SHAPE * len(cells)))),
        items=len(credits),
        counts=[
            (x, look, average.verdicts[x]) for x, look in _LOOKS.items() if average.verdicts[x]
        ],
        score=float(e["score"]),
        unanswered=average.verdicts[NO_ANSWER] / len(credits),
        interval=(float(e["low"]), float(e["high"])) if e["low"].defined else None,
        labels=(percent(e["low"].value), percent(e["high"].value)),
        flipped=len(flipped),
        can_be_opened=can_be_opened,
    )
    return Picture("run.cells", drawn, counts_table(average))


def outline(e: Benchmark, start: int = 0, can_be_opened: bool = False) -> Outline:
    """`start` is the index of the first item that gets a cell."""
    scored = e.detail
    is_one_of_several = len(scored.run.columns) > 1 and not scored.has_other_rule
    was = scored.column.usual_average.score if scored.has_other_rule else None
    tiles = [
        Tile(
            e["score"],
            "Average credit" if scored.average.is_partial else "Share right",
            name=f"Score ({scored.column.variant})" if is_one_of_several else "",
            detail=f"was {decimal(was.value)}" if was else "",
        ),
        Tile(e["stderr"], "Uncertainty"),
    ]
    if scored.subjects:
        tiles.append(Tile(e["subject_mean"], "Subjects weigh the same"))
    stages = [
        replace(stage, evidence=()) if stage.key == "marks" else stage
        for stage in e.stages
        if stage.key != "interval"
    ]
    return Outline(tiles, stages, [_picture(e, start, can_be_opened)])
