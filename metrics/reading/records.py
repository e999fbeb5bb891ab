"""Rows of cells from JSON, JSON Lines, printed Python values, or a table in Python."""

import json
import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain
from typing import Any

from jiter import LosslessFloat

from .. import checks, limits
from ..checks import InputError, quoted
from .delimited import Rows
from .json_text import BrokenJsonError, json_documents, refusing_deep_nesting, without_comments
from .literals import CLASS, literal_in, statements
from .sizes import check_cells, check_rows, check_shape, collector_paused


class Null(str):
    """A cell that stands for JSON's null or, if empty, a missing key. It never counts as a text."""


def _as_plain(value: Any) -> object:
    """Convert a value that JSON has no type for, such as an array, a numpy number or a set."""
    if hasattr(value, "tolist"):
        return value.tolist()
    return sorted(map(str, value)) if isinstance(value, set | frozenset) else str(value)


_MISSING = Null()
_JSON_OBJECT = re.compile(r'\s*+(\[\s*+)?\{\s*+["}]')
_as_json = json.JSONEncoder(ensure_ascii=False, default=_as_plain, skipkeys=True).encode


def cell_of(value: object) -> str:
    """Return a value as the text of a cell. A list or an object is written as JSON."""
    if isinstance(value, str):
        return value
    if value is None:
        return Null("null")
    # For a number, the JSON encoder gives the same text but is ten times slower.
    if type(value) in (int, LosslessFloat) or (type(value) is float and math.isfinite(value)):
        return str(value)
    if isinstance(value, list):
        # Several references or labels in one cell are texts, even where they look like numbers.
        value = [str(item) if type(item) is int else item for item in value]
    return _as_json(value)


_LIST_OF_TEXTS = re.compile(r"""\s*+\[\s*+(["'\]]|null)""")


def listed_in(cell: str) -> list[str] | None:
    """Return the items of a cell that holds a JSON or Python list of strings, or else None."""
    items = literal_in(cell) if _LIST_OF_TEXTS.match(cell) else None
    if isinstance(items, list) and all(isinstance(item, str | None) for item in items):
        return [item for item in items if item is not None]
    return None


def items_in(cell: str) -> list[str]:
    listed = listed_in(cell)
    return [cell] if listed is None else listed


def _is_plain(column: Sequence[Any]) -> bool:
    """Return whether a column holds only texts, only whole numbers or only finite floats."""
    kinds = set(map(type, column))
    return kinds in ({str}, {int}) or (kinds == {float} and all(map(math.isfinite, column)))


def _each_row(columns: Mapping[str, Sequence[object]]) -> Iterator[Iterable[str]]:
    """Return the header and then the rows that these columns make."""
    lengths = {name: len(values) for name, values in columns.items()}
    if len(set(lengths.values())) > 1:
        sizes = ", ".join(f"{quoted(name)} has {size:,}" for name, size in [*lengths.items()][:5])
        raise InputError(f"The lists differ in length: {sizes}.")
    rows = max(lengths.values(), default=0)
    check_shape(rows + 1, len(columns))
    check_cells(rows * len(columns))
    cells = [map(str if _is_plain(column) else cell_of, column) for column in columns.values()]
    return chain([columns], zip(*cells, strict=True))


@collector_paused()
def _from_columns(columns: Mapping[str, Sequence[object]]) -> Rows:
    return list(map(list, _each_row(columns)))


def _from_records(records: list[Any]) -> Rows:
    check_rows(len(records))
    if all(isinstance(record, list | tuple) for record in records):
        check_shape(len(records), max(map(len, records), default=0))
        check_cells(sum(map(len, records[1:])))
        for place, record in enumerate(records):
            records[place] = list(map(cell_of, record))
        return records
    for number, record in enumerate(records, 1):
        if not isinstance(record, dict):
            raise InputError(f"Record {number:,} of the JSON is not an object with named fields.")
    names = [name for name in dict.fromkeys(chain.from_iterable(records)) if name != CLASS]
    checks.at_most(len(names), limits.COLUMNS, "The table", "columns")
    check_cells(len(names) * len(records))
    return [names, *([cell_of(record.get(name, _MISSING)) for name in names] for record in records)]


