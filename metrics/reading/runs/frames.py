"""A run that is given in Python, as a DataFrame or as columns by name."""

from typing import Any

from ... import checks, limits
from ...checks import InputError, quoted
from ..columns import plain
from ..records import cell_of
from ..sheet import Sheet
from .names import EXTRAS


def _cell(value: Any) -> str:
    if isinstance(value, str):
        return value
    if type(value) is int:
        return str(value)
    value = value.tolist() if hasattr(value, "tolist") else value
    if value is None or checks.is_missing(value):
        return cell_of(None)
    return cell_of(value) if isinstance(value, bool | list | tuple) else str(value)


def frame_sheet(frame: Any) -> Sheet:
    """Return the columns as a file's would be read. A named index is a column too."""
    if not hasattr(frame, "items"):
        raise InputError(
            f"A run is a path, a file’s bytes or a table’s columns, not {type(frame).__name__}."
        )
    given = list(frame.items())
    checks.at_most(len(given), limits.COLUMNS, "The table", "columns")
    for level in getattr(getattr(frame, "index", None), "names", ()):
        if level is not None and level not in frame:
            given.append((level, frame.index.get_level_values(level)))
    columns = {
        str(name): list(map(_cell, checks.listed(cells, f"The column {quoted(name)}")))
        for name, cells in given
    }
    if len(columns) < len(given):
        raise InputError("Two columns have the same name. Rename or drop one of them.")
    if len(lengths := {len(cells) for cells in columns.values()}) != 1:
        raise InputError("Give one or more columns, all of the same length.")
    if not (rows := lengths.pop()):
        raise InputError("The table has a header but no rows.")
    indexes = [x for x in columns if plain(x) in EXTRAS["id"] or x.startswith("Unnamed: ")]
    return Sheet(columns, range(1, rows + 1), [], frozenset(indexes))
