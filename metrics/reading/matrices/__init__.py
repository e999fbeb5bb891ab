"""Confusion matrices as people paste them: from Python, R, Weka, Markdown or a spreadsheet."""

import re
from dataclasses import replace

from ... import limits
from ...checks import InputError
from ..decoding import Source, decode, unfenced
from ..delimited import Rows, is_rule
from ..records import printed_lists
from .bare import NAMED_ABOVE, names_in, with_names
from .labelled import labelled
from .matrix import Matrix, binary_counts, check_classes, counts_in, is_count
from .named_counts import named_counts
from .printouts import bracketed_rows, check_has_counts, unwrapped
from .splitting import split_cells

__all__ = ["Matrix", "binary_counts", "is_matrix", "read_matrix"]

# Room for titles, a header and totals around the rows of counts.
_OTHER_ROWS = 40


def _from_brackets(rows: Rows, before: list[str]) -> Matrix:
    *above, first = before[0].rstrip(" \t\n[(").split("\n")
    labels = [text.strip(" \t\n[](),:|") for text in [first, *before[1:]]]
    if len(rows) > 1 and all(labels):
        header = (names_in(above[-1], len(rows)) if above else []) or labels
        return labelled([header, *([label, *row] for label, row in zip(labels, rows, strict=True))])
    return with_names(rows, [line for line in [*above, first] if line.strip()])


def _from_lines(text: str) -> Matrix:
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
        return with_names(body, lines[:start])
    return labelled([row for row in rows if "matrix" not in " ".join(row).lower()] or rows)


def _side(text: str) -> int:
    """About how many classes a large square of counts has, from its last row alone; else 0."""
    end = text[-200_000:].rstrip(" \t\n])")
    in_brackets = "[" in end
    last = end.rpartition("[" if in_brackets else "\n")[2].partition("]")[0]
    cells = re.findall(r"[^\s,;|]+", last)
    rows = text.count("[") if in_brackets else text.strip().count("\n")
    is_square = len(cells) > _OTHER_ROWS and abs(rows - len(cells)) <= _OTHER_ROWS
    return len(cells) if is_square and all(map(is_count, cells[_OTHER_ROWS:])) else 0


def _check_size(printed: str) -> None:
    check_classes(_side(printed) - _OTHER_ROWS)
    if len(printed) > limits.MATRIX_CHARACTERS:
        raise InputError(
            f"The matrix has {len(printed):,} characters. The limit is {limits.CLASSES:,} classes, "
            f"printed in at most {limits.MATRIX_CHARACTERS:,} characters."
        )


def read_matrix(source: Source) -> Matrix:
    printed = unfenced(decode(source, []))
    _check_size(printed)
    check_has_counts(printed)
    text = unwrapped(printed)
    if named := named_counts(text):
        rows = counts_in([[named["tn"], named["fp"]], [named["fn"], named["tp"]]])
        return Matrix(["0", "1"], rows, "The four counts were read by their names.", "1")
    in_brackets, before = bracketed_rows(text)
    matrix = _from_brackets(in_brackets, before) if in_brackets else _from_lines(text)
    check_classes(len(matrix.labels))
    positive = re.search(r"'Positive' Class : (.+)", printed)
    return replace(matrix, positive=positive[1].strip()) if positive else matrix


def is_matrix(data: bytes) -> bool:
    """Bracketed counts and the printouts of tools say what they are; a grid needs to parse."""
    text = data.decode(errors="replace")
    if printed_lists(text):
        return False
    start = rb"\s*+(Out ?\[|<?tf\.Tensor|array\(|tensor\(|precision +recall|[\[(]\s*(np\.|\d))"
    if re.match(start, data) or re.search(
        rb"<-- classified as|Confusion Matrix and", data[:99_999]
    ):
        return True
    if _side(text) >= limits.CLASSES:
        return True
    if data.count(b"\n") > limits.CLASSES + _OTHER_ROWS or len(text) > limits.MATRIX_CHARACTERS:
        return False
    try:
        matrix = read_matrix(data)
    except InputError:
        return False
    # A header above nothing but 0s and 1s is a short table of labels.
    is_short_table = matrix.how == NAMED_ABOVE and max(map(max, matrix.rows)) <= 1
    return len(matrix.labels) > 1 and not is_short_table
