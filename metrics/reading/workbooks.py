"""Rows of cells from an .xlsx workbook."""

import io
import warnings
import zipfile
from collections.abc import Callable, Iterable

from .. import limits
from ..checks import InputError, quoted
from .delimited import Rows, check_cells, check_rows


def _rows(cells: Iterable[tuple[object, ...]]) -> Rows:
    rows: Rows = []
    count = 0
    for row in cells:
        count += len(row) + 1
        check_cells(count)
        check_rows(len(rows))
        rows.append(["" if value is None else str(value) for value in row])
    return rows


def _sheets(data: bytes) -> dict[str, Rows]:
    import openpyxl

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > limits.WORKBOOK_BYTES:
            limit = limits.WORKBOOK_BYTES >> 20
            raise InputError(f"The workbook unpacks to more than the limit of {limit} MB.")
    with warnings.catch_warnings(action="ignore"):
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        sheets = {}
        for sheet in book.worksheets:
            # Some programs record a wrong size, and openpyxl would stop there.
            sheet.reset_dimensions()
            if sheet.sheet_state == "visible":
                sheets[sheet.title] = _rows(sheet.iter_rows(values_only=True))
    return {title: rows for title, rows in sheets.items() if any(map(any, rows))}


def workbook_rows(data: bytes, is_header: Callable[[list[str]], bool], notes: list[str]) -> Rows:
    """The first sheet with a known header or, failing that, the first with anything in it."""
    try:
        sheets = _sheets(data)
    except InputError:
        raise
    except Exception as error:  # openpyxl lets through whatever its parsers raise
        raise InputError("This is a zip archive, but no readable .xlsx workbook.") from error
    if not sheets:
        return []
    known = (title for title, rows in sheets.items() if any(map(is_header, rows[:30])))
    title = next(known, next(iter(sheets)))
    others = f", one of {len(sheets)}" if len(sheets) > 1 else ""
    notes.append(f"It is the workbook’s sheet {quoted(title)}{others}.")
    return sheets[title]
