"""Hypothetical variations of one confusion matrix, for charts.

Four counts give only one point, so the other points are not measurements.
"""

from ..confusion import Confusion

Point = dict[str, float]
_PREVALENCES = [10 ** (-i / 12) for i in range(36, 12, -1)] + [i / 50 for i in range(5, 50)]


def trade_mistakes(c: Confusion, points: int = 24) -> list[Point]:
    """Return the precision and recall as false negatives are traded for false positives.

    The trade is one for one, so the total number of mistakes stays the same.
    """
    tp, fn, fp, tn = c.counts.values()
    fewest, most = -min(fp, tp), min(fn, tn)
    shifts = sorted({0, *(fewest + (most - fewest) * i // points for i in range(points + 1))})
    return [
        {
            "precision": (tp + shift) / (tp + fp + 2 * shift),
            "recall": (tp + shift) / (tp + fn),
            "fn": fn - shift,
            "fp": fp + shift,
        }
        for shift in shifts
        if tp + fn and tp + fp + 2 * shift
    ]


def _at_prevalence(recall: float, specificity: float, prevalence: float) -> Point:
    tp_share, fp_share = recall * prevalence, (1 - specificity) * (1 - prevalence)
    point = {"prevalence": prevalence, "accuracy": tp_share + specificity * (1 - prevalence)}
    return point | {"precision": tp_share / (tp_share + fp_share)} if tp_share + fp_share else point


def across_prevalence(c: Confusion) -> tuple[list[Point], list[Point]]:
    """Return accuracy and precision over a range of prevalences, and at the observed one.

    Recall and specificity are held fixed. Both lists are empty if either of them is undefined.
    """
    if not (c.recall.defined and c.specificity.defined):
        return [], []
    tp, fn, fp, tn = c.counts.values()
    own = (tp + fn) / (tp + fn + fp + tn)
    rates = float(c.recall), float(c.specificity)
    curve = [_at_prevalence(*rates, prevalence) for prevalence in sorted({own, *_PREVALENCES})]
    return curve, [_at_prevalence(*rates, own)]
