"""Interpolated average precision, as object detection and older retrieval papers report it."""

from collections.abc import Callable

import numpy as np

from ...working.explanation import Explanation
from ...working.slips import RARE, USUAL, FormulaSlip
from ...working.terms import Term, given
from .curve import Curve, Floats
from .story import AtThreshold

_EFFECT = "each precision is raised to the best one at that recall or beyond"


def _envelope(curve: Curve) -> Floats:
    return np.maximum.accumulate(curve.precision[::-1])[::-1]


def _every_point(curve: Curve) -> Term:
    area = given("Σ gained × best precision", float(curve.gained @ _envelope(curve)))
    return area / given("positives", len(curve.positives))


def _at_levels(levels: Floats) -> Callable[[Curve], Term]:
    def mean(curve: Curve) -> Term:
        reached = np.searchsorted(curve.tp / len(curve.positives), levels)
        best = given("Σ best precision", float(_envelope(curve)[reached].sum()))
        return best / given("recall levels", len(levels))

    return mean


def _slip(how: str, area: Callable[[Curve], Term], rarity: float) -> FormulaSlip[AtThreshold]:
    def work(e: Explanation[AtThreshold], _: str) -> Term | None:
        curve = e.detail.ranking.curve
        return area(curve) if len(curve.positives) else None

    return FormulaSlip(
        f"interpolated average precision, {how}",
        ["average_precision"],
        work,
        effect=_EFFECT,
        rarity=rarity,
        in_code=True,
    )


# Most code steps through the levels in floating point, where 3 × 0.1 lies just above a recall of
# 3/10. That changes the score, so both kinds of level are tried.
SLIPS = [
    _slip("at 11 recall levels (PASCAL VOC 2007)", _at_levels(np.arange(11) / 10), USUAL),
    _slip("at 11 recall levels in floating point", _at_levels(np.linspace(0, 1, 11)), RARE),
    _slip("at every point (PASCAL VOC from 2010)", _every_point, USUAL),
    _slip("at 101 recall levels (COCO)", _at_levels(np.linspace(0, 1, 101)), USUAL),
    _slip("at 101 exact recall levels", _at_levels(np.arange(101) / 100), RARE),
    _slip("at 40 recall levels (KITTI)", _at_levels(np.arange(1, 41) / 40), RARE),
]
