"""Choosing one model's or split's rows from a table of several, whose pooled score may mislead."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from ..checks import InputError, quoted
from ..core.source import Input
from ..core.values import joined, plural
from ..questions import Option, Question, one_of
from .columns import plain
from .sheet import Sheet

SUBSET = Input("subset", "the value of a column such as model or split to score, or all")
_NAMES = "model", "modelname", "system", "systemname", "classifier", "split"
_MOST_GROUPS = 24
_ALL = "all"


def _groups(
    sheet: Sheet, taken: Collection[str], dividers: Collection[str]
) -> tuple[list[str], list[str]]:
    """Return the columns that divide the rows into a few groups, and each row's group."""
    names = [
        name
        for name, cells in sheet.columns.items()
        if plain(name) in dividers and name not in taken
        if 1 < len(set(cells)) <= min(_MOST_GROUPS, len(cells) // 2)
    ]
    rows = zip(*(sheet.columns[name] for name in names), strict=True)
    return names, ["/".join(map(str.strip, row)) or "(blank)" for row in rows]


def subset_of(
    sheet: Sheet, taken: Collection[str], subset: str | None, dividers: Collection[str] = _NAMES
) -> tuple[Sheet, Sequence[int]]:
    """Return the rows to score and their indexes, or ask which group to score.

    `taken` are the columns that already have a role, and so cannot define the groups. `dividers`
    are the names of the columns that can.
    """
    names, groups = _groups(sheet, taken, dividers)
    if subset and subset != _ALL and not names:
        raise InputError("A subset is chosen, but no column such as “model” divides the rows.")
    if not names or (subset == _ALL and _ALL not in groups):
        return sheet, range(len(sheet.numbers))
    columns, different = joined(list(map(quoted, names))), list(dict.fromkeys(groups))
    if subset not in different:
        pooled = [] if _ALL in different else [Option("All rows together", {SUBSET.name: _ALL})]
        raise Question(
            f"The rows fall into {len(different):,} groups by {columns}. Which should be scored?",
            [*one_of(SUBSET.name, different), *pooled],
        )
    places = [place for place, group in enumerate(groups) if group == subset]
    left_out = plural(len(groups) - len(places), "other row")
    kept = replace(
        sheet,
        columns={name: [cells[i] for i in places] for name, cells in sheet.columns.items()},
        numbers=[sheet.numbers[i] for i in places],
        notes=[*sheet.notes, f"Kept the rows of {quoted(subset)}, and left out {left_out}."],
    )
    return kept, places
