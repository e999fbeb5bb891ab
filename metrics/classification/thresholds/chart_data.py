"""The rows of a threshold's charts, which metrics/render/charts/thresholds.py draws.

Nothing in `ChartData` depends on the chosen threshold, so it is kept while the threshold moves.
"""

import math
from collections import Counter
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from ...core.evidence import Table
from ...core.outline import Stop, Tile
from ...core.values import as_typed
from ..confusion import Confusion, confusion
from .curve import Curve

Row = dict[str, object]

MOST_DOTS = 1_000
MOST_STEPS = 110
MOST_POINTS = 200
# Lengths are shares of the chart's width. _HEIGHT is the room for the dots of both classes.
_HEIGHT = 0.2
_LARGE_DOTS, _SMALLEST_DOT = (0.03, 0.024, 0.019), 0.006
# Dots at their exact scores lean in diagonal streaks if they pile up higher than this.
_MOST_LOOSE_ROWS = 3
# The room above and below the cases for the labels, as a share of the cases' own height.
_MARGIN = 0.18


class Axis(NamedTuple):
    """The score axis, which runs from `first` × `step` to `last` × `step`.

    Its end lies above every score, so that no case is predicted positive there.
    """

    first: int
    last: int
    step: Fraction

    @property
    def thresholds(self) -> list[Fraction]:
        return [n * self.step for n in range(self.first, self.last + 1)]

    @property
    def ends(self) -> tuple[float, float]:
        return float(self.first * self.step), float(self.last * self.step)

    def clamped(self, score: float) -> float:
        low, high = self.ends
        return min(max(score, low), high)

    def place(self, score: float) -> float:
        low, high = self.ends
        return round((self.clamped(score) - low) / (high - low), 6)


class Position(NamedTuple):
    """One threshold, as a stop of the dial and as a row for the charts."""

    stop: Stop
    row: Row


class ChartData(NamedTuple):
    """The cases along the score axis, the thresholds that a drag can choose, and the curves.

    `dot_size` is None if the cases are the bars of a histogram. `bounds` are the top and bottom of
    their chart. `table` holds a few points of the curves, for the formats that cannot draw them.
    """

    axis: Axis
    dot_size: float | None
    cases: list[Row]
    bounds: tuple[float, float]
    positions: list[Position]
    curve: list[Row]
    table: Table


def _axis(curve: Curve) -> Axis:
    low, high = (Fraction(repr(float(curve.thresholds[i]))) for i in (-1, 0))
    if low >= 0 and high <= 1 and (high - low > Fraction(1, 2) or low == high):
        low, high = Fraction(0), max(high, Fraction(99, 100))
    # Steps any finer than this could not be told apart as floats.
    span = max(high - low or 1, abs(high) / 10**9, Fraction(1, 10**290))
    power = Fraction(10) ** math.floor(math.log10(span / MOST_STEPS))
    step = next(power * n for n in (1, 2, 5, 10, 20) if span <= MOST_STEPS * power * n)
    return Axis(math.floor(low / step), math.floor(high / step) + 1, step)


def _stack(places: list[float], size: float) -> list[int] | None:
    """Return the lowest row with room for each dot in turn, or None if one does not fit."""
    row_ends = [-1.0] * _MOST_LOOSE_ROWS
    rows = []
    for place in places:
        row = next((row for row, end in enumerate(row_ends) if place - end >= size), None)
        if row is None:
            return None
        row_ends[row] = place
        rows.append(row)
    return rows


class _Pile(NamedTuple):
    """Where the dots of one class are drawn: along the score axis, and in which row."""

    xs: list[float]
    rows: list[int]

    @property
    def height(self) -> int:
        return max(self.rows, default=0) + 1


def _at_their_scores(axis: Axis, sides: list[list[float]]) -> tuple[float, list[_Pile]] | None:
    """Return the largest dot size at which each dot can stand at its own score, and the piles."""
    places = [list(map(axis.place, scores)) for scores in sides]
    for size in _LARGE_DOTS:
        above, below = (_stack(side, size) for side in places)
        if above is not None and below is not None:
            return size, [_Pile(sides[0], above), _Pile(sides[1], below)]
    return None


def _in_columns(axis: Axis, sides: list[list[float]], steps: int) -> tuple[float, list[_Pile]]:
    """Return the dot size and the piles for upright columns that are `steps` thresholds wide."""
    edges = list(map(float, axis.thresholds[:-1:steps]))
    half = float(axis.step * steps / 2)
    piles = []
    for scores in sides:
        heights: Counter[int] = Counter()
        pile = _Pile([], [])
        for column in np.searchsorted(edges[1:], scores, side="right").tolist():
            pile.xs.append(axis.clamped(edges[column] + half))
            pile.rows.append(heights[column])
            heights[column] += 1
        piles.append(pile)
    width = steps / (axis.last - axis.first)
    return min(_LARGE_DOTS[0], width, _HEIGHT / sum(pile.height for pile in piles)), piles


