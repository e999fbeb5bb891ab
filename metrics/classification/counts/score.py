"""Accuracy, precision, recall, F1 and their relatives, from four counts."""

from ... import checks, limits
from ...checks import InputError, Numeric
from ...core.explanation import Explanation
from ...core.terms import apply, step, typed
from ..confusion import CELLS, Confusion, confusion
from .explain import make_story, outline


def counts(
    *,
    tp: Numeric,
    fp: Numeric,
    fn: Numeric,
    tn: Numeric,
    beta: Numeric = 1,
    positive: str = "positive",
    negative: str = "negative",
) -> Explanation[Confusion]:
    """Score a confusion matrix. `positive` and `negative` name the classes in sentences.

    >>> counts(tp=40, fp=5, fn=10, tn=45)["f1"].value
    Fraction(16, 19)
    """
    entered = {"tp": tp, "fp": fp, "fn": fn, "tn": tn}
    cells = {
        cell: checks.whole(n, f"{cell.upper()} ({CELLS[cell]})") for cell, n in entered.items()
    }
    if not any(cells.values()):
        raise InputError(
            "All four counts are 0, so there is nothing to score. Enter at least one case."
        )
    weight = checks.number(beta, "Beta", 0, 1000)
    positive = checks.text(positive, "The positive class", limits.NAME).strip() or "positive"
    negative = checks.text(negative, "The negative class", limits.NAME).strip() or "negative"

    c = confusion(cells["tp"], cells["fp"], cells["fn"], cells["tn"], positive, negative)
    commoner = apply("max", c.tp + c.fn, c.fp + c.tn)
    results = {
        "accuracy": c.accuracy,
        "precision": c.precision,
        "recall": c.recall,
        "f1": c.f1,
        "fbeta": c.fbeta(typed("β", weight)),
        "specificity": c.specificity,
        "balanced_accuracy": c.balanced_accuracy,
        "mcc": c.mcc,
        "baseline": step(
            "Majority-class baseline", commoner / (c.tp + c.fp + c.fn + c.tn), "Baseline"
        ),
        "npv": c.npv,
        "fpr": c.fpr,
        **c.agreement.results,
    }
    return Explanation(
        metric="counts",
        title="Accuracy, precision, recall and F1",
        inputs={**cells, "positive": positive, "negative": negative},
        settings={"beta": weight},
        results=results,
        headline=("accuracy", "precision", "recall", "f1"),
        detail=c,
        make_story=make_story,
        make_outline=outline,
    )
