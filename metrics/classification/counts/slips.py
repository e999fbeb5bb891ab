from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from ...working.explanation import Explanation
from ...working.f1 import f1_slips
from ...working.slips import FormulaSlip, InputSlip, Slips
from ...working.terms import Term
from ..agreement import kappa_slips
from ..classes.score import classes
from ..confusion import Confusion, confusion
from ..slips import FIRST_LEVEL, TRANSPOSED, Work, argmax_slips, broadcast_slips, undefined_as


def _misread(description: str, **taken_from: str) -> InputSlip[Confusion]:
    return InputSlip(description, lambda e: {to: e.inputs[cell] for to, cell in taken_from.items()})


def averaged_over_both(counts_of: Callable[[Any], Confusion]) -> list[FormulaSlip[Any]]:
    def work(average: str, e: Explanation[Any], key: str) -> Term:
        tp, fn, fp, tn = counts_of(e.detail).counts.values()
        return classes(matrix=[[tp, fn], [fp, tn]], zero_division=0)[f"{average}_{key}"].formula

    return [
        FormulaSlip(
            f"the {average} average over both classes",
            ["precision", "recall", "f1"],
            partial(work, average),
        )
        for average in ("macro", "weighted", "micro")
    ]


def over_every_pair(counts_of: Callable[[Any], Confusion]) -> Work:
    """Return the formulas of the counts that pair each prediction with every actual label."""

    def work(e: Explanation[Any], key: str) -> Term:
        (ill, flagged), (healthy, cleared) = counts_of(e.detail).agreement.sides
        pairs = confusion(ill * flagged, healthy * flagged, ill * cleared, healthy * cleared)
        formula: Term = getattr(pairs, key).formula
        return formula

    return work


def _argmax(e: Explanation[Confusion]) -> Iterator[FormulaSlip[Confusion]]:
    (positives, flagged), (negatives, cleared) = e.detail.agreement.sides
    predicted = {"tp": 0, "fp": 0, "fn": positives, "tn": negatives}
    actual = {"tp": 0, "fp": flagged, "fn": 0, "tn": cleared}
    return argmax_slips(list(e.results), predicted, actual)


_OF_PAIRS = "accuracy", "precision", "recall", "f1", "specificity", "npv", "fpr"
_WRONG_CORNER = "the matrix is read from the wrong corner"
_OTHER_CLASS = _misread(
    f"the other class is positive: {_WRONG_CORNER}", tp="tn", fp="fn", fn="fp", tn="tp"
)
SLIPS: Slips[Confusion] = [
    _misread(TRANSPOSED, fp="fn", fn="fp"),
    replace(_OTHER_CLASS, effect=FIRST_LEVEL),
    _misread(f"{_WRONG_CORNER}, and transposed", tp="tn", tn="tp"),
    *f1_slips("f1"),
    undefined_as(0),
    undefined_as(1),
    *averaged_over_both(lambda counts: counts),
    _argmax,
    *broadcast_slips(_OF_PAIRS, over_every_pair(lambda counts: counts)),
    lambda e: kappa_slips(e.detail.agreement),
]
