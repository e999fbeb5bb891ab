"""What-ifs around one confusion matrix. Four counts are one point; these are not measurements."""

from ..confusion import Confusion

Point = dict[str, float]
_PREVALENCES = [10 ** (-i / 12) for i in range(36, 12, -1)] + [i / 50 for i in range(5, 50)]


def trade_mistakes(c: Confusion, points: int = 24) -> list[Point]:
    """Keep the number of mistakes, and turn misses into false alarms one for one."""
    tp, fn, fp, tn = c.counts.values()
    fewest, most = -min(fp, tp), min(fn, tn)
    shifts = sorted({0, *(fewest + (most - fewest) * i // points for i in range(points + 1))})
    return [
        {
            "precision": (tp + shift) / (tp + fp + 2 * shift),
            "recall": (tp + shift) / (tp + fn),
            "misses": fn - shift,
            "false_alarms": fp + shift,
        }
        for shift in shifts
        if tp + fn and tp + fp + 2 * shift
    ]


def _at_prevalence(recall: float, specificity: float, prevalence: float) -> Point:
    hits, alarms = recall * prevalence, (1 - specificity) * (1 - prevalence)
    point = {"prevalence": prevalence, "accuracy": hits + specificity * (1 - prevalence)}
    return point | {"precision": hits / (hits + alarms)} if hits + alarms else point


def across_prevalence(c: Confusion) -> tuple[list[Point], list[Point]]:
    """The same recall and specificity on other populations, and the point for this one."""
    if not (c.recall.defined and c.specificity.defined):
        return [], []
    tp, fn, fp, tn = c.counts.values()
    own = (tp + fn) / (tp + fn + fp + tn)
    rates = float(c.recall), float(c.specificity)
    curve = [_at_prevalence(*rates, prevalence) for prevalence in sorted({own, *_PREVALENCES})]
    return curve, [_at_prevalence(*rates, own)]
