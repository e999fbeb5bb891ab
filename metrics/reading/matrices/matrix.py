"""A confusion matrix, and the counts and names in its cells."""

import re
from dataclasses import dataclass, replace

from ... import checks, limits
from ...checks import InputError
from ..delimited import Rows

AXIS_PREFIX = re.compile(
    r"(?:pred(?:icted|ictions?|s)?|y_?pred|y_?hat|fit(?:ted)?|actual|true|truth|reference|gold"
    r"|obs(?:erved)?|y_?true|y_?test|real)[ :_=]+(?=\S)",
    re.IGNORECASE,
)
AXES = {
    True: "Its headings say that rows are predicted and columns actual.",
    False: "Its headings say that rows are actual and columns predicted.",
    None: "Nothing names its sides, so rows were read as actual and columns as predicted.",
}
# A fast path, since a million cells are too many for the full checks. For 45, numpy prints "45."
# and pandas "45.0".
_PLAIN = re.compile(rf"(\d{{1,{len(str(limits.COUNT)) - 1}}})(?:\.0?)?")
_DECIMAL = re.compile(r"\d{1,20}(?:\.\d{0,20})?(?:e[+-]\d\d)?")
_NORMALIZED = (
    "This matrix holds shares, not counts. A normalized matrix has lost the sizes of the classes, "
    "which precision and accuracy need. Print it again without normalize=."
)


@dataclass(frozen=True)
class Matrix:
    """A confusion matrix whose rows are actual classes and whose columns are predicted classes.

    `how` tells the user how the orientation was decided.
    """

    labels: list[str]
    rows: list[list[int]]
    how: str
    positive: str | None = None

    def transposed(self) -> "Matrix":
        rows = [list(column) for column in zip(*self.rows, strict=True)]
        return replace(self, rows=rows, how=f"{self.how} Then, as you asked, the two were swapped.")


def check_classes(count: int) -> None:
    if count > limits.CLASSES:
        raise InputError(f"The matrix has more than the limit of {limits.CLASSES:,} classes.")


def _count(cell: str, row: int) -> int:
    if plain := _PLAIN.fullmatch(cell):
        return int(plain[1])
    exact = checks.parse_number(cell)
    if exact is not None and ("%" in cell or 0 < exact < 1):
        raise InputError(_NORMALIZED)
    return checks.whole(cell, f"A count in row {row}")


def is_count(cell: str) -> bool:
    return bool(_DECIMAL.fullmatch(cell)) or checks.parse_number(cell.replace(",", "")) is not None


def counts_in(rows: Rows) -> list[list[int]]:
    # One row and one column may be totals.
    check_classes(max(len(rows), *map(len, rows)) - 1)
    known: dict[str, int] = {}
    for number, row in enumerate(rows, 1):
        known |= {cell: _count(cell, number) for cell in dict.fromkeys(row) if cell not in known}
    counts = [[known[cell] for cell in row] for row in rows]
    if all(sum(row) == 1 for row in counts) and all("." in cell for row in rows for cell in row):
        raise InputError(_NORMALIZED)
    return counts


def class_name(cell: str) -> str:
    return AXIS_PREFIX.sub("", cell, count=1) if AXIS_PREFIX.match(cell) else cell


def check_two_classes(matrix: Matrix) -> None:
    if len(matrix.labels) != 2:
        raise InputError(
            f"This matrix has {len(matrix.labels)} classes, and the four counts need two. "
            "The Many classes page (classes) takes more."
        )


def binary_counts(matrix: Matrix, positive: str) -> dict[str, int]:
    yes = matrix.labels.index(positive)
    (tp, fn), (fp, tn) = ([matrix.rows[i][j] for j in (yes, 1 - yes)] for i in (yes, 1 - yes))
    return {"tp": tp, "fp": fp, "fn": fn, "tn": tn}
