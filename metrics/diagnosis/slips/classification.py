"""Slips with counts, classes, curves and None labels."""

import math
from collections.abc import Callable

from ...classification.aspects.overall import METHODS
from ...classification.aspects.score import aspects
from ...classification.aspects.verdicts import RULES
from ...classification.class_counts import SCORES
from ...classification.classes import classes
from ...classification.confusion import harmonic_mean
from ...classification.counts import counts
from ...classification.thresholds import thresholds
from ...working.terms import Term, because, given, total
from ..family import Arguments, Family, Formula, Redo, Scored, Slips, unexplained

_F1S = ["f1", *(f"{kind}_f1" for kind in ("macro", "weighted", "micro", "aspect", "pair"))]
_NONE_LABELS = {"none", "na", "n/a", "null", "nan"}


def _both(e: Scored, key: str) -> tuple[Term, Term]:
    return e[key.replace("f1", "precision")], e[key.replace("f1", "recall")]


F1_SLIPS = [
    Formula(
        "F1 as the plain mean of precision and recall",
        _F1S,
        lambda e, key: (_both(e, key)[0] + _both(e, key)[1]) / 2,
    ),
    Formula(
        "F1 with ½ in place of 2, a quarter of the truth",
        _F1S,
        lambda e, key: harmonic_mean(*_both(e, key)) / 4,
    ),
    Formula(
        "F1 without the 2, half of the truth",
        _F1S,
        lambda e, key: harmonic_mean(*_both(e, key)) / 2,
    ),
]


def _undefined_as(value: int) -> Formula:
    keys = ["precision", "recall", "f1", "fbeta", "specificity", "mcc", "average_precision"]
    counted = because(value, f"0/0 is counted as {value}")
    return Formula(
        f"0/0 counted as {value} (zero_division)",
        keys,
        lambda e, key: None if e[key].defined else counted,
    )


def _cells(order: str) -> Callable[[Scored], Arguments]:
    """What lands in TP, FP, FN and TN when the matrix is misread."""
    return lambda e: {
        to: e.inputs[cell] for to, cell in zip(("tp", "fp", "fn", "tn"), order.split(), strict=True)
    }


def _averaged(average: str) -> Formula:
    def work(e: Scored, key: str) -> Term:
        tp, fn, fp, tn = e.detail.counts.values()
        return classes(matrix=[[tp, fn], [fp, tn]], zero_division=0)[f"{average}_{key}"].formula

    return Formula(f"the {average} average over both classes", list(SCORES), work)


COUNTS: Slips = [
    Redo("the matrix is transposed, or the arguments are swapped", _cells("tp fn fp tn")),
    Redo(
        "the other class is positive: the matrix is read from the wrong corner",
        _cells("tn fn fp tp"),
    ),
    Redo("the matrix is read from the wrong corner, and transposed", _cells("tn fp fn tp")),
    *F1_SLIPS,
    *map(_undefined_as, (0, 1)),
    *map(_averaged, ("macro", "weighted", "micro")),
]


def _without_none(e: Scored) -> Arguments | None:
    labels, matrix = e.inputs["labels"], e.inputs["matrix"]
    kept = [i for i, label in enumerate(labels) if label.lower() not in _NONE_LABELS]
    if len(kept) == len(labels):
        return None
    return {
        "labels": [labels[i] for i in kept],
        "matrix": [[matrix[i][j] for j in kept] for i in kept],
    }


def _one_class(place: int, name: str) -> Formula:
    keys = [f"{average}_{key}" for average in ("macro", "weighted") for key in SCORES]
    return Formula(
        f"the score of the {name} class alone, as with average=binary",
        keys,
        lambda e, key: getattr(e.detail.each[place], key.partition("_")[2]),
    )


CLASSES: Slips = [
    Redo(
        "the matrix is transposed, or the arguments are swapped",
        lambda e: {"matrix": list(zip(*e.inputs["matrix"], strict=True))},
    ),
    Redo("rows labelled None are dropped, as pandas’ missing values are", _without_none),
    *F1_SLIPS,
    _one_class(0, "first"),
    _one_class(-1, "last"),
    Formula(
        "the mean of each class’s accuracy against the rest",
        ["accuracy"],
        lambda e, _: (
            total([c.accuracy for c in e.detail.each], "Accuracy")
            / given("classes", len(e.detail.each))
        ),
    ),
]


def _retrieved(e: Scored) -> Arguments:
    ranking, at, _ = e.detail
    kept = ranking.scores >= at
    return {"actual": ranking.is_positive[kept], "scores": ranking.scores[kept], "positive": None}


THRESHOLDS: Slips = [
    Redo(
        "> in place of ≥ at the threshold", lambda e: {"at": math.nextafter(e.detail.at, math.inf)}
    ),
    Redo(
        "the other class is positive, with the same scores",
        lambda e: {"actual": ~e.detail.ranking.is_positive, "positive": None},
    ),
    Redo(
        "hard labels are given in place of scores",
        lambda e: {"scores": (e.detail.ranking.scores >= e.detail.at).astype(float), "at": 0.5},
    ),
    Redo("only the retrieved items count, those at or above the threshold", _retrieved),
    Formula(
        "1 − AUC: the classes or the scores are reversed", ["roc_auc"], lambda e, key: 1 - e[key]
    ),
    Formula(
        "the trapezoid in place of the step sum",
        ["average_precision"],
        lambda e, _: e["pr_trapezoid"].formula,
    ),
    *F1_SLIPS,
    *map(_undefined_as, (0, 1)),
]


def _rows_where(keep: Callable[..., bool]) -> Callable[[Scored], Arguments]:
    def changes(e: Scored) -> Arguments:
        answers = e.detail.judged.answers
        kept = [
            i
            for i, sides in enumerate(zip(answers.gold, answers.predicted, strict=True))
            if keep(sides)
        ]
        return {name: [column[i] for i in kept] for name, column in e.inputs.items()}

    return changes


ASPECTS: Slips = [
    Redo(
        "the arguments are swapped",
        lambda e: {"actual": e.inputs["predicted"], "predicted": e.inputs["actual"]},
    ),
    Redo("rows with None on either side are dropped", _rows_where(all)),
    Redo("rows with None on both sides are dropped", _rows_where(any)),
    *F1_SLIPS,
]

FAMILIES = {
    "counts": Family(counts, COUNTS),
    "classes": Family(
        classes,
        CLASSES,
        settings=lambda e: {
            "zero_division": {0: "0/0 counted as 0, as in scikit-learn", 1: "0/0 counted as 1"}
        },
        size=lambda e: len(e.detail.labels) ** 2 // 4,
    ),
    "thresholds": Family(
        thresholds,
        THRESHOLDS,
        settings=lambda e: {"at": unexplained([0.5, 0.0])},
        size=lambda e: len(e.detail.ranking.scores) // 20,
    ),
    "aspects": Family(
        aspects,
        ASPECTS,
        settings=lambda e: {"wrong_label": RULES, "method": METHODS},
        usual=[
            *(
                f"{level}_{key}"
                for level in ("aspect", "pair")
                for key in ("f1", "accuracy", *list(SCORES)[:2])
            ),
            "sentiment_accuracy",
            "overall",
        ],
        size=lambda e: 2 * len(e.inputs["actual"]),
    ),
}
