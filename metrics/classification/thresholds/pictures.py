"""The geometry and the data for drawing a threshold's pictures.

`spread` lays out the cases along the score axis. `paths` gives the precision–recall (PR) and ROC
curves as SVG paths, and `chart_rows` and `threshold_marker` give them as data for charts.
"""

import math
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from ...core.outline import Stop, Tile
from ...core.values import as_typed
from ..confusion import Confusion, confusion, meaning
from .curve import Curve, Floats

MOST_DOTS = 1_000
MOST_STEPS = 110
# A curve is thinned to this many points for an SVG path, and for a chart.
MOST_PATH_POINTS = 150
MOST_POINTS = 200
# Lengths are fractions of the picture's width. _HEIGHT is the height of both classes' bands.
_HEIGHT = 0.38
_LOWEST_BAND = 0.07
_DOT_SIZES = 0.045, 0.035, 0.028, 0.022, 0.018, 0.015, 0.0125, 0.0105, 0.009, 0.0075

# A position along the axis, followed by a dot's row or a bar's height.
Mark = tuple[float, float]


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

    def place(self, score: float) -> float:
        low, high = float(self.first * self.step), float(self.last * self.step)
        return round((min(max(score, low), high) - low) / (high - low), 6)

    @property
    def ticks(self) -> list[tuple[float, str]]:
        labelled = [at for at in self.thresholds if at / self.step % 20 == 0]
        return [(self.place(float(at)), f"{float(at):.10g}") for at in labelled]


class CaseLayout(NamedTuple):
    """The layout of the cases along the score axis, as dots or as the bars of a histogram.

    `size` is the width of a dot or a bar, and `bands` holds the height of each class's band.
    """

    axis: Axis
    kind: str
    size: float
    bands: tuple[float, float]
    positives: list[Mark]
    negatives: list[Mark]
    stops: list[Stop]


def _axis(curve: Curve) -> Axis:
    low, high = (Fraction(repr(float(curve.thresholds[i]))) for i in (-1, 0))
    if low >= 0 and high <= 1 and (high - low > Fraction(1, 2) or low == high):
        low, high = Fraction(0), max(high, Fraction(99, 100))
    # Steps any finer than this could not be told apart as floats.
    span = max(high - low or 1, abs(high) / 10**9, Fraction(1, 10**290))
    power = Fraction(10) ** math.floor(math.log10(span / MOST_STEPS))
    step = next(power * n for n in (1, 2, 5, 10, 20) if span <= MOST_STEPS * power * n)
    return Axis(math.floor(low / step), math.floor(high / step) + 1, step)


def _stacked_dots(places: list[float], size: float) -> list[Mark] | None:
    """Put each dot at its score, in the lowest row with room. Return None if one does not fit."""
    row_ends = [-1.0] * int(_HEIGHT / size)
    dots: list[Mark] = []
    for place in places:
        row = next((row for row, end in enumerate(row_ends) if place - end >= size), None)
        if row is None:
            return None
        row_ends[row] = place
        dots.append((place, row))
    return dots


def _band_height(dots: list[Mark], size: float) -> float:
    return max([_LOWEST_BAND, *(size * (row + 1) for _, row in dots)])


def _histogram_bars(axis: Axis, sides: tuple[Floats, Floats]) -> list[list[Mark]]:
    """Return a histogram of each class. Both share one scale, so that a rare class looks rare."""
    edges = list(map(float, axis.thresholds))
    counts = [np.diff(np.searchsorted(scores, edges)).tolist() for scores in sides]
    tallest = max(1, *counts[0], *counts[1])
    return [
        [(axis.place(at), round(n / tallest, 3)) for at, n in zip(edges, side, strict=False) if n]
        for side in counts
    ]


def tiles(c: Confusion) -> list[Tile]:
    return [
        Tile(c.precision, "Alarms that were right", key="precision"),
        Tile(c.recall, "Real cases found", key="recall"),
    ]


def dial_stop(curve: Curve, axis: Axis, at: float) -> Stop:
    """Return the positions and the texts that the pictures show when the threshold is `at`."""
    counts = curve.counts_at(at)
    c = confusion(counts["tp"], counts["fp"], counts["fn"], counts["tn"])
    precision, recall = tiles(c)
    places = {
        "x": axis.place(at),
        "precision": round(c.precision.float_or_none or 0, 3),
        "recall": round(c.recall.float_or_none or 0, 3),
        "defined": int(c.precision.defined and c.recall.defined),
    }
    texts = {cell: f"{count:,}" for cell, count in counts.items()}
    texts |= {f"{cell}-words": meaning(cell, count) for cell, count in counts.items()}
    spoken = f"{as_typed(at)}: precision {precision.figure}, recall {recall.figure}"
    texts |= {"x": f"{at:.10g}", "spoken": spoken, **precision.texts, **recall.texts}
    return Stop(as_typed(at), places, texts)


