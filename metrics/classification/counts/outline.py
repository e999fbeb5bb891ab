"""Four counts for a newcomer: every case as a dot, lit by the score that uses it."""

from dataclasses import replace
from typing import NamedTuple

from ...working.evidence import Picture
from ...working.explanation import Explanation, Outline
from ...working.outline import Tile, cases_per_mark
from ...working.terms import Derived, Step, roles
from ...working.values import percent
from ..confusion import Confusion, meaning
from .story import commoner_class

MOST_DOTS = 200


class Corner(NamedTuple):
    """`look` is solid above the fraction line, a ring only below it, and otherwise unused."""

    cell: str
    cases: int
    meaning: str
    look: str


class Dots(NamedTuple):
    corners: list[Corner]
    cases_per_dot: int
    caption: str


def _dots(c: Confusion, score: Step) -> Picture:
    assert isinstance(score.formula, Derived)
    above, below = map(roles, score.formula.operands)
    size = cases_per_mark(sum(c.counts.values()), MOST_DOTS)
    looks = dict.fromkeys(below, "ring") | dict.fromkeys(above, "solid")
    corners = [Corner(x, n, meaning(x, n), looks.get(x, "unused")) for x, n in c.counts.items()]
    caption = "One dot is one case." if size == 1 else f"One dot is up to {size:,} cases."
    caption += f" {score.title} is the share of the large dots that are filled."
    if score is c.f1:
        caption += " Each hit counts twice."
    return Picture("pictures.dots", Dots(corners, size, caption), c.table())


def outline(e: Explanation[Confusion], lit: str = "precision") -> Outline:
    c = e.detail
    guess = f"always “{commoner_class(c)}” gets {percent(e['baseline'].value)}"
    tiles = [
        Tile(c.accuracy, "Cases called right", detail=guess),
        Tile(c.precision, "Alarms that were right"),
        Tile(c.recall, "Real cases found"),
        Tile(c.f1, "Both in one"),
    ]
    stages = [e.stage(key) for key in e.headline]
    stages = [replace(stage, steps=stage.steps[:1]) for stage in stages]
    return Outline(tiles, stages, [_dots(c, e[lit])], [c.table()])
