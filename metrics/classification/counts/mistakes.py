"""The mistakes that people make with the four counts, and how to read other libraries' output."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from ...core.explanation import Explanation
from ...core.mistakes import FormulaMistake, InputMistake, Mistakes, WrongAnswer
from ...core.printout import Clues, Printout
from ...core.terms import Term
from ...formulas.f1 import f1_mistakes
from ..classes.score import classes
from ..confusion import Confusion, confusion, kappa_mistakes
from ..mistakes import (
    FIRST_LEVEL,
    TRANSPOSED,
    Work,
    argmax_mistakes,
    broadcast_mistakes,
    undefined_as,
    wrong_count_answers,
)
from ..report import Report, read_report


def _misread(description: str, **taken_from: str) -> InputMistake[Confusion]:
    return InputMistake(
        description, lambda e: {to: e.inputs[cell] for to, cell in taken_from.items()}
    )


def averaged_over_both(counts_of: Callable[[Any], Confusion]) -> list[FormulaMistake[Any]]:
    def work(average: str, e: Explanation[Any], key: str) -> Term:
        tp, fn, fp, tn = counts_of(e.detail).counts.values()
        return classes(matrix=[[tp, fn], [fp, tn]], zero_division=0)[f"{average}_{key}"].formula

    return [
        FormulaMistake(
            f"the score is the {average} average over both classes",
            ["precision", "recall", "f1"],
            partial(work, average),
        )
        for average in ("macro", "weighted", "micro")
    ]


def over_every_pair(counts_of: Callable[[Any], Confusion]) -> Work:
    """Return a function that scores the counts from pairing every prediction with every label."""

    def work(e: Explanation[Any], key: str) -> Term:
        (ill, flagged), (healthy, cleared) = counts_of(e.detail).agreement.sides
        pairs = confusion(ill * flagged, healthy * flagged, ill * cleared, healthy * cleared)
        formula: Term = getattr(pairs, key).formula
        return formula

    return work


def _argmax(e: Explanation[Confusion]) -> Iterator[FormulaMistake[Confusion]]:
    (positives, flagged), (negatives, cleared) = e.detail.agreement.sides
    predicted = {"tp": 0, "fp": 0, "fn": positives, "tn": negatives}
    actual = {"tp": 0, "fp": flagged, "fn": 0, "tn": cleared}
    return argmax_mistakes(list(e.results), predicted, actual)


_OF_PAIRS = "accuracy", "precision", "recall", "f1", "specificity", "npv", "fpr"
_WRONG_CORNER = "the confusion matrix is read from the wrong corner"
_OTHER_CLASS = _misread(
    f"the other class is positive: {_WRONG_CORNER}", tp="tn", fp="fn", fn="fp", tn="tp"
)
MISTAKES: Mistakes[Confusion] = [
    _misread(TRANSPOSED, fp="fn", fn="fp"),
    replace(_OTHER_CLASS, effect=FIRST_LEVEL),
    _misread(f"{_WRONG_CORNER}, and transposed", tp="tn", tn="tp"),
    *f1_mistakes("f1"),
    undefined_as(0),
    undefined_as(1),
    *averaged_over_both(lambda counts: counts),
    _argmax,
    *broadcast_mistakes(_OF_PAIRS, over_every_pair(lambda counts: counts)),
    lambda e: kappa_mistakes(e.detail.agreement),
]


def wrong_answers(e: Explanation[Confusion], key: str) -> Iterator[WrongAnswer]:
    return wrong_count_answers(e.detail, key)


_USUAL_POSITIVES = "1", "1.0", "true", "yes", "positive", "pos"


def _counts(e: Explanation[Any]) -> Confusion:
    """Return the confusion matrix of an explanation from `counts` or from `thresholds`."""
    counts: Confusion = e.detail if isinstance(e.detail, Confusion) else e.detail.confusion
    return counts


def _positives(e: Explanation[Any]) -> int:
    counts = _counts(e).counts
    return counts["tp"] + counts["fn"]


def _positive_row(report: Report, e: Explanation[Any]) -> str:
    """Return the name of the report's positive class.

    It is found by its name, or else by its support, or else it is the last class in the report.
    """
    named = [x for x in (_counts(e).positive.lower(), *_USUAL_POSITIVES) if x in report.classes]
    sized = [name for name, row in report.classes.items() if row.support == _positives(e)]
    return named[0] if named else (sized or list(report.classes))[-1]


def clues(e: Explanation[Any], printout: Printout) -> Clues | None:
    if not (report := read_report(printout)) or not report.classes:
        return None
    positive = _positive_row(report, e)
    row, others = report.classes[positive], [x for x in report.classes if x != positive]
    results = row.scores()
    if len(others) == 1:
        negative = report.classes[others[0]]
        results |= {**report.accuracy, "specificity": negative.recall, "npv": negative.precision}
    hint = ""
    if row.support != _positives(e):
        hint = (
            f"Your report has {row.support:,.0f} actual positives (the support of that class), "
            f"and the input here has {_positives(e):,}."
        )
    return Clues(
        results,
        checks=lambda other: [_positives(other) == row.support],
        hint=lambda: hint,
        is_a_report=True,
    )
