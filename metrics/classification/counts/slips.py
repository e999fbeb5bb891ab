from ...working.explanation import Explanation
from ...working.f1 import f1_slips
from ...working.slips import FormulaSlip, InputSlip, Slips
from ...working.terms import Term
from ..classes.score import classes
from ..confusion import Confusion
from ..slips import TRANSPOSED, undefined_as


def _misread(description: str, **taken_from: str) -> InputSlip[Confusion]:
    return InputSlip(description, lambda e: {to: e.inputs[cell] for to, cell in taken_from.items()})


def _averaged(average: str) -> FormulaSlip[Confusion]:
    def work(e: Explanation[Confusion], key: str) -> Term:
        tp, fn, fp, tn = e.detail.counts.values()
        return classes(matrix=[[tp, fn], [fp, tn]], zero_division=0)[f"{average}_{key}"].formula

    return FormulaSlip(
        f"the {average} average over both classes", ["precision", "recall", "f1"], work
    )


_WRONG_CORNER = "the matrix is read from the wrong corner"
SLIPS: Slips[Confusion] = [
    _misread(TRANSPOSED, fp="fn", fn="fp"),
    _misread(f"the other class is positive: {_WRONG_CORNER}", tp="tn", fp="fn", fn="fp", tn="tp"),
    _misread(f"{_WRONG_CORNER}, and transposed", tp="tn", tn="tp"),
    *f1_slips("f1"),
    undefined_as(0),
    undefined_as(1),
    *map(_averaged, ("macro", "weighted", "micro")),
]