def spread(curve: Curve) -> CaseLayout:
    """Lay out the cases as the largest dots that fit, or as histograms if there are too many."""
    axis, sides = _axis(curve), (curve.positives, curve.negatives)
    stops = [dial_stop(curve, axis, float(at)) for at in axis.thresholds]
    if sum(map(len, sides)) <= MOST_DOTS:
        places = [list(map(axis.place, scores.tolist())) for scores in sides]
        for size in _DOT_SIZES:
            above, below = (_stacked_dots(side, size) for side in places)
            if above is None or below is None:
                continue
            up, down = (_band_height(dots, size) for dots in (above, below))
            if (spare := _HEIGHT - up - down) >= 0:
                bands = up + spare / 2, down + spare / 2
                return CaseLayout(axis, "dots", size, bands, above, below, stops)
    upper, lower = _histogram_bars(axis, sides)
    width = 1 / (axis.last - axis.first)
    return CaseLayout(axis, "bars", width, (_HEIGHT / 2, _HEIGHT / 2), upper, lower, stops)


class Paths(NamedTuple):
    """The SVG paths of the precision–recall and ROC curves, in a box of 100 by 100.

    Both are empty if there is no actual positive. The ROC path also needs an actual negative.
    """

    precision_recall: str
    roc: str


def paths(curve: Curve) -> Paths:
    """Return the precision–recall and ROC curves as SVG paths."""
    positives, negatives = len(curve.positives), len(curve.negatives)
    if not positives:
        return Paths("", "")
    kept = curve.thinned(MOST_PATH_POINTS)
    points = list(zip(curve.tp[kept].tolist(), curve.fp[kept].tolist(), strict=True))
    # Each step is as high as the precision at its right end, as in average precision.
    steps = [f"V{100 * fp / (tp + fp):.1f}H{100 * tp / positives:.1f}" for tp, fp in points]
    roc = ""
    if negatives:
        lines = [
            f"L{100 * fp / negatives:.1f},{100 - 100 * tp / positives:.1f}" for tp, fp in points
        ]
        roc = "M0,100" + "".join(lines)
    return Paths("M0,0" + "".join(steps), roc)


Point = dict[str, object]


def point(threshold: float, tp: int, fp: int, fn: int, tn: int) -> Point:
    def share(top: int, bottom: int) -> float | None:
        return top / bottom if bottom else None

    return {
        "threshold": threshold,
        "precision": share(tp, tp + fp),
        "recall": share(tp, tp + fn),
        "F1": share(2 * tp, 2 * tp + fp + fn),
        "fpr": share(fp, fp + tn),
        **{"TP": tp, "FP": fp, "FN": fn, "TN": tn},
    }


def chart_rows(curve: Curve) -> dict[str, list[Point]]:
    """Return the chart data for the curves, which does not depend on the chosen threshold."""
    positives, negatives = len(curve.positives), len(curve.negatives)
    kept = curve.thinned(MOST_POINTS)
    rows = zip(*(a[kept].tolist() for a in (curve.thresholds, curve.tp, curve.fp)), strict=True)
    points = [point(at, tp, fp, positives - tp, negatives - fp) for at, tp, fp in rows]
    # By convention the PR curve starts at precision 1, where nothing is predicted positive.
    start: Point = {"recall": 0.0, "precision": 1.0, "fpr": 0.0}
    path = [{"rank": i, **{key: p[key] for key in start}} for i, p in enumerate([start, *points])]
    steps = [
        {"from": before["recall"], "recall": p["recall"], "precision": p["precision"]}
        for before, p in zip(path, points, strict=False)
        if p["recall"] != before["recall"]
    ]
    chance: list[Point] = [{"precision": positives / (positives + negatives)}]
    return {"curve": points, "path": path, "steps": steps, "chance": chance}


def _score_range(curve: Curve) -> tuple[float, float]:
    low, high = float(curve.thresholds[-1]), float(curve.thresholds[0])
    return low, high if high > low else low + max(1, abs(low))


def threshold_marker(curve: Curve, at: float) -> dict[str, list[Point]]:
    """Return the chart data that depends on the threshold: its point, and the ends of the axis.

    The axis is wide enough for the threshold and for every score.
    """
    low, high = _score_range(curve)
    ends: list[Point] = [{"threshold": min(low, at)}, {"threshold": max(high, at)}]
    return {"point": [point(at, **curve.counts_at(at))], "ends": ends}
