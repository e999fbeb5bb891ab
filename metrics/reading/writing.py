"""Writing data as a file that our readers take, for a link or for a DataFrame."""

import csv
import io
import json
from collections.abc import Iterable

from ..core.snippet import as_plain


def as_csv(rows: Iterable[Iterable[object]]) -> str:
    table = io.StringIO()
    csv.writer(table, lineterminator="\n").writerows(rows)
    return table.getvalue()


def as_json(value: object) -> str:
    return json.dumps(as_plain(value), ensure_ascii=False, default=str)
