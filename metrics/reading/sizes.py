"""How large an input is, found without parsing it. Parsed, a byte can become fifty."""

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
    """Blank rows count too: a reader stops here, and must not drop the rest unsaid."""
    if count > MOST_LINES:
        raise InputError(f"The table has more than the limit of {limits.ROWS:,} rows.")


def check_shape(rows: int, columns: int) -> None:
    """Two rows may be two columns that lie on their side."""
    check_rows(rows)
    if rows != 2:
        checks.at_most(columns, limits.COLUMNS, "The table", "columns")


def count_words(text: str, separators: str = "") -> int:
    """How many pieces white space and these ASCII `separators` would cut the text into."""
    gaps = (_SPACES + separators).encode()
    outline = bytes(ord(" " if byte in gaps else "x") for byte in range(256))
    words = text.encode(errors="replace").translate(outline)
    return words.count(b" x") + words.startswith(b"x")


def check_json(data: bytes) -> int:
    """Returns how many records it has: its lines, or the items of its longest list or object.

    That may be too low where they are fewer than a table's rows may be.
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
    """For making a million rows. They hold no cycles, and searching them for some, again and
    again as they pile up, takes longer than making them.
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
