"""Finding the threshold that meets a goal. Among equals, the highest wins."""

import numpy as np

from ... import checks
from ...checks import InputError, Numeric
from ...working.values import as_typed, decimal
from .curve import Curve


def best_f1(curve: Curve) -> float:
    return float(curve.thresholds[np.argmax(curve.f1)])


def _share(required: Numeric, name: str, curve: Curve) -> float:
    if not len(curve.positives):
        raise InputError(f"There is no positive case, so no {name} can be reached.")
    return float(checks.number(required, f"The required {name}", 0, 1))


def with_recall(curve: Curve, required: Numeric) -> float:
    """The highest threshold that reaches this recall."""
    least = _share(required, "recall", curve)
    return float(curve.thresholds[np.argmax(curve.tp / len(curve.positives) >= least)])


def with_precision(curve: Curve, required: Numeric) -> float:
    """Of the thresholds that reach this precision, the one with the most recall."""
    least = _share(required, "precision", curve)
    if not (enough := curve.precision >= least).any():
        best = decimal(float(curve.precision.max()))
        raise InputError(f"No threshold reaches precision {as_typed(least)}; the best is {best}.")
    return float(curve.thresholds[np.argmax(np.where(enough, curve.tp, -1))])


def lowest_cost(curve: Curve, miss: Numeric, false_alarm: Numeric) -> tuple[float, float]:
    """The cheapest threshold and its cost. It may lie above every score."""
    per_miss = float(checks.number(miss, "The price of a miss", 0, 10**12))
    per_alarm = float(checks.number(false_alarm, "The price of a false alarm", 0, 10**12))
    tp, fp = np.insert(curve.tp, 0, 0), np.insert(curve.fp, 0, 0)
    costs = per_miss * (len(curve.positives) - tp) + per_alarm * fp
    top = float(curve.thresholds[0])
    above_all = float(f"{top + max(abs(top), 1) / 100:.4g}")
    cheapest = int(np.argmin(costs))
    return float(curve.thresholds[cheapest - 1]) if cheapest else above_all, float(costs[cheapest])
