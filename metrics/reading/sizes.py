"""Checks on the size of an input that run before parsing, which can turn one byte into fifty."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from .. import checks, limits
from ..checks import InputError

# Room for a header and titles above the most rows allowed.
MOST_LINES = limits.ROWS + 100
_SPACES = " \t\n\v\f\r\x1c\x1d\x1e\x1f"
_NOT_JSON_MARKS = bytes(set(range(256)) - set(b'"[]{},'))


def check_cells(count: int) -> None:
    if count > limits.CELLS:
        raise InputError(
            f"The table has more than the limit of {limits.CELLS:,} cells. "
            "Leave out the columns that are not scored."
        )


def check_rows(count: int) -> None:
    """Refuse a table with too many rows.

    Blank rows count too, because a reader stops at this limit and must not silently drop the rest.
    """
    if count > MOST_LINES:
        raise InputError(f"The table has more than the limit of {limits.ROWS:,} rows.")


def check_shape(rows: int, columns: int) -> None:
    """Refuse a table with too many rows or columns.

    A table of two rows is exempt from the column limit, since it may be two columns transposed.
    """
    check_rows(rows)
    if rows != 2:
        checks.at_most(columns, limits.COLUMNS, "The table", "columns")


def count_words(text: str, separators: str = "") -> int:
    """Count the pieces that white space and these ASCII `separators` would split the text into."""
    gaps = (_SPACES + separators).encode()
    outline = bytes(ord(" " if byte in gaps else "x") for byte in range(256))
    words = text.encode(errors="replace").translate(outline)
    return words.count(b" x") + words.startswith(b"x")


def check_json(data: bytes) -> int:
    """Refuse JSON that is too large to parse, and return its number of records.

    The records are its lines, or the items of its longest list or object. The count may be too low
    if there are fewer records than the limit on a table's rows.
    """
    if len(data) <= limits.ROWS or sum(map(data.count, b",[{")) <= limits.ROWS:
        return 0
    unescaped = data.replace(b"\\\\", b"").replace(b'\\"', b"")
    marks = np.frombuffer(unescaped.translate(None, _NOT_JSON_MARKS), np.uint8)
    is_in_string = np.logical_xor.accumulate(marks == ord('"'))
    outside = marks[~is_in_string].tobytes().replace(b'"', b"")
    nests = outside.count(b"[") + outside.count(b"{")
    checks.at_most(nests, limits.JSON_NESTS, "The JSON", "lists and objects")
    checks.at_most(outside.count(b",") + 1, limits.JSON_VALUES, "The JSON", "values")

    steps = np.frombuffer(outside.translate(bytes.maketrans(b"[{]},", b"\1\1\xff\xff\0")), np.int8)
    depths = steps.cumsum(dtype=np.int32)
    records = int(np.count_nonzero((steps < 0) & (depths == 0)))
    commas_by_depth = np.bincount(depths[steps == 0].clip(0))
    for depth in np.flatnonzero(commas_by_depth >= limits.ROWS):
        # At one depth, each opening bracket is followed by the commas that are its own.
        level = steps[(depths == depth) & (steps >= 0)]
        records = max(
            records, int(np.diff(np.flatnonzero(level), append=len(level)).max(initial=0))
        )
    return records


@contextmanager
def collector_paused() -> Iterator[None]:
    """Pause the garbage collector while a reader builds up to a million rows.

    The rows hold no reference cycles, and searching them for cycles again and again as they pile up
    takes longer than building them.
    """
    # Another thread may have paused it, and is then the one to resume it.
    if not gc.isenabled():
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
