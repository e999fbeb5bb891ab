"""A table as CSV that a spreadsheet will not run."""

import csv
import io

from ..working.evidence import Table
from .plain import cells


def to_csv(table: Table) -> bytes:
    """With a byte-order mark, without which Excel misreads UTF-8."""
    out = io.StringIO()
    for row in cells(table):
        csv.writer(out).writerow("'" * cell.startswith(("=", "+", "-", "@")) + cell for cell in row)
    return out.getvalue().encode("utf-8-sig")
