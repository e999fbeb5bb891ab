"""A table as CSV, with its cells escaped so that a spreadsheet does not run them as formulas."""

import csv
import io

from ..core.evidence import Table
from .plain import cells


def _inert(cell: str) -> str:
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@")) else cell


def to_csv(table: Table) -> bytes:
    """Return a table as UTF-8 CSV with a byte-order mark, without which Excel misreads it."""
    out = io.StringIO()
    csv.writer(out).writerows(map(_inert, row) for row in cells(table))
    return out.getvalue().encode("utf-8-sig")
