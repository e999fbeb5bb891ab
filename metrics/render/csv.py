"""A table as CSV that a spreadsheet will not run."""

import csv
import io

from ..core.evidence import Table
from .plain import cells


def _inert(cell: str) -> str:
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@")) else cell


def to_csv(table: Table) -> bytes:
    """With a byte-order mark, without which Excel misreads UTF-8."""
    out = io.StringIO()
    csv.writer(out).writerows(map(_inert, row) for row in cells(table))
    return out.getvalue().encode("utf-8-sig")
