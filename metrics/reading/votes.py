"""Reading an arena's votes: rows of two models and a winner, or a table of wins for each pair."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import count
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .. import checks, limits
from ..checks import InputError, quoted
from ..core.values import plural
from ..questions import Option, Question
from .cells import label_name
from .columns import Role, plain
from .grades import TIES
from .headers import header_question
from .sheet import Sheet

Vote = tuple[str, str, str]
WINNERS = "model_a", "model_b", "tie"
_SPELLINGS = {
    **dict.fromkeys(["model_a", "model a", "left"], "model_a"),
    **dict.fromkeys(["model_b", "model b", "right"], "model_b"),
    **dict.fromkeys(TIES, "tie"),
}
VOTE_ROLES = (
    Role("model_a", "first models", ("modela", "left", "model1", "systema", "playera", "a")),
    Role("model_b", "second models", ("modelb", "right", "model2", "systemb", "playerb", "b")),
    Role("winner", "winners", ("winner",), ("vote", "outcome", "result", "preference")),
)
_COUNTS = re.compile(r"n|counts?|(n|num)?votes|freq(uency)?|weights?")
_SAMPLE = 1_000


@dataclass(frozen=True, eq=False)
class Votes:
    """Checked votes. `kinds` lists the different ones, and `order` has each vote's index there."""

    kinds: list[Vote]
    order: NDArray[np.int32]

    def __len__(self) -> int:
        return len(self.order)

    def __iter__(self) -> Iterator[Vote]:
        return map(self.kinds.__getitem__, self.order.tolist())


class Wins(NamedTuple):
    """One row of a table of wins."""

    model_a: str
    model_b: str
    a_wins: int
    b_wins: int
    ties: int


def _winner(cell: object) -> str | None:
    return _SPELLINGS.get(str(cell).strip().casefold())


def _model(cell: object) -> str:
    name = "" if cell is None or checks.is_missing(cell) else label_name(cell).strip()
    if not name:
        raise InputError("A model’s name is empty.")
    return checks.text(name, "A model’s name", limits.NAME)


def _outcome(cell: object) -> str:
    if not (winner := _winner(cell)):
        found = quoted(cell) if str(cell).strip() else "empty"
        raise InputError(f"The winner is {found}, but it must be model_a, model_b or tie.")
    return winner


def checked_votes(rows: Iterable[Any], numbers: Sequence[int] | None = None) -> Votes:
    """Return these rows as votes, or refuse the first bad one by its number in `numbers`."""
    index: dict[tuple[object, ...], int] = defaultdict(count().__next__)
    try:
        order = np.fromiter(map(index.__getitem__, map(tuple, rows)), np.int32)
    except TypeError:
        raise InputError("Each vote must be a row of model A, model B and the winner.") from None
    kinds: list[Vote] = []
    model, outcome = cache(_model), cache(_outcome)
    try:
        for row in index:
            if len(row) != 3:
                cells = plural(len(row), "cell")
                raise InputError(f"A vote is model A, model B and the winner, not {cells}.")
            kinds.append((model(row[0]), model(row[1]), outcome(row[2])))
    except InputError as error:
        place = int(np.argmax(order == len(kinds)))
        raise InputError(f"Row {numbers[place] if numbers else place + 1:,}: {error}") from None
    return Votes(kinds, order)


def _wins(row: object) -> Wins:
    cells = checks.listed(row, "A row of wins")
    if len(cells) not in (4, 5):
        raise InputError("Give model A, model B, the wins of A, the wins of B, and any ties.")
    a, b, *typed = (*cells, 0)[:5]
    names = "The number of A’s wins", "The number of B’s wins", "The number of ties"
    counts = (
        checks.whole(cell if str(cell).strip() else 0, name, 0, limits.VOTES)
        for cell, name in zip(typed, names, strict=True)
    )
    return Wins(_model(a), _model(b), *counts)


def checked_wins(rows: object) -> list[Wins]:
    """Return the rows of a table of wins. An empty count is 0."""
    checked: list[Wins] = []
    for number, row in enumerate(checks.listed(rows, "wins"), 1):
        try:
            checked.append(_wins(row))
        except InputError as error:
            raise InputError(f"Row {number:,}: {error}") from None
    return checked


def _repeated(votes: Votes, sheet: Sheet, frequencies: bool | None) -> Votes:
    """Return the votes, each as often as a column of counts says. Ask whether it is one."""
    name = next((name for name in sheet.columns if _COUNTS.fullmatch(plain(name))), None)
    if name is None or frequencies is False or set(sheet.columns[name]) == {"1"}:
        return votes
    if frequencies is None:
        raise Question(
            f"Does the column {quoted(name)} say how many votes each row stands for?",
            [
                Option("It counts the votes", {"frequencies": True}),
                Option("Each row is one vote", {"frequencies": False}),
            ],
        )
    cells = sheet.cells(name)
    counts = {x: checks.whole(x, f"A cell of {quoted(name)}") for x in dict.fromkeys(cells)}
    times = [counts[cell] for cell in cells]
    checks.at_most(sum(times), limits.VOTES, "The arena", "votes")
    return Votes(votes.kinds, np.repeat(votes.order, times))


def read_votes(
    sheet: Sheet, frequencies: bool | None = None, **chosen: str | None
) -> tuple[Votes, list[str]]:
    """Return the votes in a table, and notes on how it was read."""
    first_row = [cells[0] for cells in sheet.columns.values()]
    if sheet.may_have_header and not any(map(_winner, first_row[2:])):
        raise header_question(sheet.numbers[0], first_row)
    # A winner of "left" refers to the column of that name, whichever model is called A.
    winners = sheet.columns.get(sheet.assign(VOTE_ROLES, chosen).columns.get("winner", ""), [])
    sides = {plain(name): name for name in sheet.columns}
    if {"left", "right"} <= sides.keys() and {"left", "right"} & set(map(plain, set(winners))):
        named = {"model_a": sides["left"], "model_b": sides["right"]}
        chosen |= {role: chosen.get(role) or name for role, name in named.items()}
    columns, how = sheet.pick(VOTE_ROLES, chosen)
    votes = checked_votes(zip(*columns, strict=True), sheet.numbers)
    others = sorted({x for x in set(columns[2]) if x.strip().casefold() not in WINNERS})
    notes = [f"The winner {quoted(x)} was read as {_winner(x)}." for x in others[:6]]
    return _repeated(votes, sheet, frequencies), [" ".join([how, *notes])]


def are_votes(sheet: Sheet) -> bool:
    """Return whether a table's names, or its one column of model_a and model_b, show votes."""
    found, guessed = sheet.assign(VOTE_ROLES, {})
    named = [name for role, name in found.items() if role not in guessed]
    if len(named) == 3 and plain(found["winner"]) == "winner":
        return True
    starts = {name: cells[:_SAMPLE] for name, cells in sheet.columns.items()}
    winners = [name for name, x in starts.items() if 2 * sum(map(bool, map(_winner, x))) > len(x)]
    if len(winners) != 1 or len(starts) - len(sheet.indexes) < 3:
        return False
    return len(named) == 3 or not {"model_a", "model_b"}.isdisjoint(starts[winners[0]])
