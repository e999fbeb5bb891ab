"""Multi-label data in its two forms: a set of labels for each case, or a row of 0s and 1s."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence, Set
from functools import cache
from itertools import chain, compress, islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .. import checks, limits
from ..checks import InputError, quoted
from ..core.explanation import Arguments
from .cases import in_order_of
from .cells import Labels, label_key, label_name, merged
from .kinds import FLAGS, SAMPLE, Kind, are_flags, kind_of, numbers_in, require
from .label_sets import SEPARATORS, plain_labels, separator_of

Flags = NDArray[np.bool_]
_TAKEN = Kind.LABELS, Kind.LABEL_SETS, Kind.ONE_HOT, Kind.TEXTS


def _flags(answers: Sequence[object]) -> list[Sequence[Any]] | None:
    """Return each answer as a row of 0s and 1s, or None unless every answer is such a row."""
    rows: list[Sequence[Any]] = []
    parsed = cache(numbers_in)
    for answer in answers:
        row: Any = parsed(answer.replace(",", ", ")) if isinstance(answer, str) else answer
        row = row.tolist() if hasattr(row, "tolist") else row
        if not isinstance(row, list | tuple) or len(row) < 2:
            return None
        if row.count(0) + row.count(1) < len(row):
            return None
        rows.append(row)
    return rows


def _column_names(side: object) -> list[str]:
    names = list(map(str, getattr(side, "columns", ())))
    return names if len(names) > 1 and not "".join(names).isdecimal() else []


def _aligned(actual: Any, predicted: Any) -> tuple[Any, list[str]]:
    """Return `predicted` in the row and column order of `actual`, and the columns' names."""
    predicted, names = in_order_of(actual, predicted), _column_names(actual)
    if names and set(names) == set(_column_names(predicted)):
        predicted = predicted[actual.columns]
    return predicted, names


def _numbered(width: int) -> list[str]:
    return [f"label {n}" for n in range(1, width + 1)]


