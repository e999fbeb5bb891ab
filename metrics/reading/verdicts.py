"""A judge's verdicts on pairs of answers that it saw in both orders."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .. import checks
from ..checks import InputError, quoted
from ..core.values import plural
from ..questions import Option, Question
from .cases import in_order_of
from .cells import Labels, label_column, label_key
from .columns import ORDER_HEADINGS, Role, plain
from .grades import JUDGE_NAMES, TIES
from .sheet import Chosen, Sheet
from .subsets import subset_of

WINNERS = ["model_1", "model_2", "tie"]
FIRST = Role("first", "first verdicts", ())
SWAPPED = Role("swapped", "swapped verdicts", ())
ORDER_ROLES = FIRST, SWAPPED

_MODELS = {"model1": 0, "modela": 0, "model2": 1, "modelb": 1}
_POSITIONS = {"first": 0, "left": 0, "second": 1, "right": 1}
_EITHER = {"1": 0, "a": 0, "2": 1, "b": 1}
_TIE, _UNREADABLE = 2, -1
_NO_VERDICT = "", "error", "none", "null", "nan", "na", "invalid"
_CODES = {
    **_MODELS,
    **_POSITIONS,
    **_EITHER,
    **dict.fromkeys(map(plain, [*TIES, "c"]), _TIE),
    **dict.fromkeys(_NO_VERDICT, _UNREADABLE),
}


class Orders(NamedTuple):
    """The winner of each pair under each order. The names of both columns are WINNERS."""

    first: Labels
    swapped: Labels
    notes: list[str]


def _word(verdict: str) -> str:
    """Return a verdict without case or punctuation, so that [[A]] is a, while −1 stays itself."""
    key = label_key(verdict[:60])
    return key if checks.parse_number(key) is not None else plain(key) or key


def is_verdict(cell: str) -> bool:
    return _word(cell) in _CODES


def _winners(column: Labels, rows: Sequence[int], are_turned: Sequence[str] = ()) -> Labels:
    """Return the verdicts as winners. The words that `are_turned` stand for the other model."""
    codes = []
    for place, name in enumerate(column.names):
        if (word := _word(name)) not in _CODES:
            row = rows[int(np.argmax(column.codes == place))]
            raise InputError(
                f"Row {row:,}: {quoted(name)} is not a verdict. Write model_1, model_2 or tie, or "
                "error if the judge’s answer could not be read."
            )
        codes.append(1 - _CODES[word] if word in are_turned else _CODES[word])
    return Labels(WINNERS, np.array(codes)[column.codes])


def verdict_pairs(
    first: object, swapped: object, rows: Sequence[int] | None = None, positions: bool | None = None
) -> Orders:
    """Return the pairs whose verdicts can both be read. `rows` number the pairs in messages."""
    before = label_column(first, "first")
    after = label_column(in_order_of(first, swapped), "swapped")
    checks.same_length(len(before), "first verdicts", len(after), "swapped verdicts")
    rows = rows or range(1, len(before) + 1)
    are_positions = positions is not None and checks.flag(positions, "positions")
    turned = [*_POSITIONS, *(_EITHER if are_positions else ())]
    one, other = _winners(before, rows), _winners(after, rows, turned)
    if positions is None and (unclear := [x for x in after.names if _word(x) in _EITHER]):
        raise Question(
            f"After the swap, does the verdict {quoted(unclear[0])} name the same model as before, "
            "or the position in which an answer was shown?",
            [
                Option("It names the model", {"positions": False}),
                Option("It names the position", {"positions": True}),
            ],
        )
    is_read = (one.codes != _UNREADABLE) & (other.codes != _UNREADABLE)
    if not is_read.any():
        raise InputError("No pair has a verdict in both orders, so nothing is left to score.")
    notes = []
    if lost := int(np.count_nonzero(~is_read)):
        notes.append(
            f"Left out {plural(lost, 'pair')} with a missing or unreadable verdict, first in row "
            f"{rows[int(is_read.argmin())]:,}."
        )
    return Orders(Labels(WINNERS, one.codes[is_read]), Labels(WINNERS, other.codes[is_read]), notes)


def order_roles(sheet: Sheet, chosen: Chosen) -> list[Role]:
    """Return the two roles, each with the names of this table's columns that suggest it."""
    names = list(map(plain, sheet.columns))
    return [
        role._replace(
            names=list(filter(heading.fullmatch, names)),
            asks_if_several=True,
        )
        for role, heading in zip(ORDER_ROLES, ORDER_HEADINGS, strict=True)
    ]


def read_orders(
    sheet: Sheet, positions: bool | None = None, subset: str | None = None, **chosen: str | None
) -> Orders:
    """Return the checked verdicts of a table. `chosen` maps a role's keyword to its column."""
    found = sheet.settle(order_roles(sheet, chosen), chosen)
    sheet, _ = subset_of(sheet, found.values(), subset, JUDGE_NAMES)
    (first, swapped), how = sheet.pick(ORDER_ROLES, found)
    orders = verdict_pairs(first, swapped, sheet.numbers, positions)
    return orders._replace(notes=[how, *orders.notes])
