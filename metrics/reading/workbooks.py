"""Rows of cells from an .xlsx workbook."""

import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator
from typing import Any

from .. import limits
from ..checks import InputError, quoted
from .delimited import Rows, check_cells, check_rows
from .sheet import Uncalculated


def _visible_sheets(data: bytes, data_only: bool) -> Iterator[Any]:
    import openpyxl

    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=data_only)
    for sheet in book.worksheets:
        # Some programs record a wrong size, and openpyxl would stop there.
        sheet.reset_dimensions()
        if sheet.sheet_state == "visible":
            yield sheet


def _rows(sheet: Any) -> Rows:
    from openpyxl.utils.escape import unescape

    def text(value: object) -> str:
        if value is None:
            return ""
        # A workbook spells a carriage return _x000D_.
        return re.sub(r"\r\n?", "\n", unescape(value)) if isinstance(value, str) else str(value)

    rows: Rows = []
    count = 0
    for row in sheet.iter_rows(values_only=True):
        count += len(row) + 1
        check_cells(count)
        check_rows(len(rows))
        rows.append(list(map(text, row)))
    return rows


def _mark_uncalculated(rows: Rows, values: Any, formulas: Any, awaits_calculation: bool) -> None:
    """A program that writes formulas but cannot work them out stores no value for them, or 0."""
    for row, *cells in zip(rows, values.iter_rows(), formulas.iter_rows(), strict=True):
        for i, (value, formula) in enumerate(zip(*cells, strict=True)):
            # A formula whose result is an empty text has no value either, but has the type "str".
            has_no_value = value.value is None and value.data_type == "n"
            is_placeholder = awaits_calculation and value.value == 0
            if formula.data_type == "f" and (has_no_value or is_placeholder):
                row[i] = Uncalculated(getattr(formula.value, "text", formula.value))


def _sheets(data: bytes) -> dict[str, Rows]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > limits.WORKBOOK_BYTES:
            limit = limits.WORKBOOK_BYTES >> 20
            raise InputError(f"The workbook unpacks to more than the limit of {limit} MB.")
        parts = [archive.read(name) for name in archive.namelist() if name.endswith(".xml")]
    has_formulas = any(re.search(rb"<(\w+:)?f[ >]", part) for part in parts)
    # openpyxl reports this flag as set when it is absent, so it is read from the XML.
    awaits_calculation = any(re.search(rb'fullCalcOnLoad="(1|true)"', part) for part in parts)
    with warnings.catch_warnings(action="ignore"):
        values = list(_visible_sheets(data, data_only=True))
        sheets = {sheet.title: _rows(sheet) for sheet in values}
        if has_formulas:
            for sheet, formulas in zip(values, _visible_sheets(data, data_only=False), strict=True):
                _mark_uncalculated(sheets[sheet.title], sheet, formulas, awaits_calculation)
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