def label_sets(actual: Any, predicted: Any) -> tuple[list[Any], list[Any], list[str]]:
    """Return an answer for each case on each side, and notes on how those were read.

    A row of 0s and 1s becomes the labels that it marks. Data that holds no labels is refused.
    """
    predicted, names = _aligned(actual, predicted)
    gold = checks.listed(actual, "actual", unit="rows")
    guessed = checks.listed(predicted, "predicted", unit="rows")
    checks.same_length(len(gold), "actual answers", len(guessed), "predicted answers")
    samples = [list(map(label_name, side[: SAMPLE // 50])) for side in (gold, guessed)]
    if max(len(cell) for sample in samples for cell in sample) <= limits.CHARACTERS:
        require(kind_of(*samples), _TAKEN)

    ours, theirs = _flags(gold), _flags(guessed)
    if not ours or not theirs:
        if (rows := ours or theirs) and any(len(set(row)) < len(row) for row in rows):
            raise InputError(
                "One side has rows of 0s and 1s, with a place for each label, and the other has "
                "not. Give both sides in the same form."
            )
        return gold, guessed, []
    if len(widths := {len(row) for row in [*ours, *theirs]}) > 1:
        raise InputError(
            "The rows of 0s and 1s differ in length. Each needs a place for every label."
        )
    checks.at_most(width := widths.pop(), limits.CLASSES, "A row", "labels")
    note = (
        f"Each 1 in a row of 0s and 1s is a label, named by its {'column' if names else 'place'}."
    )
    names = names or _numbered(width)
    gold, guessed = ([list(compress(names, row)) for row in side] for side in (ours, theirs))
    return gold, guessed, [note]


class LabelGrid(NamedTuple):
    """Whether each label is actual and whether it is predicted, with a row for each case."""

    labels: list[str]
    actual: Flags
    predicted: Flags

    @property
    def arguments(self) -> Arguments:
        """The arguments with which `label_grid` returns this grid again."""
        actual, predicted = self.actual.view(np.uint8), self.predicted.view(np.uint8)
        return {"actual": actual, "predicted": predicted, "labels": self.labels}

    @property
    def is_used(self) -> Flags:
        """Whether each label is actual or predicted for any case."""
        return np.asarray((self.actual | self.predicted).any(0))

    def with_labels(self, labels: Sequence[str]) -> "LabelGrid":
        """Return the grid with an empty column for each label that it lacks, sorted by label."""
        every = sorted({*self.labels, *labels}, key=_in_natural_order)
        _check_size(len(self.actual), len(every))
        places = {label: place for place, label in enumerate(every)}
        grids = np.zeros((2, len(self.actual), len(every)), bool)
        grids[:, :, [places[label] for label in self.labels]] = self.actual, self.predicted
        return LabelGrid(every, grids[0], grids[1])


def _check_size(cases: int, labels: int) -> None:
    checks.at_most(cases, limits.ROWS, "The input", "cases")
    checks.at_most(labels, limits.CLASSES, "The input", "labels")
    checks.at_most(cases * labels, limits.GRID_CELLS, "The grid of cases by labels", "cells")


def _flag_array(side: Any) -> Flags | None:
    """Return an array, DataFrame, sparse matrix or nested list of 0s and 1s as flags, or None."""
    if len(shape := getattr(side, "shape", ())) == 2:
        _check_size(*shape)
        side = side.toarray() if hasattr(side, "toarray") else side
    elif not all(type(x) in (list, tuple, np.ndarray) and len(x) and x[0] in (0, 1) for x in side):
        return None
    try:
        array = np.asarray(side)
    except ValueError:
        return None  # The rows differ in length.
    if array.ndim != 2 or array.dtype.kind not in "biuf":
        return None
    flags: Flags = array == 1
    return flags if np.count_nonzero(flags) == np.count_nonzero(array) else None


def _rows_of_names(sides: Sequence[list[Any]], separator: str | None) -> list[list[Sequence[str]]]:
    """Return the items of each case on each side, as text."""
    texts = dict.fromkeys(x for side in sides for x in side if isinstance(x, str))
    if separator is None:
        separator = separator_of(list(dict.fromkeys(map(str.strip, texts))))
    checks.option(separator, "separator", SEPARATORS)
    split = {text: plain_labels(text.strip(), separator) for text in texts}

    def names(answer: Any) -> Sequence[str]:
        if isinstance(answer, str):
            return split[answer]
        if answer is None or checks.is_missing(answer):
            return []
        if isinstance(answer, Mapping):
            raise InputError(f"{quoted(answer)} is a dictionary. Give a list of the case’s labels.")
        is_several = isinstance(answer, Iterable) and not isinstance(answer, bytes)
        items = answer if is_several else [answer]
        return [x if type(x) is str else label_name(x) for x in items]

    def is_plain(side: list[Any]) -> bool:
        are_lists = set(map(type, side)) <= {list, tuple}
        return are_lists and set(map(type, chain.from_iterable(side))) <= {str}

    return [side if is_plain(side) else list(map(names, side)) for side in sides]


def _check_are_labels(sides: Sequence[Sequence[Sequence[str]]], names: Collection[str]) -> None:
    """Refuse rows that are not sets of labels: scores, counts, or faulty rows of 0s and 1s."""
    numbers = {x: number for x in names if (number := checks.parse_number(x)) is not None}
    fractions = {name for name, number in numbers.items() if number.denominator > 1}

    def refuse(is_faulty: Callable[[Sequence[str]], bool], says: str) -> None:
        for side, rows in zip(("actual", "predicted"), sides, strict=True):
            for case, row in enumerate(rows, 1):
                if is_faulty(row):
                    cells = quoted(", ".join(row[:20]))
                    raise InputError(f"The {side} labels of case {case:,} are {cells}, {says}")

    # Codes such as 250.01 are labels, but they do not come in rows of one length.
    if fractions and any(len(set(map(len, rows))) == 1 for rows in sides):
        refuse(
            lambda row: not fractions.isdisjoint(row),
            "which look like probabilities or scores. Apply a threshold first, so that each is 0 "
            "or 1.",
        )
    if numbers:
        refuse(
            lambda row: len(set(row)) < len(row) and any(x in numbers for x in row),
            "which is no set of labels, because a value is repeated. If it is a row of 0s and 1s, "
            "every row on both sides must have the same length, and hold nothing else.",
        )


def _in_natural_order(label: str) -> tuple[str, str]:
    """Return a sort key that puts “label 2” before “label 10”."""
    return re.sub(r"\d+", lambda number: number[0].zfill(9), label[: limits.NAME]), label


def _from_sets(sides: Sequence[Sequence[Sequence[str]]], labels: list[str] | None) -> LabelGrid:
    found = [set(chain.from_iterable(rows)) for rows in sides]
    names = found[0] | found[1]
    _check_are_labels(sides, list(islice(names, 2 * limits.CLASSES)))
    _check_size(len(sides[0]), len(names if labels is None else labels))
    if labels is None:
        labels = sorted(names, key=_in_natural_order)
    elif unlisted := names.difference(labels):
        raise InputError(f"labels must list every label, but lacks {quoted(min(unlisted))}.")
    ours, theirs = ({name.isdecimal() for name in side} for side in found)
    if len(ours) == len(theirs) == 1 and ours != theirs:
        raise InputError(
            "One side has numbers and the other has names, so nothing can match. Give both sides "
            "in the same form."
        )
    places = {label: place for place, label in enumerate(labels)}
    grids = np.zeros((2, len(sides[0]), len(labels)), bool)
    for grid, rows in zip(grids, sides, strict=True):
        cases = np.repeat(np.arange(len(rows)), list(map(len, rows)))
        grid[cases, np.fromiter(map(places.__getitem__, chain.from_iterable(rows)), int)] = True
    return LabelGrid(labels, grids[0], grids[1])


def _from_flags(actual: Flags, predicted: Flags, labels: list[str] | None) -> LabelGrid:
    checks.same_length(len(actual), "actual rows", len(predicted), "predicted rows")
    width = actual.shape[1]
    checks.same_length(width, "actual columns", predicted.shape[1], "predicted columns")
    _check_size(len(actual), width)
    if labels is not None:
        checks.same_length(width, "columns of 0s and 1s", len(labels), "names in labels")
    return LabelGrid(labels or _numbered(width), actual, predicted)


def _grid(
    actual: Any, predicted: Any, labels: list[str] | None, separator: str | None
) -> LabelGrid:
    sides = [
        side if len(getattr(side, "shape", ())) == 2 else checks.listed(side, name, unit="rows")
        for name, side in (("actual", actual), ("predicted", predicted))
    ]
    ours, theirs = map(_flag_array, sides)
    # A single column is a column of labels, unless it is given a name.
    if ours is not None and theirs is not None and (ours.shape[1] > 1 or len(labels or ()) == 1):
        return _from_flags(ours, theirs, labels)
    sides = [checks.listed(side, "Each side", unit="rows") for side in sides]
    checks.same_length(len(sides[0]), "actual rows", len(sides[1]), "predicted rows")
    rows = _rows_of_names(sides, separator)
    samples = [[" ".join(row)[: limits.NAME] for row in side[: SAMPLE // 50]] for side in rows]
    if (found := kind_of(*samples)).kind in (Kind.TAGS, Kind.SCORES, Kind.CONTINUOUS):
        require(found, [])
    first = sides[0][0]
    is_a_set = isinstance(first, Set) or str(first).lstrip().startswith("{")
    widths = {len(row) for side in rows for row in side}
    if not is_a_set and len(widths) == 1 and min(widths) > 1:
        names = set(chain.from_iterable(chain(*rows)))
        if are_flags(names):
            _check_size(len(sides[0]), min(widths))
            value = {name: FLAGS[name.strip().lower()] for name in names}
            flags = [np.array([list(map(value.get, row)) for row in side]) for side in rows]
            return _from_flags(flags[0], flags[1], labels)
    return _from_sets(rows, labels)


def _merged(grid: LabelGrid, notes: list[str]) -> LabelGrid:
    """Return the grid with one column for all the spellings of a word.

    In a letter or two, capitals may carry meaning, so such labels stay apart.
    """
    spellings: dict[str, list[int]] = defaultdict(list)
    for place, label in enumerate(grid.labels):
        spellings[label_key(label)].append(place)
    groups = (x for x in spellings.values() if x[1:] and any(grid.labels[i][2:] for i in x))
    if not (places := list(chain.from_iterable(groups))):
        return grid
    uses = grid.actual[:, places].sum(0) + grid.predicted[:, places].sum(0)
    # Each spelling is listed once more than it is used, so that an unused one is listed too.
    codes = np.repeat(np.arange(len(places)), uses + 1)
    [usual] = merged([Labels([grid.labels[i] for i in places], codes)], True, notes)
    renamed = {i: usual[int(end) - 1] for i, end in zip(places, (uses + 1).cumsum(), strict=True)}
    names = [renamed.get(place, label) for place, label in enumerate(grid.labels)]
    # Each label stands where its usual spelling stood.
    kept = (name for name, label in zip(names, grid.labels, strict=True) if name == label.strip())
    labels = list(dict.fromkeys([*kept, *names]))
    grids = np.zeros((2, len(grid.actual), len(labels)), bool)
    for place, name in enumerate(names):
        grids[:, :, labels.index(name)] |= np.stack([x[:, place] for x in grid[1:]])
    return LabelGrid(labels, grids[0], grids[1])


def label_grid(
    actual: Any,
    predicted: Any,
    labels: object = None,
    separator: str | None = None,
    notes: list[str] | None = None,
) -> LabelGrid:
    """Return the grid of the actual and the predicted side.

    A side has a row of 0s and 1s, a set of labels, or a text of separated labels for each case.
    Look-alike labels are merged, and a note on that is added to `notes`.
    """
    predicted, names = _aligned(actual, predicted)
    if names and (theirs := _column_names(predicted)) and set(names) != set(theirs):
        raise InputError(
            f"Only one side has the column {quoted(min(set(names) ^ set(theirs)))}. Give both "
            "sides the same columns, or pass arrays to pair them by position."
        )
    listed = names if names and _flag_array(actual) is not None else None
    if labels is not None:
        listed = list(map(label_name, checks.listed(labels, "labels", limits.CLASSES, "labels")))
    if listed and len(set(listed)) < len(listed):
        raise InputError("Two labels have the same name.")
    grid = _grid(actual, predicted, listed, separator)
    if not grid.labels:
        raise InputError("No case has a label on either side, so there is nothing to score.")
    checks.at_most(max(map(len, grid.labels)), limits.NAME, "A label", "characters")
    return _merged(grid, [] if notes is None else notes)