def _dots(axis: Axis, curve: Curve) -> tuple[float, list[Row], tuple[float, float]] | None:
    """Return the largest dot size that fits, a row for each case, and the chart's bounds."""
    if len(curve.positives) + len(curve.negatives) > MOST_DOTS:
        return None
    sides = [curve.positives.tolist(), curve.negatives.tolist()]
    size, piles = _at_their_scores(axis, sides) or max(
        (_in_columns(axis, sides, steps) for steps in (1, 2)), key=lambda layout: layout[0]
    )
    if size < _SMALLEST_DOT:
        return None
    dots: list[Row] = [
        {"score": score, "x": x, "y": sign * size * (row + 0.6)}
        for sign, scores, pile in zip((1, -1), sides, piles, strict=True)
        for score, x, row in zip(scores, pile.xs, pile.rows, strict=True)
    ]
    up, down = (size * pile.height for pile in piles)
    margin = (_HEIGHT - up - down) / 2 + _MARGIN * _HEIGHT
    return size, dots, (up + margin, -down - margin)


def _histogram(axis: Axis, curve: Curve) -> tuple[None, list[Row], tuple[float, float]]:
    """Return a histogram of each class. Both share one scale, so that a rare class looks rare."""
    edges = list(map(float, axis.thresholds))
    sides = curve.positives, curve.negatives
    counts = [np.diff(np.searchsorted(scores, edges)).tolist() for scores in sides]
    bars: list[Row] = [
        {"score": edges[i], "x": edges[i], "x2": edges[i + 1], "y": sign * count, "count": count}
        for sign, side in zip((1, -1), counts, strict=True)
        for i, count in enumerate(side)
        if count
    ]
    top = max(1, *counts[0], *counts[1]) * (1 + 2 * _MARGIN)
    return None, bars, (top, -top)


def tiles(c: Confusion) -> list[Tile]:
    scores = {"f1": c.f1, "precision": c.precision, "recall": c.recall, "accuracy": c.accuracy}
    return [Tile(score, key=key) for key, score in scores.items()]


def position(curve: Curve, axis: Axis, at: float) -> Position:
    """Return what the results and the charts show when the threshold is `at`."""
    counts = curve.counts_at(at)
    c = confusion(counts["tp"], counts["fp"], counts["fn"], counts["tn"])
    scores = {"precision": c.precision, "recall": c.recall, "fpr": c.fpr}
    places = {name: round(float(score), 4) for name, score in scores.items() if score.defined}
    texts = {key: text for tile in tiles(c) for key, text in tile.texts.items()}
    texts["spoken"] = f"{as_typed(at)}: precision {texts['precision']}, recall {texts['recall']}"
    stop = Stop(as_typed(at), {"x": axis.place(at), **places}, texts)
    scores |= {"F1": c.f1, "accuracy": c.accuracy}
    row: Row = {
        "value": stop.value,
        "is_now": False,
        "threshold": at,
        "x": axis.clamped(at),
        "place": stop.places["x"],
        **{name: score.float_or_none for name, score in scores.items()},
        **{cell.upper(): count for cell, count in counts.items()},
    }
    return Position(stop, row)


def curve_rows(curve: Curve) -> list[Row]:
    """Return the points of the precision–recall and ROC curves, thinned to MOST_POINTS."""
    positives, negatives = len(curve.positives), len(curve.negatives)
    if not positives:
        return []
    kept = curve.thinned(MOST_POINTS)
    precision = curve.precision[kept].tolist()
    recall = (curve.tp[kept] / positives).tolist()
    fpr = (curve.fp[kept] / negatives).tolist() if negatives else [None] * len(kept)
    # The first step is as high as the precision at its right end, as in average precision.
    points = [(precision[0], 0.0, 0.0), *zip(precision, recall, fpr, strict=True)]
    return [
        {"rank": i, "precision": p, "recall": r, "fpr": f} for i, (p, r, f) in enumerate(points)
    ]


def _table(positions: list[Position]) -> Table:
    names = "precision", "recall", "fpr"
    rows = [
        [stop.value, *("undefined" if row[x] is None else f"{row[x]:.4f}" for x in names)]
        for stop, row in positions[::10]
    ]
    return Table(("threshold", "precision", "recall", "false positive rate"), rows)


def chart_data(curve: Curve) -> ChartData:
    """Lay out the cases as dots, or as histograms if there are too many, and trace the curves."""
    axis = _axis(curve)
    positions = [position(curve, axis, float(at)) for at in axis.thresholds]
    dot_size, cases, bounds = _dots(axis, curve) or _histogram(axis, curve)
    return ChartData(axis, dot_size, cases, bounds, positions, curve_rows(curve), _table(positions))
