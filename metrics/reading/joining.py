"""Two files about the same cases, such as a solution and a submission, paired by their ids."""

import re
from collections import Counter
from collections.abc import Sequence

from .. import checks
from ..checks import InputError, quoted
from .cells import label_key
from .columns import ACTUAL, Role, plain, side_of
from .headers import header_question
from .sheet import Sheet, is_unnamed

_OF_A_FILE = re.compile(r"(?s)(.+) \(in file ([12])\)")


def places_by_id(ours: Sequence[str], theirs: Sequence[str], names: tuple[str, str]) -> list[int]:
    """Return the index in `theirs` of each id in `ours`. `names` name the two sides in errors."""
    for ids, name in zip((ours, theirs), names, strict=True):
        if len(set(ids)) < len(ids):
            [(repeated, _)] = Counter(ids).most_common(1)
            raise InputError(f"The id {quoted(repeated)} is repeated in {name}. Give each id once.")
    places = {id: place for place, id in enumerate(theirs)}
    for ids, others, (has, lacks) in (ours, places, names), (theirs, set(ours), names[::-1]):
        if unpaired := [id for id in ids if id not in others]:
            more = f", and so are {len(unpaired) - 1:,} more" if unpaired[1:] else ""
            raise InputError(
                f"The id {quoted(unpaired[0])} is in {has} but missing from {lacks}{more}. "
                "Give both sides the same ids."
            )
    return [places[id] for id in ours]


def _is_unique(column: Sequence[str]) -> bool:
    return len(set(column)) == len(column) > 2


def id_columns(first: Sheet, second: Sheet) -> tuple[str, str] | None:
    """Return the column of ids in each table, or None unless both have one."""
    if min(len(first.columns), len(second.columns)) < 2:
        return None
    theirs = {plain(name): name for name in second.columns}
    shared = [(name, theirs[plain(name)]) for name in first.columns if plain(name) in theirs]
    # A row number that pandas added says less than an id that was given a name.
    shared.sort(key=lambda pair: is_unnamed(pair[0]) or plain(pair[0]).startswith("unnamed"))
    for ours, other in shared:
        ids, others = first.columns[ours], second.columns[other]
        if ours in first.indexes or (_is_unique(ids) and not set(ids).isdisjoint(others)):
            return ours, other
    if len(first.indexes) == len(second.indexes) == 1:
        return min(first.indexes), min(second.indexes)
    return None


def _values(sheet: Sheet, id: str | None) -> dict[str, list[str]]:
    kept = [name for name in sheet.columns if name != id and name not in sheet.indexes]
    return {name: sheet.columns[name] for name in kept}


def joined_sheet(first: Sheet, second: Sheet, role: Role) -> Sheet:
    """Join the actual labels in `first` to the column of `second` that has the model's `role`."""
    ids = id_columns(first, second)
    ours, theirs = _values(first, ids and ids[0]), _values(second, ids and ids[1])
    if ids:
        keys = [
            list(map(label_key, x.columns[id])) for x, id in zip((first, second), ids, strict=True)
        ]
        places = places_by_id(keys[0], keys[1], ("the first file", "the second file"))
        theirs = {name: [cells[place] for place in places] for name, cells in theirs.items()}
        how = f"The two files were paired by {quoted(ids[0])}."
    else:
        checks.same_length(
            len(first.numbers), "rows in the first file", len(second.numbers), "in the second"
        )
        how = "The two files share no column of ids, so their rows were paired in order."
        for cells in ours.values() if first.may_have_header else ():
            if cells.count(cells[0]) == 1 and any(x[0] == cells[0] for x in theirs.values()):
                raise header_question(first.numbers[0], cells[:1])
    shared = [name for name in ours if plain(name) in map(plain, theirs)]
    if len(shared) == 1 and ids:
        ours = {shared[0]: ours[shared[0]]}
        theirs = {name: x for name, x in theirs.items() if plain(name) == plain(shared[0])}
    are_swapped = not shared and (
        set(map(side_of, ours)) == {"model"} or set(map(side_of, theirs)) == {"gold"}
    )
    columns = {}
    roles = (role, ACTUAL) if are_swapped else (ACTUAL, role)
    for number, (side, own) in enumerate(zip((ours, theirs), roles, strict=True), 1):
        for name, cells in side.items():
            # A name's role is read from what stands outside its brackets.
            known_as = f"{own.keyword} ({name} in" if len(side) == 1 else f"{name} (in"
            columns[f"{known_as} file {number})"] = cells
    return Sheet(columns, first.numbers, [*dict.fromkeys([how, *first.notes, *second.notes])])


def name_and_file(column: str) -> tuple[str, int | None]:
    """Return a column's name before `joined_sheet` added its file's number, and that number."""
    parts = _OF_A_FILE.fullmatch(column)
    return (parts[1], int(parts[2])) if parts else (column, None)
