"""A classifier's cases: actual labels beside predicted labels or scores.

Every function, command and page checks its cases here, whether they came as arrays or as a table.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .. import checks
from ..checks import InputError, parse_number, quoted
from .cells import Floats, Labels, label_column, labelled_rows, merged, score_column
from .kinds import Kind, OtherKindQuestion, kind_of, require

_FEW_CASES = 10


class Labelled(NamedTuple):
    actual: Labels
    predicted: Labels
    notes: list[str]
    # The index of each case among the rows that were given.
    rows: Sequence[int] | NDArray[np.integer]


class Scored(NamedTuple):
    actual: Labels
    scores: Floats
    notes: list[str]


def _check_same_order(ours: Any, theirs: Any) -> None:
    """Refuse two pandas indexes that hold the same rows in different orders.

    A Series made from a model's array is numbered 0, 1, 2, …, so such an index is accepted.
    """
    is_fresh = theirs.is_monotonic_increasing and theirs.tolist() == list(range(len(theirs)))
    if not is_fresh and theirs.is_unique and ours.is_unique and set(ours) == set(theirs):
        raise InputError(
            "Both sides have the same index, but in different orders. Call sort_index() on both "
            "to pair the rows by index, or to_numpy() to pair them by position."
        )


def in_order_of(first: Any, second: Any) -> Any:
    """Return `second` in the row order of `first`, if pandas indexes both by one named id."""
    ours, theirs = (getattr(side, "index", None) for side in (first, second))
    if not (hasattr(ours, "equals") and hasattr(theirs, "equals")) or first.index.equals(theirs):
        return second
    if (name := first.index.name) is None or name != second.index.name:
        _check_same_order(first.index, second.index)
        return second
    if not second.index.is_unique or set(first.index) != set(second.index):
        raise InputError(
            f"Both sides are indexed by {quoted(name)}, but not by the same ids, once each. Give "
            "the same cases on both sides, or pass arrays to pair the rows by position."
        )
    return second.loc[first.index]


def _whole_numbers(column: Labels) -> list[int] | None:
    numbers = [parse_number(name) for name in column.names]
    whole = [int(x) for x in numbers if x is not None and x.denominator == 1]
    return whole if len(whole) == len(numbers) else None


def _are_numbers(names: Iterable[str]) -> bool:
    return all(checks.parse_number(name) is not None for name in names)


def _check_spelled_alike(actual: Labels, predicted: Labels) -> None:
    """Ask for confirmation if the two sides seem to write the same classes differently.

    One side may have names where the other has ids, or number its classes from 1 and not 0.
    """
    ours, theirs = set(actual.names), set(predicted.names)
    if ours == theirs:
        return
    truth, guess = _whole_numbers(actual), _whole_numbers(predicted)
    has_classes = min(len(ours), len(theirs)) > 1
    # A few cases may all be wrong by chance.
    are_enough = len(actual) >= max(len(ours | theirs), _FEW_CASES if truth else 0)
    are_unlike = bool(truth) != bool(guess) or _are_numbers(ours) != _are_numbers(theirs)
    if ours.isdisjoint(theirs) and ((has_classes and are_enough) or are_unlike):
        raise OtherKindQuestion(
            f"No predicted label, such as {quoted(predicted[-1])}, occurs among the actual ones, "
            f"such as {quoted(actual[-1])}. Spell the two sides alike, or nothing can match. "
            f"{Kind.SCORES.value} A confusion matrix must be given as one."
        )
    if not (truth and guess and has_classes and len(truth) == len(guess)):
        return
    is_shifted = [x - min(truth) for x in sorted(truth)] == [x - min(guess) for x in sorted(guess)]
    are_signs = {*truth, *guess} == {-1, 0, 1}
    if are_signs or (is_shifted and len(actual) >= max(6, 2 * len(truth))):
        as_given = np.array(truth)[actual.codes] == np.array(guess)[predicted.codes]
        ranks = [np.argsort(np.argsort(side)) for side in (truth, guess)]
        as_ranked = ranks[0][actual.codes] == ranks[1][predicted.codes]
        if as_ranked.mean() > max(as_given.mean(), 0.5):
            raise OtherKindQuestion(
                f"The actual labels run from {min(truth):,} to {max(truth):,}, but the predicted "
                f"ones from {min(guess):,} to {max(guess):,}. If they are the same classes, number "
                "both sides alike."
            )


def _settled(
    columns: Sequence[Labels], merge: bool | None, missing: str | None, notes: list[str]
) -> list[Labels]:
    """Merge look-alike labels, and record the user's answers so that nothing is asked again."""
    merge = None if merge is None else checks.flag(merge, "merge")
    answers = {key: x for key, x in [("merge", merge), ("missing", missing)] if x is not None}
    return [replace(column, answers=answers) for column in merged(columns, merge, notes)]


def labelled_cases(
    actual: object,
    predicted: object,
    numbers: Sequence[int] | None = None,
    merge: bool | None = None,
    missing: str | None = None,
    as_classes: bool = False,
) -> Labelled:
    """Return checked columns of actual and predicted labels, or raise a Question about them.

    `numbers` are the row numbers to use in messages.
    """
    columns = [
        label_column(actual, "actual"),
        label_column(in_order_of(actual, predicted), "predicted"),
    ]
    checks.same_length(len(columns[0]), "actual labels", len(columns[1]), "predicted labels")
    notes: list[str] = []
    if all(column.answers is not None for column in columns):
        return Labelled(columns[0], columns[1], notes, range(len(columns[0])))
    if not as_classes:
        require(kind_of(*columns), [Kind.LABELS], can_be_overruled=True)
    kept = labelled_rows(columns, numbers or range(1, len(columns[0]) + 1), missing, notes)
    if kept is not None:
        columns = [column.rows(kept) for column in columns]
    truth, guess = _settled(columns, merge, missing, notes)
    if not as_classes:
        _check_spelled_alike(truth, guess)
    return Labelled(truth, guess, notes, range(len(truth)) if kept is None else kept)


def scored_cases(
    actual: object,
    scores: object,
    numbers: Sequence[int] | None = None,
    merge: bool | None = None,
    missing: str | None = None,
) -> Scored:
    """Return checked columns of actual labels and scores, or raise a Question about them.

    `numbers` are the row numbers to use in messages.
    """
    notes: list[str] = []
    values = score_column(in_order_of(actual, scores), numbers, notes)
    return with_labels(actual, values, numbers, merge, missing, notes)


def with_labels(
    actual: object,
    values: Floats,
    numbers: Sequence[int] | None,
    merge: bool | None,
    missing: str | None,
    notes: list[str],
    noun: str = "scores",
) -> Scored:
    """Return scores that have been read, or rows of them, beside their checked actual labels."""
    labels = label_column(actual, "actual")
    checks.same_length(len(labels), "labels", len(values), noun)
    if labels.answers is not None:
        return Scored(labels, values, notes)
    if (found := kind_of(labels)).kind is Kind.CONTINUOUS:
        raise InputError(
            f"{found.evidence} The actual labels must be classes, such as 0 and 1. Give the "
            f"labels first and the {noun} second."
        )
    require(found, [Kind.LABELS])
    kept = labelled_rows([labels], numbers or range(1, len(labels) + 1), missing, notes)
    if kept is not None:
        labels, values = labels.rows(kept), values[kept]
    [labels] = _settled([labels], merge, missing, notes)
    return Scored(labels, values, notes)
