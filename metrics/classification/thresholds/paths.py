"""The PR and ROC curves as SVG paths in a square of side 100, with the origin at the top left."""

from typing import NamedTuple

from .curve import Curve

MOST_POINTS = 150


class Paths(NamedTuple):
    """A curve is empty if a class that it needs is."""

    precision_recall: str
    roc: str


def paths(curve: Curve) -> Paths:
    positives, negatives = len(curve.positives), len(curve.negatives)
    if not positives:
        return Paths("", "")
    kept = curve.thinned(MOST_POINTS)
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
