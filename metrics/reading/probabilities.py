"""Reading actual labels beside one probability for each case, or a row of them."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from .. import checks, limits
from ..checks import InputError, parse_number, quoted
from ..core.values import joined, plural
from .cases import Scored, in_order_of, with_labels
from .cells import Floats, label_key, label_name, numeric_array, score_column
from .columns import ACTUAL, SCORE
from .joining import name_and_file
from .kinds import are_distributions, numbers_in, quoted_row
from .predictions import class_in_heading, read_scores
from .sheet import Chosen, Sheet, is_unnamed
from .subsets import subset_of

PROBABILITY_ROLES = ACTUAL, SCORE._replace(meaning="probabilities")
# A row may miss a sum of 1 by this much, because its numbers were rounded.
_ROUNDING = 0.005
_FIRST_ROWS = 20
_FROM_LOGITS = "If these are a model’s raw outputs, called logits, apply {}."
_SIGMOID = "a sigmoid first: it turns each output x into the probability 1/(1 + exp(−x))"
_SOFTMAX = "a softmax first: it divides exp(x) for each output x by the sum of those in its row"
_PUNCTUATION = str.maketrans('[](),"', "      ")


class ProbabilityTable(NamedTuple):
    cases: Scored
    # The class that a single column is named after, or the classes that several are named after.
    positive: str | None = None
    labels: list[str] | None = None


def _row(cell: Any, number: int) -> list[float]:
    try:
        items = cell.translate(_PUNCTUATION).split() if isinstance(cell, str) else cell
        return list(map(float, items))
    except (TypeError, ValueError, OverflowError):
        if row := numbers_in(label_name(cell)):
            return row
    raise InputError(
        f"Row {number:,}: {quoted_row(label_name(cell))} is not a row of numbers, one for each "
        "class. Fix the row, or remove it."
    )


def _as_array(values: object, numbers: Sequence[int] | None, notes: list[str]) -> Floats:
    """Return a number for each case, or a matrix with a row for each case."""
    values = checks.unwrapped(values)
    if isinstance(values, np.ndarray) and values.ndim == 2 and values.dtype.kind in "biuf":
        checks.at_most(len(values), limits.ROWS, "probabilities", "rows")
        checks.at_most(values.size, limits.CELLS, "probabilities", "cells")
        return np.asarray(values, np.float64)
    if (array := numeric_array(values, "probabilities")) is not None:
        return score_column(np.asarray(array, np.float64), numbers, notes)
    cells = checks.listed(values, "probabilities")
    if not cells or not numbers_in(label_name(cells[0])):
        return score_column(cells, numbers, notes)
    numbers = numbers or range(1, len(cells) + 1)
    width = len(_row(cells[0], numbers[0]))
    checks.at_most(width * len(cells), limits.CELLS, "probabilities", "cells")
    rows = np.empty((len(cells), width))
    for place, (cell, number) in enumerate(zip(cells, numbers, strict=True)):
        if len(row := _row(cell, number)) != width:
            raise InputError(
                f"Row {number:,} has {plural(len(row), 'probability', 'probabilities')}, but the "
                f"first row has {width:,}. Every row needs one for each class."
            )
        rows[place] = row
    return rows


def _row_and_case(numbers: Sequence[int], place: int) -> str:
    """Return a row's number, with its case's if a header or a blank line makes the two differ."""
    row, case = numbers[place], place + 1
    return f"{row:,}" if row == case else f"{row:,} (case {case:,})"


def _check_probabilities(values: Floats, numbers: Sequence[int] | None) -> None:
    """Refuse a value outside 0 to 1, or a row that does not sum to 1."""
    numbers = numbers or range(1, len(values) + 1)
    if not (values.min() >= 0 and values.max() <= 1):
        place = np.argwhere(~((values >= 0) & (values <= 1)))[0]
        value, row = float(values[tuple(place)]), _row_and_case(numbers, place[0])
        if np.isnan(value):
            raise InputError(f"Row {row}: a probability is missing. Fix the row, or remove it.")
        advice = _FROM_LOGITS.format(_SIGMOID if values.ndim == 1 else _SOFTMAX)
        if values.min() >= 0 and values.max() <= 100:
            advice += " If they are percentages, divide them by 100."
        raise InputError(
            f"Row {row}: {value:.12g} is not a probability, which lies between 0 and 1. {advice}"
        )
    if values.ndim == 2 and (is_off := np.abs(values.sum(axis=1) - 1) > _ROUNDING).any():
        first = int(is_off.argmax())
        raise InputError(
            f"The probabilities in row {_row_and_case(numbers, first)} sum to "
            f"{values[first].sum():.6g}, not to 1. {_FROM_LOGITS.format(_SOFTMAX)} If they were "
            "rounded, give more digits."
        )


def probability_cases(
    actual: object,
    probabilities: object,
    numbers: Sequence[int] | None = None,
    merge: bool | None = None,
    missing: str | None = None,
) -> Scored:
    """Return checked actual labels and probabilities, or raise a Question about them.

    `numbers` are the row numbers to use in messages.
    """
    notes: list[str] = []
    values = _as_array(in_order_of(actual, probabilities), numbers, notes)
    cases = with_labels(actual, values, numbers, merge, missing, notes, "probabilities")
    _check_probabilities(values, numbers)
    return cases


def _class_of(heading: str, known: Collection[str]) -> str:
    """Return the class that a heading such as "cat" or "p_cat" names. `known` are labels' keys."""
    name, _ = name_and_file(heading)
    return name if label_key(name) in known else class_in_heading(name) or name


