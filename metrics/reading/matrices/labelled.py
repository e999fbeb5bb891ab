"""A matrix whose rows and columns name their classes, as pandas and R print it."""

import re

from ...checks import InputError
from ..cells import label_key
from ..columns import side_of
from ..delimited import Rows
from .matrix import AXES, AXIS_PREFIX, Matrix, class_name, counts_in, is_count

_MARGINS = {"all", "total", "totals", "sum", "grand total"}


def _rows_are_predicted(
    above: Rows, corner: str, below: Rows, first_label: str, first_heading: str
) -> bool | None:
    """Return whether the text around the header says that rows are the predicted classes.

    Return None if nothing names the axes.
    """
    if below:  # pandas: the corner names the columns, and the next line the rows
        names_rows, names_columns = " ".join(below[0]), corner
    else:
        names_rows, _, names_columns = re.sub(r"[/\\]", "\n", corner).partition("\n")
        names_columns += " " + " ".join(above[-1] if above else [])
    if prefix := AXIS_PREFIX.match(first_label):
        names_rows += f" {prefix[0]}"
    if prefix := AXIS_PREFIX.match(first_heading):
        names_columns += f" {prefix[0]}"
    if side := side_of(names_rows):
        return side == "model"
    if side := side_of(names_columns):
        return side == "gold"
    return None


def _check_totals(lines: list[list[int]]) -> None:
    if any(sum(line[:-1]) != line[-1] for line in lines):
        raise InputError("The totals of this matrix do not add up. Check it, or leave them out.")


def labelled(rows: Rows, has_header: bool = False) -> Matrix:
    """Return the Matrix for rows that each start with a class name, leaving out any totals."""
    width = len(rows[-1]) - 1
    start = next(
        (i for i, row in enumerate(rows) if len(row) in (width, width + 1) and (len(row) > 1)), 0
    )
    header, rest = rows[start], rows[start + 1 :]
    is_square = len(header) == width + 1 == len(rest) + 2
    if is_square and not has_header and all(map(is_count, header[1:])):
        # Only the rows have labels, so the columns take the same ones.
        header, rest = [row[0] for row in rows[start:]], rows[start:]
    below = [row for row in rest[:1] if len(row) == 1 and not is_count(row[0])]
    body = rest[len(below) :]
    if not body or width < 1 or len(header) < width or any(len(row) != width + 1 for row in body):
        raise InputError(
            "This does not read as a confusion matrix: each row needs a count for every class."
        )
    spelled = {label_key(class_name(row[0])): class_name(row[0]) for row in body}
    across = [label_key(class_name(cell)) for cell in header[-width:]]
    if len(spelled) < len(body) or len(set(across)) < width or not spelled.keys() & set(across):
        raise InputError(
            "The rows and the columns of a matrix must name the same classes, once each. "
            "Rename them, or paste the counts alone with the actual classes as rows."
        )
    counts, down = counts_in([row[1:] for row in body]), list(spelled)
    how = ""
    if across[-1] in _MARGINS or down[-1] in _MARGINS:
        how = " Its totals were left out."
    if down[-1] in _MARGINS:
        _check_totals([list(column) for column in zip(*counts, strict=True)])
        counts, down = counts[:-1], down[:-1]
    if across[-1] in _MARGINS:
        _check_totals(counts)
        counts, across = [row[:-1] for row in counts], across[:-1]

    names = dict(zip(across, map(class_name, header[-width:]), strict=False)) | spelled
    keys = list(dict.fromkeys(down + across))
    rows_by_key = dict(zip(down, counts, strict=True))
    places = {key: place for place, key in enumerate(across)}
    square = [
        [row[places[b]] if row and b in places else 0 for b in keys]
        for row in map(rows_by_key.get, keys)
    ]
    corner = " ".join(header[:-width])
    flipped = _rows_are_predicted(rows[:start], corner, below, body[0][0], header[-width])
    if flipped:
        square = [list(column) for column in zip(*square, strict=True)]
    return Matrix([names[key] for key in keys], square, AXES[flipped] + how)
