"""Accuracy, precision, recall, F1 and their relatives, from four counts or two lists of labels."""

from collections.abc import Iterable

import numpy as np

from ... import checks, limits
from ...checks import InputError, Numeric, quoted
from ...core.explanation import Explanation
from ...core.terms import apply, step, typed
from ...core.values import joined
from ...reading.cases import Labelled, labelled_cases
from ..confusion import CELLS, Confusion, confusion
from ..labels import WHICH_IS_POSITIVE, choose_positive, in_order
from .explain import make_story, outline


def _of_labels(
    cases: Labelled, positive: object, negative: object, beta: Numeric
) -> Explanation[Confusion]:
    names = in_order([*cases.actual.names, *cases.predicted.names])
    asks = (
        WHICH_IS_POSITIVE
        if len(names) <= 2
        else "To score them all, use classes. Or which is positive?"
    )
    chosen = choose_positive(names, asks, positive)
    is_actual, is_predicted = (
        np.array([name == chosen for name in side.names])[side.codes] for side in cases[:2]
    )
    tp = int(np.count_nonzero(is_actual & is_predicted))
    fn, fp = (int(np.count_nonzero(side)) - tp for side in (is_actual, is_predicted))
    others = [name for name in names if name != chosen]
    ours, other = chosen, others[0] if len(others) == 1 else f"not {chosen}"
    # "Predicted 1" reads badly in a sentence.
    if checks.parse_number(chosen) is not None or chosen in ("True", "False"):
        ours, other = "positive", "negative"
    tn = len(is_actual) - tp - fp - fn
    e = counts(tp=tp, fp=fp, fn=fn, tn=tn, beta=beta, positive=ours, negative=negative or other)
    return e.read_as([*cases.notes, f"The positive class is {quoted(chosen)}."])


@checks.names_our_keywords(
    "Write actual= for y_true, predicted= for y_pred and positive= for pos_label."
)
def counts(
    actual: Iterable[object] | None = None,
    predicted: Iterable[object] | None = None,
    *,
    tp: Numeric | None = None,
    fp: Numeric | None = None,
    fn: Numeric | None = None,
    tn: Numeric | None = None,
    beta: Numeric = 1,
    positive: object = None,
    negative: object = None,
    merge: bool | None = None,
    missing: str | None = None,
    as_classes: bool = False,
) -> Explanation[Confusion]:
    """Score two lists of labels or, instead, the four counts of a confusion matrix.

    With labels, `positive` chooses the positive class, and `merge`, `missing` and `as_classes`
    answer the questions that ambiguous labels can raise. With counts, `positive` and `negative`
    only name the classes in sentences.

    >>> counts(tp=40, fp=5, fn=10, tn=45)["f1"].value
    Fraction(16, 19)
    >>> counts([1, 1, 0, 0], [1, 1, 1, 0])["precision"].value
    Fraction(2, 3)
    """
    entered = {"tp": tp, "fp": fp, "fn": fn, "tn": tn}
    lacking = [cell for cell, count in entered.items() if count is None]
    if actual is not None and predicted is not None and len(lacking) == len(entered):
        cases = labelled_cases(actual, predicted, None, merge, missing, as_classes)
        return _of_labels(cases, positive, negative, beta)
    if lacking or actual is not None or predicted is not None:
        says = "Give either the actual and the predicted labels, or the counts tp, fp, fn and tn."
        is_partial = 0 < len(lacking) < len(entered)
        raise InputError(f"{says} There is no count for {joined(lacking)}." if is_partial else says)
    cells = {
        cell: checks.whole(n, f"{cell.upper()} ({CELLS[cell]})") for cell, n in entered.items()
    }
    if not any(cells.values()):
        raise InputError(
            "All four counts are 0, so there is nothing to score. Enter at least one case."
        )
    weight = checks.number(beta, "Beta", 0, 1000)
    names = {
        side: checks.text("" if name is None else name, f"The {side} class", limits.NAME).strip()
        or side
        for side, name in (("positive", positive), ("negative", negative))
    }

    c = confusion(cells["tp"], cells["fp"], cells["fn"], cells["tn"], *names.values())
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
        inputs={**cells, **names},
        settings={"beta": weight},
        results=results,
        headline=("accuracy", "precision", "recall", "f1"),
        detail=c,
        make_story=make_story,
        make_outline=outline,
    )