def classes_named_by(headings: Iterable[object], labels: Collection[str]) -> list[str] | None:
    """Return the class that each heading names, or None if the headings only number the columns."""
    known = set(map(label_key, labels))
    names = [_class_of(label_name(heading), known) for heading in headings]
    are_numbered = all(map(is_unnamed, names)) and not known <= set(map(label_key, names))
    return None if are_numbered else names


def class_columns(sheet: Sheet, chosen: Chosen) -> list[str]:
    """Return the columns that each hold one class's probability, or none if there are no such.

    They are the columns that sum to 1 in the first rows, or else those named after the labels.
    """
    head = sheet.head(_FIRST_ROWS)
    actual = head.assign([ACTUAL], chosen).columns.get(ACTUAL.keyword)
    if chosen.get(SCORE.keyword) or len(head.columns) < 3:
        return []
    numbers = {
        name: [float(x) for x in map(parse_number, cells) if x is not None and abs(x) < 1e300]
        for name, cells in head.columns.items()
        if name != actual and name not in head.indexes
    }
    free = [name for name in numbers if len(numbers[name]) == len(head.numbers)]
    labels = set(map(label_key, set(sheet.columns[actual]))) if actual else set()
    prefixed = [name for name in free if class_in_heading(name)]
    fractional = [name for name in free if any(x % 1 for x in numbers[name])]
    for names in prefixed, fractional, free:
        rows = list(zip(*(numbers[name] for name in names), strict=True))
        if set(names) & set(fractional) and are_distributions(rows):
            return names
    # A column with a bad cell is kept, so that the message can name that cell.
    named = [name for name in numbers if label_key(_class_of(name, labels)) in labels]
    return named if len(named) > 1 and set(named) & set(fractional) else []


def _without(sheet: Sheet, columns: Collection[str]) -> Sheet:
    rest = {name: cells for name, cells in sheet.columns.items() if name not in columns}
    return Sheet(rest, sheet.numbers, sheet.notes, sheet.indexes if len(rest) > 1 else frozenset())


def read_probabilities(
    sheet: Sheet,
    merge: bool | None = None,
    missing: str | None = None,
    subset: str | None = None,
    **chosen: str | None,
) -> ProbabilityTable:
    """Read a table with a column of probabilities, of lists of them, or one for each class."""
    if columns := class_columns(sheet, chosen):
        found = _without(sheet, columns).settle([ACTUAL], chosen)
        sheet, _ = subset_of(sheet, [*found.values(), *columns], subset)
        [labels], how = sheet.pick([ACTUAL], found)
        notes = [how, f"The probabilities come from {joined(list(map(quoted, columns)))}."]
        rows = np.column_stack(
            [score_column(sheet.cells(x), sheet.numbers, notes) for x in columns]
        )
        cases = probability_cases(labels, rows, sheet.numbers, merge, missing)
        named = classes_named_by(columns, cases.actual.names)
        notes = list(dict.fromkeys([*notes, *cases.notes]))
        return ProbabilityTable(cases._replace(notes=notes), labels=named)
    found = sheet.settle(PROBABILITY_ROLES, chosen)
    if not numbers_in(sheet.columns[found[SCORE.keyword]][0]):
        return ProbabilityTable(
            *read_scores(
                sheet, merge, missing, subset, probability_cases, PROBABILITY_ROLES, **chosen
            )
        )
    sheet, _ = subset_of(sheet, found.values(), subset)
    (labels, cells), how = sheet.pick(PROBABILITY_ROLES, found)
    cases = probability_cases(labels, cells, sheet.numbers, merge, missing)
    return ProbabilityTable(cases._replace(notes=[how, *cases.notes]))
