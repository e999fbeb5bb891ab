"""A table that has been read, and which of its columns plays which role."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ..checks import InputError, quoted
from ..working.values import joined, plural
from .columns import Role, plain, says_its_side, side_of

Chosen = Mapping[str, str | None]


class Uncalculated(str):
    """A workbook's formula that was saved without its value."""


class Assigned(NamedTuple):
    """The column for each role that has one, by keyword, and the keywords that nothing named."""

    columns: dict[str, str]
    guessed: list[str]


@dataclass(frozen=True)
class Sheet:
    """`numbers` are the rows' numbers in the source; `notes` say how it was read."""

    columns: dict[str, list[str]]
    numbers: Sequence[int]
    notes: list[str]
    # Columns that only number or identify the rows, and columns of measurements.
    indexes: frozenset[str] = frozenset()
    numeric: frozenset[str] = frozenset()
    # The numbers of rows that were skipped though they have separators, such as ",".
    blank: Sequence[int] = ()
    # The numbers of rows that have more cells than the table has columns, all of them empty.
    overlong: Sequence[int] = ()

    def head(self, count: int = 3) -> "Sheet":
        """The first rows, which play the same roles as the whole and are small enough to keep."""
        columns = {name: [x[:200] for x in cells[:count]] for name, cells in self.columns.items()}
        return replace(self, columns=columns, numbers=self.numbers[:count], blank=(), overlong=())

    def assign(self, roles: Sequence[Role], chosen: Chosen) -> Assigned:
        """As chosen, else by the surest evidence in a name, else by elimination."""
        found = {role.keyword: self._named(c) for role in roles if (c := chosen.get(role.keyword))}
        # Whoever puts "predicted" in the role of the actual labels means the reverse as well.
        is_overruled = any(_contradicts(found.get(role.keyword, ""), role) for role in roles)
        for evidence in _by_listed_name, _by_words, _by_vague_name:
            self._fill(found, roles, evidence)
        guessed = [role.keyword for role in roles if role.keyword not in found]
        self._fill(found, roles, _by_one_word)

        missing = [role for role in roles if role.keyword not in found]
        free = [n for n in self.columns if n not in found.values() and n not in self.indexes]
        free = [name for name in free if not any(plain(name) in role.never for role in missing)]
        if len(free) == len(missing):
            if any(role.is_numeric for role in missing):
                missing.sort(key=lambda role: role.is_numeric)
                free.sort(key=lambda name: name in self.numeric)
            for role, name in zip(missing, free, strict=True):
                if is_overruled or not _contradicts(name, role):
                    found[role.keyword] = name
        return Assigned(found, [keyword for keyword in guessed if keyword in found])

    def _fill(
        self,
        found: dict[str, str],
        roles: Sequence[Role],
        evidence: Callable[[Role, list[str]], str | None],
    ) -> None:
        for role in roles:
            free = [name for name in self.columns if name not in found.values()]
            free = [name for name in free if not role.never or plain(name) not in role.never]
            if role.keyword not in found and (name := evidence(role, free)):
                found[role.keyword] = name

    def _named(self, wanted: str) -> str:
        alike = [name for name in self.columns if name.casefold() == wanted.casefold()]
        if not alike:
            raise InputError(f"There is no column {quoted(wanted)}. {self._on_offer()}")
        return wanted if wanted in alike else alike[0]

    def _on_offer(self) -> str:
        if len(self.columns) == 1:
            return f"The only column is {quoted(next(iter(self.columns)))}."
        return f"The columns are {joined([quoted(name) for name in self.columns], most=12)}."

    def _question(self, role: Role, needed: int) -> str:
        asks = f"Which column holds the {role.meaning}? {self._on_offer()}"
        if self.indexes and len(self.columns) - len(self.indexes) < needed:
            index = next(name for name in self.columns if name in self.indexes)
            return f"{asks} {quoted(index)} is an index: it only numbers the rows. Add a column."
        return f"{asks} Choose one, or name it “{role.keyword}”."

    def cells(self, name: str) -> list[str]:
        """A column that is going to be scored."""
        column = self.columns[name]
        if Uncalculated in (kinds := list(map(type, column))):
            place = kinds.index(Uncalculated)
            raise InputError(
                f"Row {self.numbers[place]:,} of {quoted(name)} is the formula "
                f"{quoted(column[place])}, which was never calculated. Open the workbook in a "
                "spreadsheet program, recalculate it and save it."
            )
        return column

    def pick(self, roles: Sequence[Role], chosen: Chosen) -> tuple[list[list[str]], str]:
        """The columns for these roles, and a sentence on how the whole table was read."""
        found, guessed = self.assign(roles, chosen)
        for role in roles:
            if role.keyword not in found:
                raise InputError(self._question(role, len(roles)))
        taken = joined([f"{role.meaning} from {quoted(found[role.keyword])}" for role in roles])
        how = f"Read {plural(len(self.numbers), 'row')}: {taken}."
        if guessed:
            how += " The names do not settle that, so check it."
        how = " ".join([how, *self.notes])
        return [self.cells(found[role.keyword]) for role in roles], how


def _first_of(names: Sequence[str], columns: list[str]) -> str | None:
    return next((column for name in names for column in columns if plain(column) == name), None)


def _only(columns: list[str]) -> str | None:
    return columns[0] if len(columns) == 1 else None


def _by_listed_name(role: Role, columns: list[str]) -> str | None:
    return _first_of(role.names, columns)


def _by_vague_name(role: Role, columns: list[str]) -> str | None:
    return _first_of(role.vague, columns)


def _on_its_side(role: Role, columns: list[str]) -> list[str]:
    """A model's column may hold labels as well as scores, so its side does not name the scores."""
    if role.side is None or role.is_numeric:
        return []
    return [column for column in columns if side_of(column) == role.side]


def _by_words(role: Role, columns: list[str]) -> str | None:
    unlisted = [column for column in columns if plain(column) not in role.vague]
    return _only(list(filter(says_its_side, _on_its_side(role, unlisted))))


def _by_one_word(role: Role, columns: list[str]) -> str | None:
    """Such as "bert_pred". Among more columns it could as well be "prediction_time"."""
    return _only(_on_its_side(role, columns)) if len(columns) <= 2 else None


def _contradicts(name: str, role: Role) -> bool:
    return role.side is not None and side_of(name) not in (None, role.side)
