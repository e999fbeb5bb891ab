"""A table that has been read, and the rules that give its columns their roles.

`Sheet.assign` matches columns to roles. `Sheet.settle` also asks the user about any role left in
doubt, and `Sheet.pick` returns the cells. The roles and their usual names are in columns.py.
"""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from ..checks import InputError, parse_number, quoted
from ..core.values import joined, plural
from ..questions import Question, one_of
from .columns import Role, are_namesakes, plain, says_its_side, side_of

Chosen = Mapping[str, str | None]
# The default names that our readers, pandas and R give to a column without a name.
_UNNAMED = re.compile(r"(column |list |line |V)?\d+")
_COMPARED_ROWS = 1000


class Uncalculated(str):
    """A workbook's formula that was saved without its value."""


class Assigned(NamedTuple):
    """The result of matching columns to roles.

    `columns` maps the keyword of each filled role to its column's name. `guessed` lists the roles
    that were filled on weak evidence: by one word of a name, or by elimination.
    """

    columns: dict[str, str]
    guessed: list[str]


@dataclass(frozen=True)
class Sheet:
    """A table as named columns of text cells.

    `numbers` are the rows' numbers in the source, and `notes` say how it was read.
    """

    columns: dict[str, list[str]]
    numbers: Sequence[int]
    notes: list[str]
    # The columns that only number or identify the rows.
    indexes: frozenset[str] = frozenset()
    # The columns that hold measurements, such as scores.
    numeric: frozenset[str] = frozenset()
    # The numbers of rows that were skipped though they have separators, such as ",".
    blank: Sequence[int] = ()
    # The numbers of rows that have extra cells beyond the last column, all of which are empty.
    overlong: Sequence[int] = ()
    # Whether the first row was read as data, but could still be a header.
    may_have_header: bool = False

    def head(self, count: int = 3) -> "Sheet":
        """Return a small copy with only the first rows, whose columns get the same roles."""
        columns = {name: [x[:200] for x in cells[:count]] for name, cells in self.columns.items()}
        return replace(self, columns=columns, numbers=self.numbers[:count], blank=(), overlong=())

    def assign(self, roles: Sequence[Role], chosen: Chosen) -> Assigned:
        """Match columns to roles, without asking the user anything.

        A column that the user has `chosen` comes first. The other roles are filled by column name,
        with the strongest evidence first: a name that the role lists ("y_true"), a name that says
        whether people or the model made the column ("real_class"), a vague name ("label"), and then
        one word of a name. Last, leftover columns fill leftover roles by elimination. A role stays
        unfilled if nothing settles which of several columns has it.
        """
        found = {role.keyword: self._named(c) for role in roles if (c := chosen.get(role.keyword))}
        # If the user takes the column "predicted" as the actual labels, then the column "actual"
        # may hold the predictions, despite its name.
        are_swapped = any(_contradicts(found.get(role.keyword, ""), role) for role in roles)
        contested: list[Role] = []
        for evidence in _by_listed_name, _by_whole_name, _by_vague_name:
            self._fill(found, roles, evidence, contested)
        guessed = [role.keyword for role in roles if role.keyword not in found]
        self._fill(found, roles, _by_part_of_name, contested)

        missing = [role for role in roles if role.keyword not in found]
        free = self._free(found, missing)
        if len(free) == len(missing) and self._can_fill_by_elimination(free, missing):
            if any(role.is_numeric for role in missing):
                missing.sort(key=lambda role: role.is_numeric)
                free.sort(key=lambda name: name in self.numeric)
            for role, name in zip(missing, free, strict=True):
                if are_swapped or not _contradicts(name, role):
                    found[role.keyword] = name
        return Assigned(found, [keyword for keyword in guessed if keyword in found])

    def _free(self, found: Mapping[str, str], missing: Sequence[Role]) -> list[str]:
        free = [n for n in self.columns if n not in found.values() and n not in self.indexes]
        return [name for name in free if not any(plain(name) in role.never for role in missing)]

    def _can_fill_by_elimination(self, free: Sequence[str], missing: Sequence[Role]) -> bool:
        """Return whether the remaining columns can take the remaining roles without a question."""
        if len(missing) < 2 or all(map(is_unnamed, free)):
            return True
        labels = [name for name in free if name not in self.numeric]
        return len(labels) == sum(not role.is_numeric for role in missing) == 1

    def _fill(
        self,
        found: dict[str, str],
        roles: Sequence[Role],
        evidence: Callable[[Role, list[str]], list[str]],
        contested: list[Role],
    ) -> None:
        """Add to `found` the best column that `evidence` offers for each unfilled role.

        If a role with `asks_if_several` is offered columns that differ, it goes into `contested`.
        """
        for role in roles:
            if role.keyword in found or role in contested:
                continue
            free = [name for name in self.columns if name not in found.values()]
            names = evidence(
                role, [x for x in free if not role.never or plain(x) not in role.never]
            )
            if role.asks_if_several and any(
                self.columns[x] != self.columns[names[0]] for x in names[1:]
            ):
                contested.append(role)
            elif names:
                found[role.keyword] = names[0]

    def _named(self, wanted: str) -> str:
        alike = [name for name in self.columns if name.casefold() == wanted.casefold()]
        if not alike:
            raise InputError(f"There is no column {quoted(wanted)}. {self._describe_columns()}")
        return wanted if wanted in alike else alike[0]

    def _describe_columns(self) -> str:
        if len(self.columns) == 1:
            return f"The only column is {quoted(next(iter(self.columns)))}."
        return f"The columns are {joined([quoted(name) for name in self.columns], most=12)}."

    def _question(self, role: Role, found: Mapping[str, str], needed: int) -> InputError:
        asks = f"Which column holds the {role.meaning}?"
        usable = [name for name in self.columns if name not in self.indexes]
        if len(usable) >= needed:
            free = [name for name in usable if name not in found.values()]
            return Question(asks, one_of(role.keyword, free if len(free) > 1 else usable))
        if index := next((name for name in self.columns if name in self.indexes), None):
            asks += f" {quoted(index)} is an index: it only numbers the rows."
        return InputError(
            f"{asks} {self._describe_columns()} Add a column, and name it “{role.keyword}”."
        )

    def _either_way(self, found: Mapping[str, str], missing: Sequence[Role]) -> dict[str, str]:
        """Fill two roles from two columns, if swapping those would change no score."""
        free = self._free(found, missing)
        if len(free) != 2 or len(missing) != 2 or any(map(side_of, free)):
            return {}
        pairs = Counter(zip(*(self.columns[name] for name in free), strict=True))
        if any(count != pairs[b, a] for (a, b), count in pairs.items()):
            return {}
        return {role.keyword: name for role, name in zip(missing, free, strict=True)}

    def _rivals(self, role: Role, found: Mapping[str, str]) -> list[str]:
        """Return the unused columns that fit a role equally well, but would give another score."""
        taken = found[role.keyword]
        free = [name for name in self.columns if name not in found.values()]
        rivals = [x for x in free if are_namesakes(x, taken) and not role.takes_several]
        if role.is_numeric:
            named = (x for x in _by_listed_name(role, free) if x not in rivals)
            rivals += [x for x in named if _rank_differently(self.columns[taken], self.columns[x])]
        return [name for name in rivals if self.columns[name] != self.columns[taken]]

    def cells(self, name: str) -> list[str]:
        """Return a column's cells for scoring, and refuse a formula that was never calculated."""
        column = self.columns[name]
        if Uncalculated in (kinds := list(map(type, column))):
            place = kinds.index(Uncalculated)
            raise InputError(
                f"Row {self.numbers[place]:,} of {quoted(name)} is the formula "
                f"{quoted(column[place])}, which was never calculated. Open the workbook in a "
                "spreadsheet program, recalculate it and save it."
            )
        return column

    def settle(self, roles: Sequence[Role], chosen: Chosen) -> dict[str, str]:
        """Return the name of each role's column, or ask which column that is."""
        found = self.assign(roles, chosen).columns
        found |= self._either_way(found, [role for role in roles if role.keyword not in found])
        for role in sorted(roles, key=lambda role: role.side is None):
            if role.keyword not in found:
                raise self._question(role, found, len(roles))
            if not chosen.get(role.keyword) and (rivals := self._rivals(role, found)):
                options = one_of(role.keyword, [found[role.keyword], *rivals])
                raise Question(f"Which column holds the {role.meaning}?", options)
        if len(set(found.values())) < len(found):
            raise InputError("One column is chosen for two roles. Choose a column for each.")
        return found

    def pick(self, roles: Sequence[Role], chosen: Chosen) -> tuple[list[list[str]], str]:
        """Return the cells of each role's column, and a sentence on how the table was read."""
        found = self.settle(roles, chosen)
        taken = joined([f"{role.meaning} from {quoted(found[role.keyword])}" for role in roles])
        how = " ".join([f"We read {plural(len(self.numbers), 'row')}: {taken}.", *self.notes])
        return [self.cells(found[role.keyword]) for role in roles], how


