"""Generating code that reads an uploaded table's columns, with the standard library if possible.

Each simple way of reading is tried on the file, and is used only if it gets exactly what our reader
got.
"""

import csv
import io
import json
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from ..core.snippet import Files


class _Format(NamedTuple):
    """A way to read a file, both as source `code` and as the equivalent function `read`."""

    module: str
    code: str
    read: Callable[[Iterable[str]], Iterable[Any]]


_FORMATS = [
    _Format("json", "[json.loads(line) for line in file]", lambda file: map(json.loads, file)),
    _Format("csv", "list(csv.DictReader(file))", csv.DictReader),
    _Format(
        "csv",
        'list(csv.DictReader(file, delimiter="\\t"))',
        lambda file: csv.DictReader(file, delimiter="\t"),
    ),
]
# What may have to be done to a cell, as code and as a function.
_CONVERSIONS: dict[str, Callable[[Any], object]] = {
    "{}": lambda cell: cell,
    "str({})": str,
    "float({})": float,
    "[{}]": lambda cell: [cell],
}


def _rows(data: bytes, kind: _Format) -> list[dict[Any, Any]]:
    """Return the file's rows as dicts, or an empty list if the file is not in this format."""
    try:
        rows = list(kind.read(io.TextIOWrapper(io.BytesIO(data), "utf-8-sig", newline="")))
    except (ValueError, csv.Error, RecursionError):
        return []
    return rows if all(isinstance(row, dict) for row in rows) else []


def _conversion(rows: list[dict[Any, Any]], column: str, wanted: Sequence[object]) -> str | None:
    for code, convert in _CONVERSIONS.items():
        try:
            if all(convert(row[column]) == value for row, value in zip(rows, wanted, strict=True)):
                return code
        except (KeyError, ValueError, TypeError, OverflowError):
            continue
    return None


def _cell_as_code(rows: list[dict[Any, Any]], wanted: Sequence[object]) -> str | None:
    """Return an expression that gets the `wanted` value from each `row`.

    Return None unless exactly one column holds these values, so that the code names the right one.
    """
    fitting = [
        code.format(f"row[{column!r}]")
        for column in rows[0]
        if (code := _conversion(rows, column, wanted))
    ]
    return fitting[0] if len(fitting) == 1 else None


def _plainly(files: Files, imports: str) -> str | None:
    """Return code that reads the file with the standard library alone, or None if none works."""
    if len(files.each) > 1:
        return None
    [file] = files.each
    for kind in _FORMATS:
        if not (rows := _rows(file.read(), kind)):
            continue
        cells = {name: _cell_as_code(rows, files.arguments[name]) for name in files.source.rows}
        if all(cells.values()):
            columns = "".join(
                f"{name} = [{cell} for row in rows]\n" for name, cell in cells.items()
            )
            return f"""\
import {kind.module}

{imports}
with open({file.name!r}, encoding="utf-8-sig", newline="") as file:
    rows = {kind.code}
{columns}"""
    return None


def columns_as_code(metric: str, files: Files, imports: str) -> str:
    """Return the imports, then code that sets each argument to a list with an item for each row."""
    if code := _plainly(files, imports):
        return code
    columns = "".join(f"{name} = inputs[{name!r}]\n" for name in files.source.rows)
    return files.reading(metric, imports) + columns
