"""Imagined test sets of one size, as dots. Dragging the size narrows their spread."""

import math
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ....working.evidence import Picture, Table
from ....working.explanation import Explanation, Outline
from ....working.outline import Dial, Stop, Tile
from ....working.values import percent
from .formula import Sureness, sureness
from .story import level

DOTS = 40
# Each dot stands for so many seeded draws, which keeps it from jumping about during a drag.
_DRAWS_PER_DOT = 50
_SMALLEST, _LARGEST = 10, 100_000
_SIZES = [m * 10**e for e in range(4) for m in (10, 12, 15, 20, 25, 30, 40, 50, 60, 80)] + [
    _LARGEST
]


class Imagined(NamedTuple):
    now: Stop
    dots: int
    level: str


def _tiles(s: Sureness) -> list[Tile]:
    return [
        Tile(s.score, "Share right", key="score"),
        Tile(s.stderr, "Uncertainty", key="stderr"),
        Tile(s.interval.low, "Could be as low as", key="low"),
        Tile(s.interval.high, "Or as high as", key="high"),
    ]


def _imagined_scores(s: Sureness) -> list[float]:
    draws = np.random.default_rng(0).binomial(s.n, float(s.score), DOTS * _DRAWS_PER_DOT)
    return list(np.sort(draws)[_DRAWS_PER_DOT // 2 :: _DRAWS_PER_DOT] / s.n)


def _stop(s: Sureness) -> Stop:
    along = math.log(s.n / _SMALLEST) / math.log(_LARGEST / _SMALLEST)
    places = {
        "x": min(max(along, 0), 1),
        "low": float(s.interval.low),
        "high": float(s.interval.high),
        **{f"dot{number}": score for number, score in enumerate(_imagined_scores(s))},
    }
    plausible = f"{percent(s.interval.low.value)} to {percent(s.interval.high.value)}"
    texts = {"x": f"{s.n:,}", "range": plausible, "spoken": f"{s.n:,} items: {plausible}"}
    for tile in _tiles(s):
        texts |= tile.texts
    return Stop(str(s.n), {name: round(float(x), 4) for name, x in places.items()}, texts)


@lru_cache(maxsize=32)
def _stops(rate: Fraction, confidence: Fraction) -> list[Stop]:
    return [_stop(sureness(round(rate * n), n, confidence)) for n in _SIZES]


def outline(e: Explanation[Sureness], rate: Fraction | None = None) -> Outline:
    """A drag keeps `rate` as nearly as whole items allow. By default that is the score."""
    s, now = e.detail, _stop(e.detail)
    scores = _imagined_scores(s)
    row = f"{s.n:,}", percent(min(scores)), percent(max(scores))
    table = Table(("items", "lowest imagined score", "highest"), [row])
    picture = Picture("gaps.imagined", Imagined(now, DOTS, level(s)), table)
    stops = _stops(Fraction(s.correct, s.n) if rate is None else rate, s.confidence)
    return Outline(_tiles(s), e.stages, [picture], dial=Dial("size", now, stops))
