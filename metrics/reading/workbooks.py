"""Rows of cells from an .xlsx workbook."""

import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

from .. import limits
from ..checks import InputError, quoted
from .delimited import Rows
from .sheet import Uncalculated
from .sizes import check_cells, check_rows, check_shape

_TOP_ROWS = 30


def _visible_sheets(data: bytes, data_only: bool) -> Iterator[Any]:
    import openpyxl

    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=data_only)
    for sheet in book.worksheets:
        # Some programs record a wrong size, and openpyxl would stop there.
        sheet.reset_dimensions()
        if sheet.sheet_state == "visible":
            yield sheet


def _rows(sheet: Any) -> Iterator[list[str]]:
    from openpyxl.utils.escape import unescape

    def text(value: object) -> str:
        if value is None:
            return ""
        # A workbook spells a carriage return _x000D_.
        return re.sub(r"\r\n?", "\n", unescape(value)) if isinstance(value, str) else str(value)

    cells = 0
    for number, row in enumerate(sheet.iter_rows(values_only=True), 1):
        cells += len(row)
        check_cells(cells - limits.COLUMNS)
        check_rows(number)
        yield list(map(text, row))


def _mark_uncalculated(rows: Rows, values: Any, formulas: Any, awaits_calculation: bool) -> None:
    """Replace each cell of `rows` whose formula was never calculated with an Uncalculated.

    A program that writes formulas but cannot calculate them stores no value for them, or 0.
    """
    for row, *cells in zip(rows, values.iter_rows(), formulas.iter_rows(), strict=True):
        for i, (value, formula) in enumerate(zip(*cells, strict=True)):
            # A formula whose result is an empty text has no value either, but has the type "str".
            has_no_value = value.value is None and value.data_type == "n"
            is_placeholder = awaits_calculation and value.value == 0
            if formula.data_type == "f" and (has_no_value or is_placeholder):
                row[i] = Uncalculated(getattr(formula.value, "text", formula.value))


def _parts(data: bytes) -> list[bytes]:
    """Return the workbook's XML files, after checking their size.

    Rows are counted here in the raw XML, since openpyxl takes a minute to read a million.
    """
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > limits.WORKBOOK_BYTES:
            limit = limits.WORKBOOK_BYTES >> 20
            raise InputError(f"The workbook unpacks to more than the limit of {limit} MB.")
        parts = [archive.read(name) for name in archive.namelist() if name.endswith(".xml")]
    for part in parts:
        check_rows(part.count(b"</row>"))
        check_cells(part.count(b"</c>") - limits.COLUMNS)
    return parts


def _chosen_rows(data: bytes, is_header: Callable[[list[str]], bool], notes: list[str]) -> Rows:
    parts = _parts(data)
    # Each search starts with a plain letter, which is many times quicker than starting at "<".
    has_formulas = any(re.search(rb"f(?<=[<:]f)[ >]", part) for part in parts)
    # openpyxl reports this flag as set when it is absent, so it is read from the XML.
    awaits_calculation = any(re.search(rb'fullCalcOnLoad="(1|true)"', part) for part in parts)
    del parts
    values = list(_visible_sheets(data, data_only=True))
    formulas = list(_visible_sheets(data, data_only=False)) if has_formulas else values
    filled = [i for i, sheet in enumerate(formulas) if any(map(any, _rows(sheet)))]
    if not filled:
        return []
    known = (i for i in filled if any(map(is_header, islice(_rows(values[i]), _TOP_ROWS))))
    chosen = next(known, filled[0])
    rows: Rows = []
    written = 0
    for row in _rows(values[chosen]):
        rows.append(row)
        written += any(row)
        if written > 2 and any(row):
            check_shape(written, len(row))
    if has_formulas:
        _mark_uncalculated(rows, values[chosen], formulas[chosen], awaits_calculation)
    others = f", one of {len(filled)}" if len(filled) > 1 else ""
    notes.append(f"It is the workbook’s sheet {quoted(values[chosen].title)}{others}.")
    return rows


def workbook_rows(data: bytes, is_header: Callable[[list[str]], bool], notes: list[str]) -> Rows:
    """Return the rows of the first sheet with a known header, or else the first non-empty one."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return _chosen_rows(data, is_header, notes)
    except InputError:
        raise
    except Exception as error:  # openpyxl lets through whatever its parsers raise
        raise InputError("This is a zip archive, but no readable .xlsx workbook.") from error
