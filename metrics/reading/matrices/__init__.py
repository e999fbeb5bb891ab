"""Confusion matrices as people paste them: from Python, R, Weka, Markdown or a spreadsheet."""

import re
from dataclasses import replace
from typing import Any

from ... import limits
from ...checks import InputError
from ..cells import label_name
from ..consoles import bare_paste
from ..decoding import Content, decode
from ..delimited import Rows, is_rule
from ..records import printed_columns
from .bare import NAMED_ABOVE, names_in, with_names
from .labelled import labelled
from .matrix import Matrix, binary_counts, check_classes, check_two_classes, counts_in, is_count
from .named_counts import named_counts
from .printouts import bracketed_rows, check_is_whole, unwrapped, without_remarks
from .report import as_reported, has_report, without_report
from .splitting import split_cells

__all__ = [
    "Matrix",
    "binary_counts",
    "check_two_classes",
    "frame_matrix",
    "is_matrix",
    "read_matrix",
]

# Room for titles, a header and totals around the rows of counts.
_OTHER_ROWS = 40


def _from_brackets(rows: Rows, before: list[str], totals: bool | None) -> Matrix:
    *above, first = before[0].rstrip(" \t\n[(").split("\n")
    labels = [text.strip(" \t\n[](),:|") for text in [first, *before[1:]]]
    if len(rows) > 1 and all(labels):
        header = (names_in(above[-1], len(rows)) if above else []) or labels
        return labelled([header, *([label, *row] for label, row in zip(labels, rows, strict=True))])
    return with_names(rows, [line for line in [*above, first] if line.strip()], totals)


def _from_lines(text: str, totals: bool | None) -> Matrix:
    lines = text.split("\n" if "\n" in text.strip() else ";")
    lines = [line for line in lines if line.strip() and not is_rule(line)]
    check_classes(len(lines) - _OTHER_ROWS)
    cells = split_cells(lines) if lines else []
    rows = list(filter(None, cells))
    check_classes(max(map(len, rows), default=0) - _OTHER_ROWS)
    if not rows:
        raise InputError("The matrix is empty. Paste one, such as [[45 5] [10 40]].")
    start = next((i for i, row in enumerate(cells) if any(map(is_count, row))), 0)
    body = list(filter(None, cells[start:]))
    numeric = all(all(map(is_count, set(row))) for row in body)
    if numeric and not (len(body) > 2 and len(body[0]) == len(body[-1]) - 1 == len(body) - 1):
        return with_names(body, lines[:start], totals)
    return labelled([row for row in rows if "matrix" not in " ".join(row).lower()] or rows)


def _estimated_classes(text: str) -> int:
    """Estimate the number of classes in a large square matrix from its last row, or return 0."""
    end = text[-200_000:].rstrip(" \t\n])")
    in_brackets = "[" in end
    last = end.rpartition("[" if in_brackets else "\n")[2].partition("]")[0]
    cells = re.findall(r"[^\s,;|]+", last)
    rows = text.count("[") if in_brackets else text.strip().count("\n")
    is_square = len(cells) > _OTHER_ROWS and abs(rows - len(cells)) <= _OTHER_ROWS
    return len(cells) if is_square and all(map(is_count, cells[_OTHER_ROWS:])) else 0


def _check_size(printed: str) -> None:
    check_classes(_estimated_classes(printed) - _OTHER_ROWS)
    if len(printed) > limits.MATRIX_CHARACTERS:
        raise InputError(
            f"The matrix has {len(printed):,} characters. The limit is {limits.CLASSES:,} classes, "
            f"printed in at most {limits.MATRIX_CHARACTERS:,} characters."
        )


def read_matrix(source: Content, totals: bool | None = None) -> Matrix:
    """Read a pasted or uploaded confusion matrix.

    `totals` says whether an unlabelled last row and column of sums are totals; if None, it asks.
    """
    printed = bare_paste(decode(source, []))
    _check_size(printed)
    printed, reported = without_report(without_remarks(printed))
    check_is_whole(printed)
    text = unwrapped(printed)
    if named := named_counts(text):
        rows = counts_in([[named["tn"], named["fp"]], [named["fn"], named["tp"]]])
        return Matrix(["0", "1"], rows, "The four counts were read by their names.", "1")
    in_brackets, before = bracketed_rows(text)
    matrix = (
        _from_brackets(in_brackets, before, totals) if in_brackets else _from_lines(text, totals)
    )
    check_classes(len(matrix.labels))
    if reported:
        return as_reported(matrix, reported)
    positive = re.search(r"'Positive' Class : (.+)", printed)
    return replace(matrix, positive=positive[1].strip()) if positive else matrix


def frame_matrix(frame: Any) -> Matrix:
    """Read a DataFrame of counts, such as `pandas.crosstab` returns, as its printout is read."""
    across, down = (list(map(label_name, side)) for side in (frame.columns, frame.index))
    numbered = [str(n) for n in range(len(down))]
    if len(across) == len(down) and numbered in (across, down) and set(across).isdisjoint(down):
        across = down = down if across == numbered else across
    corner = f"{frame.index.name or ''}\\{frame.columns.name or ''}"
    counts = frame.fillna(0).to_numpy().tolist()
    body = [[name, *map(str, row)] for name, row in zip(down, counts, strict=True)]
    return labelled([[corner, *across], *body], has_header=True)


def _are_columns(text: str) -> bool:
    """Return whether the text holds printed lists of cases, and not a matrix.

    A list of class names followed by a square of counts is a matrix.
    """
    if not (columns := printed_columns(text)):
        return False
    last: Any = list(columns.values())[-1]
    is_square = all(isinstance(row, list) and len(row) == len(last) for row in last)
    is_counts = is_square and all(str(cell).isdecimal() for row in last for cell in row)
    return not (is_counts and re.match(r"(?i)c(m|onf)|matrix|list 2", [*columns][-1]))


def is_matrix(data: bytes) -> bool:
    """Return whether a file holds a confusion matrix, and not a table of cases.

    Bracketed counts and the printouts of tools are recognised by their form. A plain grid counts
    only if it can be read as a matrix.
    """
    if data.startswith(b"PK\x03\x04"):
        return False
    text = bare_paste(decode(data, []))
    if _are_columns(text):
        return False
    start = r"\s*+(Out ?\[|<?tf\.Tensor|array\(|tensor\(|[\[(]\s*(np\.|\d))"
    top = without_remarks(text[:99_999])
    if (
        re.match(start, top)
        or has_report(top)
        or re.search("<-- classified as|Confusion Matrix and", top)
    ):
        return True
    if _estimated_classes(text) >= limits.CLASSES:
        return True
    if text.count("\n") > limits.CLASSES + _OTHER_ROWS or len(text) > limits.MATRIX_CHARACTERS:
        return False
    try:
        matrix = read_matrix(text, totals=False)
    except InputError:
        return False
    # A header above nothing but 0s and 1s is a short table of labels.
    is_short_table = matrix.how == NAMED_ABOVE and max(map(max, matrix.rows)) <= 1
    return len(matrix.labels) > 1 and not is_short_table