def _from_object(document: dict[str, Any]) -> Rows:
    if isinstance(document.get("columns"), list) and isinstance(document.get("data"), list):
        return _from_records([document["columns"], *document["data"]])
    lists = {name: value for name, value in document.items() if isinstance(value, list)}
    tables = [value for value in lists.values() if value and isinstance(value[0], dict)]
    if len(tables) == 1:
        return _from_records(tables[0])
    if len(lists) > 1:
        return _from_columns(lists)
    # pandas writes each column as {row label: value}.
    if document and all(isinstance(value, dict) for value in document.values()):
        index = list({key: None for column in document.values() for key in column})
        check_shape(len(index) + 1, len(document))
        check_cells(len(index) * len(document))
        columns = {name: [c.get(key, _MISSING) for key in index] for name, c in document.items()}
        return _from_columns(columns)
    return _from_records([document])


def frame_rows(frame: Any) -> Iterator[Iterable[str]]:
    """Return the header and rows of a DataFrame, or of a dict of columns.

    A frame's index is its first column, unless the index only numbers the rows.
    """
    columns: dict[str, list[Any]] = {}
    for number, (name, cells) in enumerate(frame.items(), 1):
        unique = f"{name} (column {number})" if str(name) in columns else str(name)
        columns[unique] = checks.listed(cells, f"The column {quoted(name)}")
    index = getattr(frame, "index", None)
    if index is not None and (index.name or index.dtype.kind not in "iu"):
        columns = {str(index.name or "name"): index.tolist(), **columns}
    return _each_row(
        {
            name: cells
            if _is_plain(cells)
            else [None if checks.is_missing(x) else x for x in cells]
            for name, cells in columns.items()
        }
    )


def _as_columns(values: list[tuple[str, Any]]) -> dict[str, Sequence[object]] | None:
    """Return printed lists as columns by name, or None if they are not columns.

    Several named lists are columns, as are two lists that cannot be the rows of a 2 × 2 matrix.
    """
    lists = [(name, value) for name, value in values if isinstance(value, list | tuple)]
    are_named = len(lists) > 1 and all(name for name, _ in lists)
    first = lists[0][1] if len(values) == len(lists) == 2 else []
    if not (are_named or len(first) > 2 or any(isinstance(item, list) for item in first)):
        return None
    checks.at_most(len(lists), limits.COLUMNS, "The table", "columns")
    columns: dict[str, Sequence[object]] = {
        name or f"list {n}": value for n, (name, value) in enumerate(lists, 1)
    }
    if len(columns) < len(lists):
        raise InputError("Two of the lists have the same name. Paste each list once.")
    return columns


@refusing_deep_nesting()
def printed_columns(text: str) -> dict[str, Sequence[object]] | None:
    """Return the lists of a paste such as `y_true = […]`, `y_pred = […]`; else None."""
    return None if _JSON_OBJECT.match(text) else _as_columns(documents_in(text)[0])


def documents_in(text: str) -> tuple[list[tuple[str, Any]], str]:
    """Return the (name, value) pairs in a JSON text or a printout, and the name of its format.

    The list is empty if the text is neither.
    """
    text, documents = without_comments(text), None
    if _JSON_OBJECT.match(text):
        documents = json_documents(text)
    elif re.match(r"\s*+\[\s*+\[", text):
        # Python and numpy print nested lists that start like JSON.
        with suppress(BrokenJsonError):
            documents = json_documents(text)
    if documents is None:
        return statements(text), "printed by Python"
    return [("", x) for x in documents], "JSON Lines" if len(documents) > 1 else "JSON"


@refusing_deep_nesting()
def record_rows(text: str, notes: list[str]) -> tuple[Rows, bool] | None:
    """Return the rows of JSON or printed values, and whether the first row holds column names.

    Return None if the text has neither form.
    """
    values, kind = documents_in(text)
    if columns := _as_columns(values):
        notes.append("Each list is a column.")
        return _from_columns(columns), True
    documents = [value for _, value in values]
    if len(documents) == 1 and isinstance(documents[0], dict):
        notes.append(f"It is {kind}.")
        return _from_object(documents[0]), True
    records = documents[0] if len(documents) == 1 else documents
    if not records or not isinstance(records[0], dict | list | tuple):
        return None
    notes.append(f"It is {kind}.")
    are_named = isinstance(records[0], dict)
    return _from_records(list(records)), are_named