def is_unnamed(column: str) -> bool:
    return bool(_UNNAMED.fullmatch(column))


def _rank_differently(first: Sequence[str], second: Sequence[str]) -> bool:
    """Return whether two columns put some pair of rows in opposite orders.

    Logits and the probabilities computed from them do not.
    """
    rows = zip(first[:_COMPARED_ROWS], second, strict=False)
    parsed = ((parse_number(a), parse_number(b)) for a, b in rows)
    numbers = sorted((a, b) for a, b in parsed if a is not None and b is not None)
    return any(lower[1] > higher[1] for lower, higher in pairwise(numbers))


def _named_as(names: Sequence[str], columns: list[str]) -> list[str]:
    spelled = {column: plain(column) for column in columns}
    listed = [column for column in columns if spelled[column] in names]
    return sorted(listed, key=lambda column: names.index(spelled[column]))


def _only(columns: list[str]) -> list[str]:
    return columns if len(columns) == 1 else []


def _by_listed_name(role: Role, columns: list[str]) -> list[str]:
    return _named_as(role.names, columns)


def _by_vague_name(role: Role, columns: list[str]) -> list[str]:
    return _named_as(role.vague, columns)


def _on_its_side(role: Role, columns: list[str]) -> list[str]:
    """Return the columns whose names indicate the role's side, gold or model.

    A numeric role gets none, since a model's column may hold labels as well as scores.
    """
    if role.side is None or role.is_numeric:
        return []
    return [column for column in columns if side_of(column) == role.side]


def _by_whole_name(role: Role, columns: list[str]) -> list[str]:
    """Return the column whose whole name states the role's side, if there is exactly one."""
    unlisted = [column for column in columns if plain(column) not in role.vague]
    return _only(list(filter(says_its_side, _on_its_side(role, unlisted))))


def _by_part_of_name(role: Role, columns: list[str]) -> list[str]:
    """Return the one column with a word for the role's side in its name, such as "bert_pred".

    This applies only among one or two columns. Among more, the match could be "prediction_time".
    """
    return _only(_on_its_side(role, columns)) if len(columns) <= 2 else []


def _contradicts(name: str, role: Role) -> bool:
    """Return whether a column's name indicates the side opposite to the role's."""
    return role.side is not None and side_of(name) not in (None, role.side)
