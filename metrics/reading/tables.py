"""The one table reader: any supported file, paste or DataFrame becomes a Sheet of named columns.

The columns get their roles afterwards, in `Sheet.assign`.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, compress, count, zip_longest

from .. import checks, limits
from ..checks import InputError, quoted
from ..core.values import plural
from .columns import is_heading, plain
from .consoles import bare_paste, without_series_footer
from .decoding import Content, check_size, decode
from .delimited import SPACED, Rows, delimited_rows
from .fairseq import log_rows
from .headers import (
    filled,
    find_start,
    has_known_name,
    has_numbered_columns,
    header_question,
    lies_sideways,
    numbers_the_rows,
)
from .records import frame_rows, record_rows
from .sheet import Sheet
from .sizes import check_cells, check_rows, collector_paused
from .workbooks import workbook_rows

_INDEX_NAME = re.compile(r"unnamed0\d?|level0|indexlevel0|index|idx|id|row(id|no|num|number)?")
_SUMMARY = re.compile(
    r"(grand|sub)?totals?|sum|count|overall|accuracy|(macro|micro|weighted)?(mean|average|avg)"
)
# What a column holds is judged by this many of its first cells.
_SAMPLE = 1_000
_UNQUOTED = "If a cell holds a separator, such as a decimal comma, put it in quotation marks."
_PRINTED = "Spaces do not show where the cells of this table end. Save it as CSV."


def _is_index(heading: str | None, column: list[str], is_first: bool, width: int) -> bool:
    """Return whether a column only numbers or identifies the rows.

    `heading` is None in a table that has no header.
    """
    if heading and is_heading(heading):
        return False
    if heading and _INDEX_NAME.fullmatch(plain(heading)):
        return True
    if heading and re.search(r"[\W_](id|ID|Id)$|[a-z]I[dD]$", heading):
        return len(column) > 2 and len(set(column)) == len(column)
    if is_first and heading is not None and not plain(heading):
        return width > 2 or len(set(column)) == len(column)
    # Beside one other column, 0, 1, 2 may well be three classes.
    return is_first and width > 2 and numbers_the_rows(column)


def _is_numeric(column: list[str]) -> bool:
    """Return whether a column holds numbers that do not look like the labels of two classes."""
    different = list(dict.fromkeys(column[:_SAMPLE]))
    numbers = [checks.parse_number(cell) for cell in different[:20]]
    if None in numbers:
        return False
    return len(numbers) > 2 or any(number and number.denominator > 1 for number in numbers)


def _unique(names: Sequence[str]) -> list[str]:
    seen: Counter[str] = Counter()
    unique = []
    for number, name in enumerate(names, 1):
        name = " ".join(name.split()) or f"column {number}"
        seen[name] += 1
        unique.append(name if seen[name] == 1 else f"{name} (column {number})")
    return unique


def _without_blanks(rows: Rows, notes: list[str], first_number: int) -> tuple[Rows, list[int]]:
    check_rows(len(rows))
    is_filled = list(map(bool, map(str.strip, map("".join, rows))))
    numbers = list(compress(count(first_number), is_filled))
    if not numbers:
        raise InputError("The table is empty. Paste or upload some rows.")
    if blank := numbers[-1] - numbers[0] + 1 - len(numbers):
        notes.append(f"Skipped {plural(blank, 'blank row')}.")
    rows = list(compress(rows, is_filled))
    if any(row[0].startswith("..") and set("".join(row)) <= set(". ") for row in rows[:100]):
        raise InputError("This printout leaves out rows where it shows “...”. Save it with to_csv.")
    return rows, numbers


def _named_list(row: list[str]) -> list[str]:
    """Split the name from the first item in a typed list such as `y_true = 1, 0, 1`."""
    if row[1] == "=":
        return [row[0], *row[2:]]
    named = re.fullmatch(r"([^\W\d][\w ]*?) *(?:=|: ) *(.+)", row[0])
    return [*named.groups(), *row[1:]] if named else row


def is_summary(cell: str) -> bool:
    return bool(_SUMMARY.fullmatch(plain(cell)))


def _summary_word(row: list[str], above: Rows) -> str | None:
    """Return the word, such as "Total", that marks this row as a summary, or None.

    The word must stand beside numbers, and occur in no row above.
    """
    cells = [cell.strip() for cell in row if cell.strip()]
    word, _, figure = cells[0].partition(":")
    figures = list(filter(None, [figure, *cells[1:]]))
    if not is_summary(word) or not figures:
        return None
    if not all(re.match(r"\s*(=|[-−]?\.?\d\S*( \w+)?$)", cell) for cell in figures):
        return None
    return None if any(cells[0] in other for other in above) else word


def _drop_totals(rows: Rows, numbers: list[int], notes: list[str]) -> None:
    while len(rows) > 2 and (word := _summary_word(rows[-1], rows[:-1])):
        notes.append(f"Row {numbers.pop():,}, {quoted(word)}, sums up the others and is left out.")
        rows.pop()


def _sheet(
    rows: Rows,
    header: bool | None,
    notes: list[str],
    first_number: int = 1,
    drops_totals: bool = True,
) -> Sheet:
    """Build a Sheet from rows: find the header, and drop blank rows, titles and totals."""
    written = rows
    rows, numbers = _without_blanks(written, notes, first_number)
    blank = []
    if len(rows) < len(written):
        numbered = enumerate(written, first_number)
        blank = [n for n, row in numbered if row[1:] and not "".join(row).strip()]
    if is_sideways := not header and lies_sideways(rows):
        checks.at_most(len(rows[0]), limits.ROWS + 1, "Each of the two rows", "cells")
        notes.append("The two long rows were read as two columns.")
        rows = [list(pair) for pair in zip_longest(*map(_named_list, rows), fillvalue="")]
        numbers = list(range(1, len(rows) + 1))
    checks.at_most(max(map(len, rows)), limits.COLUMNS, "The table", "columns")

    is_open = header is None and not is_sideways
    start, header = find_start(rows, header)
    if start:
        notes.append(f"Skipped {plural(start, 'title row')} at the top.")
    if header:
        names, start = rows[start], start + 1
        if first_number and not has_known_name(names):
            notes.append(f"Row {numbers[start - 1]} was taken as the header.")
    else:
        names = [""] * Counter(map(len, rows[start : start + 100])).most_common(1)[0][0]
        notes.append("There is no header, so the columns were taken in their usual order.")
        # pandas writes its column numbers with a separator such as a comma, not with spaces.
        if is_open and SPACED not in notes and has_numbered_columns(rows[start]):
            raise header_question(numbers[start], rows[start])
    if start:
        blank = [number for number in blank if number > numbers[start - 1]]
    rows, numbers = rows[start:], numbers[start:]
    if header and names in rows:
        kept = [i for i, row in enumerate(rows) if row != names]
        notes.append(f"Skipped {plural(len(rows) - len(kept), 'repeat')} of the header.")
        rows, numbers = [rows[i] for i in kept], [numbers[i] for i in kept]
    if not rows:
        raise InputError("The table has a header but no rows.")
    if drops_totals:
        _drop_totals(rows, numbers, notes)
    checks.at_most(len(rows), limits.ROWS, "The table", "rows")
    # R writes row numbers without a heading above them.
    if (
        header
        and len(rows[0]) == len(names) + 1
        and numbers_the_rows([row[0] for row in rows[:_SAMPLE]])
    ):
        names = ["", *names]
    sheet = _columns(names, rows, numbers, notes, header)
    return replace(sheet, blank=blank, may_have_header=is_open and not header)


def _columns(
    names: list[str], rows: Rows, numbers: list[int], notes: list[str], header: bool
) -> Sheet:
    width, overlong = len(names), []
    check_cells(width * len(rows))
    if set(map(len, rows)) != {width}:
        for number, row in zip(numbers, rows, strict=True):
            if len(row) <= width:
                continue
            if filled(row[width:]):
                advice = _PRINTED if SPACED in notes else _UNQUOTED
                raise InputError(
                    f"Row {number:,} has {len(row)} cells, but the table has "
                    f"{plural(width, 'column')}. {advice}"
                )
            overlong.append(number)
        rows = [row if len(row) == width else (row + [""] * width)[:width] for row in rows]
    cells = list(chain.from_iterable(rows))
    columns: dict[str, list[str]] = {}
    indexes = set()
    for i, (written, name) in enumerate(zip(names, _unique(names), strict=True)):
        column = cells[i::width]
        if written.strip() or any(map(str.strip, column)):
            if _is_index(written.strip() if header else None, column, not columns, width):
                indexes.add(name)
            columns[name] = column
    numeric = frozenset(name for name, column in columns.items() if _is_numeric(column))
    return Sheet(columns, numbers, notes, frozenset(indexes), numeric, overlong=overlong)


@collector_paused()
def read_table(source: Content, header: bool | None = None, drops_totals: bool = True) -> Sheet:
    """Read a file or a paste. `header` says whether the table has one; None works it out."""
    notes: list[str] = []
    check_size(len(source))
    first_number = 1
    if isinstance(source, bytes) and source.startswith(b"PK\x03\x04"):
        rows = workbook_rows(source, has_known_name, notes)
    elif records := _records(text := bare_paste(decode(source, notes)), notes):
        rows, are_named = records
        # The field names stand in row 0, so that row 1 is the first record.
        header, first_number = (True, 0) if are_named else (header, 1)
        if header is None and rows and has_numbered_columns(rows[0]):
            header = False
    else:
        rows = delimited_rows(without_series_footer(text), has_known_name, notes)
    return _sheet(rows, header, notes, first_number, drops_totals)


def _records(text: str, notes: list[str]) -> tuple[Rows, bool] | None:
    logged = log_rows(text, notes)
    return record_rows(text, notes) if logged is None else (logged, True)


@collector_paused()
def frame_sheet(frame: object) -> Sheet:
    """Read a DataFrame, or a dict of columns, as its file would be read."""
    return _sheet(list(map(list, frame_rows(frame))), True, [], first_number=0)
