"""A curve, reduced to a few hundred rows that a chart can draw."""

from .curve import Curve

Point = dict[str, object]
MOST_POINTS = 200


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


def sketch(curve: Curve) -> dict[str, list[Point]]:
    """All that does not depend on the chosen threshold."""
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


def _range(curve: Curve) -> tuple[float, float]:
    low, high = float(curve.thresholds[-1]), float(curve.thresholds[0])
    return low, high if high > low else low + max(1, abs(low))


def at_threshold(curve: Curve, at: float) -> dict[str, list[Point]]:
    """All that moves with the threshold. The axis makes room for it, and for every score."""
    low, high = _range(curve)
    ends: list[Point] = [{"threshold": min(low, at)}, {"threshold": max(high, at)}]
    return {"point": [point(at, **curve.counts_at(at))], "ends": ends}
