"""Rows of cells from JSON, JSON Lines or lists pasted from Python."""

import ast
import json
import re
from itertools import chain, islice, zip_longest
from typing import Any

from .. import checks, limits
from ..checks import InputError
from .decoding import json_documents, refusing_deep_json
from .delimited import Rows
from .sizes import check_cells, check_printed, check_rows, check_shape, count_words


class Null(str):
    """JSON's null or, if empty, a missing key: never a text where a text is needed."""


_MISSING = Null()
_as_json = json.JSONEncoder(ensure_ascii=False).encode

_COMMENTS_ABOVE = re.compile(r'(?:(?:(?:#|//).*)?\n){1,30}(?=\{"|\[[\s{])')
# A list or an array that has its line to itself, with or without a name.
_PRINTED = re.compile(
    r"^(?:(\w{1,40}) *[=:] *)?(?:[\w.]{1,20}\()?\[([^][]*)\][^][\n]*$", re.MULTILINE
)


def cell_of(value: object) -> str:
    if value is None:
        return Null("null")
    return value if isinstance(value, str) else _as_json(value)


def listed_in(cell: str) -> list[str] | None:
    """The items of a cell that holds a JSON or Python list of strings; else None."""
    cell = cell.strip()
    if not re.match(r"""\[\s*(["'\]]|null)""", cell) or not cell.endswith("]"):
        return None
    check_printed(cell)
    for parse in json.loads, ast.literal_eval:
        try:
            items = parse(cell)
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            continue
        if isinstance(items, list) and all(isinstance(item, str | None) for item in items):
            return [item for item in items if item is not None]
    return None


def items_in(cell: str) -> list[str]:
    listed = listed_in(cell)
    return [cell] if listed is None else listed


def _from_columns(columns: dict[str, Any]) -> Rows:
    lengths = {name: len(values) for name, values in columns.items()}
    if len(set(lengths.values())) > 1:
        sizes = ", ".join(f"{name[:30]!r} has {size:,}" for name, size in list(lengths.items())[:5])
        raise InputError(f"The lists differ in length: {sizes}.")
    rows = max(lengths.values(), default=0)
    check_shape(rows + 1, len(columns))
    check_cells(rows * len(columns))
    return [list(columns), *([cell_of(v) for v in row] for row in zip_longest(*columns.values()))]


def _from_records(records: list[Any]) -> Rows:
    check_rows(len(records))
    if all(isinstance(record, list) for record in records):
        check_shape(len(records), max(map(len, records), default=0))
        check_cells(sum(map(len, records[1:])))
        for record in records:
            record[:] = map(cell_of, record)
        return records
    for number, record in enumerate(records, 1):
        if not isinstance(record, dict):
            raise InputError(f"Record {number:,} of the JSON is not an object with named fields.")
    names = list(dict.fromkeys(chain.from_iterable(records)))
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


def _python_items(body: str) -> list[str]:
    if "..." in body:
        raise InputError("This printout leaves out items where it shows “...”. Print tolist().")
    check_rows(body.count(",") or (body.count("'") // 2) or count_words(body))
    if "," not in body and (in_quotes := re.findall(r"'([^']*)'", body)):
        return in_quotes
    items = body.split("," if "," in body else None)
    return [item.strip().strip("'\"") for item in items if item.strip()]


def printed_lists(text: str) -> bool:
    """Several named lists, or two that are too long to be the rows of a confusion matrix."""
    if not _PRINTED.match(text.lstrip()):
        return False
    lists = [found.groups() for found in islice(_PRINTED.finditer(text), 3)]
    if len(lists) > 1 and all(name for name, _ in lists):
        return True
    return len(lists) == 2 and len(re.findall(r"[^\s,]+", lists[0][1][:200])) > 2


@refusing_deep_json()
def record_rows(text: str, notes: list[str]) -> Rows | None:
    """None if the text is none of these forms."""
    if comments := _COMMENTS_ABOVE.match(text):
        # Their line breaks stay, so that a message gives the right line.
        text = "\n" * comments[0].count("\n") + text[comments.end() :]
    start = text.lstrip()[:200]
    if re.match(r'\{\s*["}]|\[\s*[\[{]', start):
        documents = json_documents(text)
        notes.append("It is JSON Lines." if len(documents) > 1 else "It is JSON.")
        if len(documents) > 1:
            return _from_records(documents)
        [document] = documents
        assert isinstance(document, dict | list)
        return _from_object(document) if isinstance(document, dict) else _from_records(document)
    if not printed_lists(text):
        return None
    check_cells(text.count(",") + text.count(" ") // 4)
    notes.append("Each list is a column.")
    found = [match.groups() for match in islice(_PRINTED.finditer(text), limits.COLUMNS + 1)]
    if len(found) > limits.COLUMNS:
        raise InputError(f"The table has more than the limit of {limits.COLUMNS:,} columns.")
    lists = enumerate(found, 1)
    return _from_columns({name or f"list {n}": _python_items(body) for n, (name, body) in lists})
