"""Sets of labels given as rows of 0s and 1s, with a position for each label (multi-label data)."""

from collections.abc import Sequence
from functools import cache
from itertools import compress
from typing import Any

from .. import checks, limits
from ..checks import InputError
from .cases import in_order_of
from .cells import label_name
from .kinds import SAMPLE, Kind, kind_of, numbers_in, require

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


def label_sets(actual: Any, predicted: Any) -> tuple[list[Any], list[Any], list[str]]:
    """Return an answer for each case on each side, and notes on how those were read.

    A row of 0s and 1s becomes the labels that it marks. Data that holds no labels is refused.
    """
    predicted, names = in_order_of(actual, predicted), _column_names(actual)
    if names and set(names) == set(_column_names(predicted)):
        predicted = predicted[actual.columns]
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
    names = names or [f"label {n}" for n in range(1, width + 1)]
    gold, guessed = ([list(compress(names, row)) for row in side] for side in (ours, theirs))
    return gold, guessed, [note]
