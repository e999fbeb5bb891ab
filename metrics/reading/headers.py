"""Where a table starts, and whether its first row is a header."""

import re
from collections.abc import Sequence

from .. import checks, limits
from ..checks import quoted
from ..questions import Option, Question
from .columns import KNOWN, is_heading, names_both_orders, plain, side_of
from .delimited import Rows

_TITLE_ROWS = 30
# A possible header is compared with this many rows below it, or fewer in a very wide table.
_SAMPLE_ROWS, _SAMPLE_CELLS = 1_000, 100_000


def filled(row: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def numbers_the_rows(column: Sequence[str]) -> bool:
    """Return whether a column just numbers its rows, starting from 0 or 1."""
    cells = [cell.strip() for cell in column[:1_000]]
    return len(cells) > 2 and cells in ([str(i + one) for i in range(len(cells))] for one in (0, 1))


def could_be_a_name(cell: str) -> bool:
    """Return whether a cell could be a column name, unlike a sentence, None or "battery+"."""
    return not re.search(r"[:;]|[+.!?-]$|^None$|\S+ \S+ \S+ ", cell.strip()[:200])


def _is_wide(row: list[str]) -> bool:
    """Return whether a row has enough filled cells to be part of the table, and not a title.

    pandas writes no heading above an index, so an empty cell followed by a filled one is enough.
    """
    return filled(row) > 1 or (len(row) == 2 and not row[0] and filled(row) == 1)


def has_known_name(row: list[str]) -> bool:
    return _is_wide(row) and any(map(is_heading, set(row[: limits.COLUMNS])))


def _is_number(cell: str) -> bool:
    return checks.parse_number(cell) is not None


def _recurs(row: list[str], below: Rows) -> bool:
    """Return whether a cell of this row also occurs further down, as a label would."""
    values = {cell.strip().casefold() for other in below if other != row for cell in other}
    return any(cell.strip() and cell.strip().casefold() in values for cell in row)


def has_numbered_columns(row: list[str]) -> bool:
    """Return whether a row is 0, 1, …, which may be pandas's default header or a row of data."""
    return len(row) > 1 and row == [str(number) for number in range(len(row))]


def header_question(number: int, row: Sequence[str]) -> Question:
    return Question(
        f"Is row {number:,}, {quoted(', '.join(row))}, a header that names the columns, or the "
        "first case?",
        [Option("It is a header", {"header": True}), Option("It is a case", {"header": False})],
    )


def _is_unlike_numbering(column: list[str]) -> bool:
    return len(column) > 2 and not any(cell.strip().isdecimal() for cell in column)


def _looks_like_header(row: list[str], below: Rows) -> bool:
    """Guess whether a row is a header by comparing it with the rows below it."""
    columns = [[other[i] for other in below if i < len(other)] for i in range(len(row))]
    # pandas numbers the columns that have no names, and leaves a gap above the index.
    if not row[0] and len(row) == 2:
        return numbers_the_rows(columns[0])
    if has_numbered_columns(row) and any(_is_unlike_numbering(column) for column in columns):
        return True
    numeric = [bool(column) and all(map(_is_number, column[:20])) for column in columns]
    if any(numeric):
        return any(n and not _is_number(cell) for n, cell in zip(numeric, row, strict=True))
    if not all(map(could_be_a_name, row)) or _recurs(row, below):
        return False
    if len(row) == 1:
        return is_heading(row[0])
    names_both_sides = {"gold", "model"} <= set(map(side_of, row))
    repetitive = any(column and len(set(column)) * 2 <= len(column) for column in columns)
    heads_sentences = len(below) > 1 and all(
        len(name.split()) < 3 and all(len(cell.split()) > 3 for cell in column[:5])
        for name, column in zip(row, columns, strict=True)
    )
    return names_both_sides or names_both_orders(row) or repetitive or heads_sentences


def _is_header(row: list[str], above: Rows, rows: Rows) -> bool:
    """Return whether a row that holds a known heading is the header, and not a row of labels."""
    listed = [cell for cell in row if plain(cell) in KNOWN]
    if len(set(map(plain, listed))) > 1:
        return True
    # One known word below several full rows is more likely a label than a heading.
    if sum(filled(other) > 1 for other in above) > 2 and sum(map(is_heading, row)) < 2:
        return False
    others = [other for other in rows if other != row]
    if listed:
        return not _recurs(listed, others)
    # "real", "human" and "machine" are labels as often as headings. "true" may head True and False.
    names = [cell for cell in row if plain(cell) != "true"]
    is_unique = len(set(map(plain, row))) == len(row)
    return is_unique and not any(map(_is_number, row)) and not _recurs(names, others)


def find_start(rows: Rows, header: bool | None) -> tuple[int, bool]:
    """Return the index of the table's first row below any titles, and whether it is a header."""
    width = max(map(len, rows[:_TITLE_ROWS]))
    top = rows[: _TITLE_ROWS + min(_SAMPLE_ROWS, _SAMPLE_CELLS // width)]
    if header is not False:
        named = [i for i, row in enumerate(top[:_TITLE_ROWS]) if has_known_name(row)]
        for i in sorted(named, key=lambda i: len(set(filter(is_heading, top[i]))), reverse=True):
            if _is_header(top[i], top[:i], top):
                return i, True
    start = next((i for i, row in enumerate(top[:_TITLE_ROWS]) if _is_wide(row)), 0)
    if header is None:
        header = _looks_like_header(top[start], top[start + 1 :])
    if not header:  # A short first row may then be data with an empty cell.
        start = next((i for i, row in enumerate(top[: start + 1]) if len(row) > 1), 0)
    return start, header


def lies_sideways(rows: Rows) -> bool:
    """Return whether two rows are really two columns, labels first, and not a header and a row."""
    if len(rows) != 2 or not len(rows[0]) == len(rows[1]) > 3:
        return False
    return len(set(rows[0])) < len(rows[0]) and KNOWN.isdisjoint(map(plain, set(rows[0][1:])))
