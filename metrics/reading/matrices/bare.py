"""Counts with no labels on their rows, as scikit-learn prints them, and any words above them."""

import re
from dataclasses import replace

from ...checks import InputError
from ...core.values import plural
from ...questions import Option, Question
from ..columns import side_of
from ..delimited import Rows
from .matrix import AXES, AXIS_PREFIX, Matrix, class_name, counts_in

# Words that make a line above the counts a title, and not the names of the classes.
_TITLE = re.compile(
    r"(?i):\s*$|[=(]|\b(matrix|confusion|cm|results?|model|classifier|set|data|fold|epoch|run|output|rows?"
    r"|test|train(ing)?|validation|forest|regression|tree|bayes|boost(ing)?|svm|network)\b"
)
NAMED_ABOVE = (
    "The names above it were taken as its classes, with rows actual and columns predicted."
)


def _has_margins(counts: list[list[int]]) -> bool:
    return all(sum(line[:-1]) == line[-1] for line in [*counts, *zip(*counts, strict=True)])


def _unlabelled(rows: Rows, totals: bool | None) -> Matrix:
    if len(rows) == 1 and len(rows[0]) == 4:
        how = "Four numbers in a row were read as scikit-learn’s ravel(): TN, FP, FN, TP."
        return Matrix(["0", "1"], counts_in([rows[0][:2], rows[0][2:]]), how)
    if len(rows) > len(rows[0]) and all(sorted(row)[-2:] == ["0", "1"] for row in rows):
        raise InputError(
            "These rows are one-hot labels, not a confusion matrix. Give an actual and a "
            "predicted label for each case, such as the argmax of each row."
        )
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows) or len(rows) < 2:
            raise InputError(
                "A confusion matrix is square, at least 2 × 2. This one has "
                f"{plural(len(rows), 'row')}, and row {number} has {len(row)} across."
            )
    counts = counts_in(rows)
    how = "With no labels, it was read as scikit-learn prints it: rows actual, columns predicted."
    if len(counts) > 2 and totals is not False and _has_margins(counts):
        if totals is None:
            raise Question(
                "The last row and the last column are the sums of the others. Are they totals, or "
                "a class?",
                [Option("Totals", {"totals": True}), Option("A class", {"totals": False})],
            )
        counts, how = [row[:-1] for row in counts[:-1]], f"{how} Its totals were left out."
    return Matrix([str(i) for i in range(len(counts))], counts, how)


def names_in(line: str, count: int) -> list[str]:
    """Return the `count` distinct class names in a line, or [] if it does not list that many."""
    if listed := re.fullmatch(r"(?i)\s*(?:labels|classes|class.names)\s*[=:](.+)", line):
        line = listed[1]
    elif _TITLE.search(line):
        return []
    line = line.strip(" \t[]()")
    ways = [
        re.findall(r"""['"]([^'"]+)['"]""", line),
        re.split(r"[\t,;|]| {2,}", line),
        line.split(),
    ]
    for way in ways:
        names = [name.strip() for name in way if name.strip()]
        if len(set(map(class_name, names))) == len(names) == count:
            return names
    return []


def _says_rows_are_predicted(above: list[str], names: list[str]) -> bool:
    if said := re.search(
        r"(?i)\b(?:(rows?)|col(?:umn)?s?)\W+(?:are +)?(\w+)", " ".join(above[-2:])
    ):
        return side_of(said[2]) == ("model" if said[1] else "gold")
    # Alone above the columns, a word such as "Actual" says what they are.
    headings = [line for line in above[-2:] if len(line.split()) == 1]
    headings += [prefix[0] for name in names if (prefix := AXIS_PREFIX.match(name))]
    return set(map(side_of, headings)) == {"gold"}


def with_names(rows: Rows, above: list[str], totals: bool | None) -> Matrix:
    """Return the Matrix for counts that have no row labels.

    The lines `above` may name the classes, and say which axis is actual.
    """
    matrix = _unlabelled(rows, totals)
    names = names_in(above[-1], len(matrix.labels)) if above else []
    if names:
        matrix = replace(matrix, labels=list(map(class_name, names)), how=NAMED_ABOVE)
    if len(rows) > 1 and _says_rows_are_predicted(above[: -1 if names else None], names):
        return replace(matrix.transposed(), how=AXES[True])
    return matrix
