"""Slips that any yes-or-no score is open to."""

from ..working.slips import Detail, FormulaSlip
from ..working.terms import because

TRANSPOSED = "the matrix is transposed, or the arguments are swapped"
FIRST_LEVEL = (
    "R’s caret and yardstick take the first class as positive, unless told otherwise, "
    "and so does scikit-learn with pos_label=0"
)


def undefined_as(value: int) -> FormulaSlip[Detail]:
    counted = because(value, f"0/0 is counted as {value}")
    return FormulaSlip(
        f"0/0 counted as {value} (zero_division)",
        ["precision", "recall", "f1", "fbeta", "specificity", "mcc", "average_precision"],
        lambda e, key: None if e[key].defined else counted,
    )
