"""People's grades beside a judge's or a metric's, as two lists or as the columns of a table."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from .. import checks, limits
from ..checks import InputError, parse_number, quoted
from .cases import in_order_of, labelled_cases
from .cells import Floats, Labels, label_column, label_key, label_name, numeric_array, score_column
from .columns import ACTUAL, PREDICTED, SCORE, Role, plain, words_in
from .kinds import Kind, kind_of, require
from .sheet import Chosen, Sheet
from .subsets import subset_of

HUMAN = Role("human", "human grades", (), [*ACTUAL.names, *ACTUAL.vague], "gold")
JUDGE = Role("judge", "judge’s grades", (), [*PREDICTED.names, *SCORE.names], "model")
SYSTEM = Role("system", "systems", ("system", "systemname", "model", "modelname"))
GRADE_ROLES = SYSTEM, HUMAN, JUDGE
# The names of a column that says which judge gave a row's answer.
JUDGE_NAMES = "judge", "judgename", "judgemodel", "evaluator"
TIES = "tie", "draw", "tie (bothbad)", "both_bad", "tie (inconsistent)"

_A_PERSON = re.compile(r"humans?|people|person|experts?|annotators?|raters?|manual|mos")
_A_JUDGE = re.compile(
    r"judges?|grader|autorater|metric|llm|(chat)?gpt|claude|gemini|bleu(rt)?|rouge|chrf|meteor"
    r"|comet|bert(score)?"
)
_NO_GRADE = re.compile(r"ids?|names?|pred(icted|ictions?)?|reason(ing)?|explanation|comments?")
_SAMPLE, _FEW_ITEMS = 200, 10


class Graded(NamedTuple):
    """Both sides as numbers, or both as labels. `systems` say who wrote each graded output."""

    human: Floats | Labels
    judge: Floats | Labels
    systems: Labels | None
    notes: list[str]


def are_numbers(cells: Iterable[object]) -> bool:
    """Return whether most cells are numbers. Beside "tie", 1 and 2 are the labels of a verdict."""
    names = [str(cell) if isinstance(cell, float) else label_name(cell) for cell in cells]
    numbers = sum(parse_number(name) is not None for name in names)
    return 2 * numbers > len(names) and not any(label_key(name[:50]) in TIES for name in names)


def are_ordered_grades(labels: Iterable[str]) -> bool:
    """Return whether classes look like the points of a rating scale, such as 1 to 5."""
    numbers = set(map(parse_number, set(labels)))
    return len(numbers) > 2 and numbers <= set(range(1, 11)) and numbers != {1, 2, 3}


def _column(values: object, name: str) -> Any:
    if isinstance(values, Labels):
        return values
    array = numeric_array(values, name)
    return checks.listed(values, name) if array is None else array


def _numbers(column: object, rows: Sequence[int] | None, notes: list[str]) -> Floats:
    grades = score_column(column, rows, notes)
    if (largest := np.abs(grades).max()) > limits.COUNT:
        raise InputError(f"A grade of {largest:g} is beyond the limit of ±{limits.COUNT:,}.")
    return grades


def _systems(systems: object, size: int, rows: Sequence[int] | None) -> Labels | None:
    """Return each item's system, or None unless there are several to take means over."""
    column = label_column(systems, "systems")
    checks.same_length(size, "grades", len(column), "systems")
    if len(column.names) in (1, size):
        return None
    checks.at_most(len(column.names), limits.CLASSES, "The input", "systems")
    checks.at_most(max(map(len, column.names)), limits.NAME, "A system’s name", "characters")
    if blanks := [name for name in column.names if not name.strip()]:
        row = (rows or range(1, size + 1))[column.tolist().index(blanks[0])]
        raise InputError(f"Row {row:,} names no system. Fill it in, or remove the row.")
    return column


def graded_items(
    human: object,
    judge: object,
    systems: object = None,
    rows: Sequence[int] | None = None,
    merge: bool | None = None,
    missing: str | None = None,
) -> Graded:
    """Return the checked grades or labels of both sides. `rows` number the items in messages."""
    sides = _column(human, "human"), _column(in_order_of(human, judge), "judge")
    checks.same_length(len(sides[0]), "human grades", len(sides[1]), "grades by the judge")
    numeric = [not isinstance(x, Labels) and are_numbers(x[:_SAMPLE]) for x in sides]
    if all(numeric):
        notes: list[str] = []
        ours, theirs = (_numbers(side, rows, notes) for side in sides)
        if systems is None:
            return Graded(ours, theirs, None, notes)
        return Graded(ours, theirs, _systems(in_order_of(human, systems), len(ours), rows), notes)
    first, second, notes, _ = labelled_cases(*sides, rows, merge, missing, as_classes=True)
    require(kind_of(first, second), [Kind.LABELS])
    checks.at_most(len({*first.names, *second.names}), limits.CLASSES, "The input", "labels")
    if set(first.names).isdisjoint(second.names) and (any(numeric) or len(first) >= _FEW_ITEMS):
        raise InputError(
            f"None of the judge’s labels, such as {quoted(second[0])}, occurs among the human "
            f"ones, such as {quoted(first[0])}. Give numbers on both sides, or the same labels."
        )
    if systems is not None:
        notes.append("Labels have no mean, so the systems are not compared.")
    return Graded(first, second, None, notes)


def columns_by_name(sheet: Sheet) -> tuple[list[str], list[str]]:
    """Return the columns that are named as a person's grades, and those named as a judge's."""

    def named(pattern: re.Pattern[str]) -> list[str]:
        return [name for name in sheet.columns if any(map(pattern.fullmatch, words_in(name)))]

    others = named(_NO_GRADE)
    people = [name for name in named(_A_PERSON) if name not in others]
    judges = [name for name in named(_A_JUDGE) if name not in [*others, *people]]
    if people and sheet.numeric.issuperset(people):
        # Beside grades, a column of words holds the judge's name or its reasons.
        judges = [x for x in judges if any(map(are_numbers, zip(sheet.columns[x][:3])))]
    return people, judges


def grade_roles(sheet: Sheet, chosen: Chosen) -> list[Role]:
    """Return the roles that this table fills, with the names that its own columns have."""
    roles = [
        role._replace(names=list(map(plain, names)), asks_if_several=True)
        for role, names in zip((HUMAN, JUDGE), columns_by_name(sheet), strict=True)
    ]
    # A column of numbers called "model" holds that model's grades.
    free = (x for x in sheet.columns if x not in chosen.values() and x not in sheet.numeric)
    has_systems = len(sheet.columns) > 2 and any(plain(name) in SYSTEM.names for name in free)
    has_systems = has_systems and bool(roles[1].names or sheet.numeric)
    return [SYSTEM, *roles] if has_systems or chosen.get(SYSTEM.keyword) else roles


def read_grades(
    sheet: Sheet,
    merge: bool | None = None,
    missing: str | None = None,
    subset: str | None = None,
    **chosen: str | None,
) -> Graded:
    """Return the checked grades of a table. `chosen` maps a role's keyword to its column."""
    roles = grade_roles(sheet, chosen)
    found = sheet.settle(roles, chosen)
    sheet, _ = subset_of(sheet, found.values(), subset, JUDGE_NAMES)
    (*systems, human, judge), how = sheet.pick(roles, found)
    graded = graded_items(human, judge, next(iter(systems), None), sheet.numbers, merge, missing)
    return graded._replace(notes=[how, *graded.notes])
