"""A run as a plain table: outputs and targets, or a verdict for each item, or all three."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from ... import checks
from ...checks import InputError, quoted
from ..columns import OUTPUT, RUN_EXTRAS, TARGET, VERDICT, Role, plain
from ..records import Null, items_in
from ..sheet import Chosen, Sheet
from .rows import Log, Row, Written, brief, left_out

# The last two are the sides that can be swapped.
RUN_ROLES = VERDICT, OUTPUT, TARGET
Columns = Mapping[str, Sequence[str]]

_RIGHT = "true t yes y right correct pass passed ok c ✓ ✔ ✅"
_WRONG = "false f no n wrong incorrect fail failed i x ✗ ✘ ❌"
_CREDITS = {"p": 0.5, **dict.fromkeys(_RIGHT.split(), 1.0), **dict.fromkeys(_WRONG.split(), 0.0)}
_FOOTERS = {"total", "totals", "sum", "mean", "average", "overall"}
# How pandas and spreadsheets may write a column of numbers.
_FLOAT = re.compile(r"-?\d{1,15}\.0|-?\d(\.\d+)?[eE][+-]\d\d")
_OPENCOMPASS_SUMMARY = {"dataset", "version", "metric", "mode"}


@lru_cache(maxsize=1024)
def credit_of(cell: str) -> float | None:
    """None if the cell is no verdict."""
    if (credit := _CREDITS.get(cell.strip().casefold())) is not None:
        return credit
    number = checks.parse_number(cell)
    return float(number) if number is not None and 0 <= number <= 1 else None


def _is_blank(cell: str) -> bool:
    return isinstance(cell, Null) or not cell.strip()


def _holds_verdicts(cells: Sequence[str]) -> bool:
    """By the first rows, which a page's preview has too. "correct" may head the right answers."""
    return all(_is_blank(cell) or credit_of(cell) is not None for cell in cells[:3])


def roles_in(sheet: Sheet, chosen: Chosen) -> Sequence[Role]:
    """Which of the three columns this table has."""
    found, guessed = sheet.assign(RUN_ROLES, chosen)
    named = {keyword: column for keyword, column in found.items() if keyword not in guessed}
    has_texts = OUTPUT.keyword in named and TARGET.keyword in named
    if verdicts := named.get(VERDICT.keyword):
        is_meant = chosen.get(VERDICT.keyword) or len(named) == 1
        if is_meant or _holds_verdicts(sheet.columns[verdicts]):
            return RUN_ROLES if has_texts else [VERDICT]
    elif not named:
        left_over = sheet.assign([VERDICT], chosen).columns.get(VERDICT.keyword)
        if left_over and _holds_verdicts(sheet.columns[left_over]):
            return [VERDICT]
    return OUTPUT, TARGET


def _refuse_what_is_unclear(sheet: Sheet, roles: Sequence[Role], chosen: Chosen) -> None:
    if set(sheet.columns) >= _OPENCOMPASS_SUMMARY:
        raise InputError(
            "This is OpenCompass’s summary: scores with no items. Bring a file from predictions/ "
            "or results/."
        )
    found = sheet.assign(roles, chosen).columns
    for has, lacks in (OUTPUT, TARGET), (TARGET, OUTPUT):
        if has.keyword in found and lacks.keyword not in found:
            raise InputError(
                f"This run has {has.keyword}s but no {lacks.keyword}s that we can find. Choose the "
                f"column that holds them, or bring a table with a column “{lacks.keyword}”."
            )
    if roles == [VERDICT] and not chosen.get(VERDICT.keyword):
        sides = sheet.assign([OUTPUT, TARGET], chosen).columns
        is_either = len(sides) == 2 and sides[TARGET.keyword] == found.get(VERDICT.keyword)
        if is_either and _holds_verdicts(sheet.columns[sides[OUTPUT.keyword]]):
            raise InputError(
                f"Does {quoted(sides[TARGET.keyword])} hold the right answers, or say whether "
                f"{quoted(sides[OUTPUT.keyword])} is right? Choose it as the column of the targets "
                "or of the verdicts, or name it “target” or “verdict”."
            )


def run_columns(sheet: Sheet, **chosen: str | None) -> tuple[Columns, list[str]]:
    """The columns that are used, under our own names, and notes on how they were found."""
    roles = roles_in(sheet, chosen)
    _refuse_what_is_unclear(sheet, roles, chosen)
    cells, how = sheet.pick(roles, chosen)
    columns = {role.keyword: column for role, column in zip(roles, cells, strict=True)}
    for number, cell in zip(sheet.numbers, columns.get(VERDICT.keyword, ()), strict=False):
        if not _is_blank(cell) and credit_of(cell) is None:
            raise InputError(
                f"The verdict in row {number:,} is {quoted(cell)}. Write right or wrong, true or "
                "false, or a number from 0 to 1."
            )
    taken = sheet.assign(roles, chosen).columns.values()
    free = {plain(name): name for name in sheet.columns if name not in taken}
    for extra, names in RUN_EXTRAS.items():
        if name := next((free[name] for name in names if name in free), None):
            columns[extra] = sheet.columns[name]
    return columns, [how]


def _targets(cells: Sequence[str], notes: list[str]) -> list[str]:
    targets = ["" if _is_blank(cell) else cell.strip() for cell in cells]
    if any(targets) and all(map(_FLOAT.fullmatch, filter(None, targets))):
        notes.append("Every target is written like 18.0 or 1.8E+01; whole ones were read like 18.")
        return [repr(float(target)).removesuffix(".0") if target else "" for target in targets]
    return targets


def _rows(columns: Columns, notes: list[str]) -> Iterator[Row]:
    count = len(next(iter(columns.values())))
    ids, subjects, filters, verdicts, outputs = (
        columns.get(name, [""] * count) for name in (*RUN_EXTRAS, VERDICT.keyword, OUTPUT.keyword)
    )
    targets = _targets(columns.get(TARGET.keyword, [""] * count), notes)
    if count > 1 and plain(ids[-1]) in _FOOTERS:
        notes.append(f"The last row, {quoted(ids[-1])}, was taken for a footer and left out.")
        targets.pop()
    has_verdicts, unscored = not all(map(_is_blank, verdicts)), []
    for n, target in enumerate(targets):
        name = ids[n].strip() or f"row {n + 1}"
        if _is_blank(verdicts[n] if has_verdicts else target):
            unscored.append(name)
            continue
        output = "" if _is_blank(outputs[n]) else outputs[n]
        work = Written(output, items_in(target)) if target else None
        logged = {"correct": credit_of(verdicts[n])} if has_verdicts else {}
        yield Row(name, logged, work, filters[n].strip(), subjects[n].strip(), target=brief(target))
    notes += left_out(unscored, "verdict" if has_verdicts else "target")


def table_log(columns: Columns, notes: list[str]) -> Log:
    return Log("", _rows(columns, notes), notes, has_ids="id" in columns)
