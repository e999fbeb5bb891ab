"""Where a table starts, and whether its first row is a header."""

import re
from collections.abc import Sequence

from .. import checks, limits
from .columns import KNOWN, plain
from .delimited import Rows

_TITLE_ROWS = 30


def filled(row: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def has_known_name(row: list[str]) -> bool:
    return filled(row) > 1 and any(plain(cell) in KNOWN for cell in row[: limits.COLUMNS])


def _is_number(cell: str) -> bool:
    return checks.parse_number(cell) is not None


def _recurs(row: list[str], below: Rows) -> bool:
    """Whether a cell of this row is also a value further down, as a label would be."""
    values = {cell.strip().casefold() for other in below if other != row for cell in other}
    return any(cell.strip() and cell.strip().casefold() in values for cell in row)


def _looks_like_header(row: list[str], below: Rows) -> bool:
    columns = [[other[i] for other in below if i < len(other)] for i in range(len(row))]
    numeric = [bool(column) and all(map(_is_number, column[:20])) for column in columns]
    if any(numeric):
        return any(n and not _is_number(cell) for n, cell in zip(numeric, row, strict=True))
    # Sentences, None, and labels such as battery+ are data.
    if any(re.search(r"[:;]|[+.!?-]$|^None$|\S+ \S+ \S+ ", cell.strip()[:200]) for cell in row):
        return False
    repetitive = any(column and len(set(column)) * 2 <= len(column) for column in columns)
    return repetitive and not _recurs(row, below)


def find_start(rows: Rows, header: bool | None) -> tuple[int, bool]:
    """Where the table starts below any title, and whether that row is a header."""
    top = rows[: _TITLE_ROWS + 1_000]
    if header is not False:
        named = [i for i, row in enumerate(top[:_TITLE_ROWS]) if has_known_name(row)]
        known = {i: len({plain(cell) for cell in top[i]} & KNOWN) for i in named}
        for i in sorted(named, key=known.__getitem__, reverse=True):
            names = [cell for cell in top[i] if plain(cell) in KNOWN]
            # One known word below several full rows is more likely a label than a heading.
            near_top = sum(filled(row) > 1 for row in top[:i]) <= 2
            if known[i] > 1 or (near_top and not _recurs(names, [r for r in top if r != top[i]])):
                return i, True
    start = next((i for i, row in enumerate(top[:_TITLE_ROWS]) if filled(row) > 1), 0)
    if header is None:
        header = _looks_like_header(top[start], top[start + 1 :])
    if not header:  # A short first row may then be data with an empty cell.
        start = next((i for i, row in enumerate(top[: start + 1]) if len(row) > 1), 0)
    return start, header


def lies_sideways(rows: Rows) -> bool:
    """Whether these are two typed lists, labels first, rather than a header and one record."""
    if len(rows) != 2 or not len(rows[0]) == len(rows[1]) > 3:
        return False
    return len(set(rows[0])) < len(rows[0]) and not any(plain(x) in KNOWN for x in rows[0][1:])
