"""The one table reader: any supported file or paste becomes a Sheet of named columns."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from .. import checks, limits
from ..checks import InputError, quoted
from ..working.values import joined, plural
from .columns import Role, plain
from .decoding import Source, check_size, decode, unfenced
from .delimited import Rows, check_cells, check_rows, delimited_rows
from .headers import filled, find_start, has_known_name, lies_sideways
from .records import record_rows
from .workbooks import workbook_rows

_INDEX_NAMES = {"", "unnamed0", "index", "id", "row"}


@dataclass(frozen=True)
class Sheet:
    """`numbers` are the rows' numbers in the source; `notes` say how it was read."""

    columns: dict[str, list[str]]
    numbers: Sequence[int]
    notes: list[str]
    indexes: frozenset[str] = frozenset()

    def guess(self, roles: Sequence[Role], chosen: Mapping[str, str | None]) -> dict[str, str]:
        """The column for each role, by keyword: as chosen, else by name, else by elimination."""
        found = {role.keyword: self._named(c) for role in roles if (c := chosen.get(role.keyword))}
        for role in roles:
            free = [name for name in self.columns if name not in found.values()]
            fitting = [name for known in role.names for name in free if plain(name) == known]
            if fitting and role.keyword not in found:
                found[role.keyword] = fitting[0]
        missing = [role.keyword for role in roles if role.keyword not in found]
        free = [n for n in self.columns if n not in found.values() and n not in self.indexes]
        return found | dict(zip(missing, free, strict=True)) if len(free) == len(missing) else found

    def _named(self, wanted: str) -> str:
        alike = [name for name in self.columns if name.casefold() == wanted.casefold()]
        if not alike:
            raise InputError(f"There is no column {quoted(wanted)}. {self._on_offer()}")
        return wanted if wanted in alike else alike[0]

    def _on_offer(self) -> str:
        return f"The columns are {joined([quoted(name) for name in self.columns], most=12)}."

    def pick(
        self, roles: Sequence[Role], chosen: Mapping[str, str | None]
    ) -> tuple[list[list[str]], str]:
        """The columns for these roles, and a sentence on how the whole table was read."""
        found = self.guess(roles, chosen)
        for role in roles:
            if role.keyword not in found:
                raise InputError(
                    f"Which column holds the {role.meaning}? {self._on_offer()} "
                    f"Choose one, or name it “{role.keyword}”."
                )
        taken = joined([f"{role.meaning} from {quoted(found[role.keyword])}" for role in roles])
        how = f"Read {plural(len(self.numbers), 'row')}: {taken}."
        if any(not chosen.get(r.keyword) and plain(found[r.keyword]) not in r.names for r in roles):
            how += " That goes by their order, so check it."
        how = " ".join([how, *self.notes])
        return [self.columns[found[role.keyword]] for role in roles], how


def _counts_rows(column: Sequence[str]) -> bool:
    cells = [cell.strip() for cell in column[:1_000]]
    return len(cells) > 2 and cells in ([str(i + one) for i in range(len(cells))] for one in (0, 1))


def _unique(names: Sequence[str]) -> list[str]:
    seen: Counter[str] = Counter()
    unique = []
    for number, name in enumerate(names, 1):
        name = " ".join(name.split()) or f"column {number}"
        seen[name] += 1
        unique.append(name if seen[name] == 1 else f"{name} (column {number})")
    return unique


def _without_blanks(rows: Rows, notes: list[str], first_number: int) -> tuple[Rows, list[int]]:
    check_rows(len(rows))
    numbers = [n for n, row in enumerate(rows, first_number) if "".join(row).strip()]
    if not numbers:
        raise InputError("The table is empty. Paste or upload some rows.")
    if blank := numbers[-1] - numbers[0] + 1 - len(numbers):
        notes.append(f"Skipped {plural(blank, 'blank row')}.")
        last = next(
            n for n, before in zip(numbers[:0:-1], numbers[-2::-1], strict=True) if n - before > 1
        )
        if numbers[-1] - last < 3 < numbers.index(last):
            notes.append(
                f"Row {last:,} follows a blank row and is scored: remove it if it is a footer."
            )
    rows = [rows[n - first_number] for n in numbers]
    if any(row[0].startswith("..") and set("".join(row)) <= set(". ") for row in rows[:100]):
        raise InputError("This printout leaves out rows where it shows “...”. Save it with to_csv.")
    return rows, numbers


