from ...working.explanation import Arguments, Explanation
from ...working.f1 import f1_slips
from ...working.slips import FormulaSlip, InputSlip, Slips
from ...working.terms import Term, given, total
from ..slips import TRANSPOSED
from .counts import SCORES, ClassCounts

_NONE_LABELS = {"none", "na", "n/a", "null", "nan"}


def _without_none(e: Explanation[ClassCounts]) -> Arguments | None:
    labels, matrix = e.detail.labels, e.detail.matrix
    kept = [i for i, label in enumerate(labels) if label.lower() not in _NONE_LABELS]
    if len(kept) == len(labels):
        return None
    rows = [[matrix[i][j] for j in kept] for i in kept]
    return {"labels": [labels[i] for i in kept], "matrix": rows}


def _one_class(place: int, name: str) -> FormulaSlip[ClassCounts]:
    return FormulaSlip(
        f"the score of the {name} class alone, as with average=binary",
        [f"{average}_{key}" for average in ("macro", "weighted") for key in SCORES],
        lambda e, key: getattr(e.detail.each[place], key.partition("_")[2]),
    )


def _mean_accuracy(e: Explanation[ClassCounts], _: str) -> Term:
    each = [c.accuracy for c in e.detail.each]
    return total(each, "Accuracy") / given("classes", len(each))


SLIPS: Slips[ClassCounts] = [
    InputSlip(TRANSPOSED, lambda e: {"matrix": list(zip(*e.detail.matrix, strict=True))}),
    InputSlip("rows labelled None are dropped, as pandas’ missing values are", _without_none),
    *f1_slips("macro_f1", "weighted_f1", "micro_f1"),
    _one_class(0, "first"),
    _one_class(-1, "last"),
    FormulaSlip("the mean of each class’s accuracy against the rest", ["accuracy"], _mean_accuracy),
]
