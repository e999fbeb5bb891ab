"""A table of multi-label cases: two columns of sets, or a 0/1 column for each label and side."""

import re

import numpy as np

from ..checks import InputError, quoted
from ..core.values import joined, plural
from .columns import ACTUAL, PREDICTED, side_of
from .indicators import Flags, LabelGrid, label_grid
from .joining import name_and_file
from .kinds import FLAGS, are_flags
from .reviews import with_blank_rows
from .sheet import Sheet

_PREFIXED = re.compile(r"(?i)(?:y[ _]?)?(?P<side>[a-z]+)[\W_]+(?P<label>.+)")
_SUFFIXED = re.compile(r"(?i)(?P<label>.+?)[\W_]+(?:y_)?(?P<side>[a-z]+)\)?")


def _side_and_label(name: str) -> tuple[str, str]:
    """Return the side that a name such as true_cat or cat_pred states, or "", and its label."""
    own_name, file = name_and_file(name)
    if file:
        side, label = _side_and_label(own_name)
        return side or ("gold" if file == 1 else "model"), label
    for pattern in _PREFIXED, _SUFFIXED:
        if (parts := pattern.fullmatch(name[:600])) and (stated := side_of(parts["side"])):
            return stated, parts["label"]
    return "", name


def label_columns(sheet: Sheet) -> dict[str, tuple[str, str]]:
    """Return the actual and the predicted column of each label, if several labels have both."""
    sides: dict[str, dict[str, str]] = {"gold": {}, "model": {}, "": {}}
    for name in sheet.columns:
        if name not in sheet.indexes:
            side, label = _side_and_label(name)
            sides[side][label] = name
    pairs = {
        label: (name, sides["model"][label])
        for label, name in (sides[""] | sides["gold"]).items()
        if label in sides["model"] and are_flags(sheet.columns[name][:1])
    }
    return pairs if len(pairs) > 1 else {}


def _flag_column(sheet: Sheet, name: str) -> Flags:
    cells = sheet.cells(name)
    values = {cell: FLAGS.get(cell.strip().lower()) for cell in dict.fromkeys(cells)}
    for cell, value in values.items():
        if value is None:
            raise InputError(
                f"Row {sheet.numbers[cells.index(cell)]:,} of {quoted(name)} is "
                f"{quoted(cell) if cell.strip() else 'empty'}, but a label’s column must hold 0 or "
                "1. If it holds probabilities, apply a threshold first."
            )
    return np.fromiter(map(values.__getitem__, cells), bool, len(cells))


def _from_label_columns(
    sheet: Sheet, pairs: dict[str, tuple[str, str]]
) -> tuple[LabelGrid, list[str]]:
    paired = {name for pair in pairs.values() for name in pair}
    others = [name for name in sheet.columns if name not in paired | sheet.indexes]
    for name in others:
        if _side_and_label(name)[0] and are_flags(sheet.columns[name]):
            raise InputError(
                f"The column {quoted(name)} has no partner on the other side. Each label needs an "
                "actual and a predicted column, with the label spelled alike in both."
            )
    sides = list(zip(*pairs.values(), strict=True))
    actual, predicted = (np.column_stack([_flag_column(sheet, x) for x in side]) for side in sides)
    notes: list[str] = []
    grid = label_grid(actual, predicted, list(pairs), notes=notes)
    how = (
        f"We read {plural(len(actual), 'row')} and {len(pairs):,} labels, from actual columns such "
        f"as {quoted(sides[0][0])} and predicted columns such as {quoted(sides[1][0])}."
    )
    unused = [f"Not used: {joined(list(map(quoted, others)))}."] if others else []
    return grid, [" ".join([how, *sheet.notes, *unused]), *notes]


def read_label_sets(
    sheet: Sheet, separator: str | None = None, **chosen: str | None
) -> tuple[LabelGrid, list[str]]:
    """Return the grid that a table holds, and notes on how it was read."""
    if not any(chosen.values()) and (pairs := label_columns(sheet)):
        return _from_label_columns(sheet, pairs)
    (actual, predicted), how = with_blank_rows(sheet).pick((ACTUAL, PREDICTED), chosen)
    notes = [how]
    return label_grid(actual, predicted, separator=separator, notes=notes), notes