def _sheet(rows: Rows, header: bool | None, notes: list[str], first_number: int = 1) -> Sheet:
    rows, numbers = _without_blanks(rows, notes, first_number)
    if not header and lies_sideways(rows):
        notes.append("The two long rows were read as two columns.")
        rows = [list(pair) for pair in zip(*rows, strict=True)]
        numbers = list(range(1, len(rows) + 1))
    checks.at_most(max(map(len, rows)), limits.COLUMNS, "The table", "columns")

    start, header = find_start(rows, header)
    if start:
        notes.append(f"Skipped {plural(start, 'title row')} at the top.")
    if header:
        names, start = rows[start], start + 1
        if not has_known_name(names):
            notes.append(f"Row {numbers[start - 1]} was taken as the header.")
    else:
        names = [""] * Counter(map(len, rows[start : start + 100])).most_common(1)[0][0]
        notes.append("There is no header.")
    rows, numbers = rows[start:], numbers[start:]
    if header and names in rows:
        kept = [i for i, row in enumerate(rows) if row != names]
        notes.append(f"Skipped {plural(len(rows) - len(kept), 'repeat')} of the header.")
        rows, numbers = [rows[i] for i in kept], [numbers[i] for i in kept]
    if not rows:
        raise InputError("The table has a header but no rows.")
    checks.at_most(len(rows), limits.ROWS, "The table", "rows")
    # R writes row numbers without a heading above them.
    if header and len(rows[0]) == len(names) + 1 and _counts_rows([row[0] for row in rows[:1_000]]):
        names = ["", *names]
    return _columns(names, rows, numbers, notes, header)


def _columns(
    names: list[str], rows: Rows, numbers: list[int], notes: list[str], header: bool
) -> Sheet:
    width = len(names)
    if set(map(len, rows)) != {width}:
        check_cells(width * len(rows))
        for number, row in zip(numbers, rows, strict=True):
            if filled(row[width:]):
                raise InputError(
                    f"Row {number:,} has {len(row)} cells, but the table has "
                    f"{plural(width, 'column')}. If a cell holds a separator, such as a decimal "
                    "comma, put it in quotation marks."
                )
        rows = [row + [""] * (width - len(row)) for row in rows]
    columns: dict[str, list[str]] = {}
    indexes = set()
    for i, (written, name) in enumerate(zip(names, _unique(names), strict=True)):
        column = [row[i] for row in rows]
        if written.strip() or any(map(str.strip, column)):
            unnamed = not columns and header and plain(written) in _INDEX_NAMES
            if width > 2 and (unnamed or (not columns and _counts_rows(column))):
                indexes.add(name)
            columns[name] = column
    return Sheet(columns, numbers, notes, frozenset(indexes))


def read_table(source: Source, header: bool | None = None) -> Sheet:
    """`header` says whether the table has one; None works it out."""
    notes: list[str] = []
    check_size(len(source))
    if isinstance(source, bytes) and source.startswith(b"PK\x03\x04"):
        return _sheet(workbook_rows(source, has_known_name, notes), header, notes)
    text = unfenced(decode(source, notes))
    if (rows := record_rows(text, notes)) is not None:
        # The field names stand in row 0, so that row 1 is the first record.
        named = not text.lstrip()[1:].lstrip().startswith("[")
        return _sheet(rows, named or header, notes, first_number=0 if named else 1)
    return _sheet(delimited_rows(text, has_known_name, notes), header, notes)
