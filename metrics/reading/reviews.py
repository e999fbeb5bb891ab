"""A table of texts with their gold and predicted labels."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain
from typing import NamedTuple

from .. import checks, limits
from ..checks import InputError, quoted
from ..core.explanation import Arguments
from ..core.values import joined, rows_named
from ..questions import Option, Question
from .columns import ACTUAL, PREDICTED, TEXT, Role, plain
from .indicators import label_sets
from .label_sets import SENTIMENTS, check_labels, split_labels
from .sheet import Chosen, Sheet
from .sizes import collector_paused

REVIEW_ROLES = TEXT, ACTUAL._replace(meaning="actual labels"), PREDICTED

Side = list[list[str]]


class Reviews(NamedTuple):
    """The arguments for `metrics.aspects`, and notes on how they were read."""

    arguments: Arguments
    notes: list[str]


def review_roles(sheet: Sheet, chosen: Chosen) -> Sequence[Role]:
    """Return the roles to fill. A table of two columns has no texts, unless one is chosen."""
    has_texts = len(sheet.columns) - len(sheet.indexes) > 2 or chosen.get("text")
    return REVIEW_ROLES if has_texts else REVIEW_ROLES[1:]


def with_blank_rows(sheet: Sheet) -> Sheet:
    """Return the sheet with its skipped blank rows restored, if it has only two columns.

    In a table of gold and predicted labels alone, two empty cells mean None on both sides.
    """
    if len(sheet.columns) != 2 or not sheet.blank:
        return sheet
    numbers = sorted([*sheet.numbers, *sheet.blank])
    columns = {}
    for name, cells in sheet.columns.items():
        by_number = dict(zip(sheet.numbers, cells, strict=True))
        columns[name] = [by_number.get(number, "") for number in numbers]
    notes = [note for note in sheet.notes if "blank row" not in note]
    notes.append(f"Two empty cells count as None and None: {rows_named(list(sheet.blank))}.")
    return replace(sheet, columns=columns, numbers=numbers, notes=notes, blank=())


def _splitter() -> Callable[[str], list[str]]:
    """Return a function that splits a cell into labels, and caches its results.

    The function raises as soon as it has certainly seen too many distinct labels.
    """
    seen: set[str] = set()
    stems: set[str] = set()

    @cache
    def split(cell: str) -> list[str]:
        labels = split_labels(cell)
        if not seen.issuperset(labels):
            seen.update(labels)
            # Every way to write one aspect has the same stem.
            stems.update(x.partition(":")[0].rstrip("+-0 \t").casefold() for x in labels)
            # A column of sentiments is split here too, and those are no aspects.
            check_labels(len(stems) - len(SENTIMENTS))
        return labels

    return split


def _sides(sheet: Sheet, used: Sequence[list[str]]) -> tuple[list[Side], str]:
    """Return the gold and predicted labels of each row, and a remark on the other columns.

    A label's aspect or sentiment may come from one of those other columns.
    """
    spare = {name: c for name, c in sheet.columns.items() if not any(c is other for other in used)}

    def named(pattern: str) -> str | None:
        return next((name for name in spare if re.fullmatch(pattern, plain(name))), None)

    split = _splitter()

    @cache
    def paired(aspect: str, sentiment: str) -> list[str]:
        checks.at_most(
            len(split(aspect)) * len(split(sentiment)), limits.CLASSES, "A row", "labels"
        )
        return [f"{a}:{s}" for a in split(aspect) for s in split(sentiment)]

    sides, kind = used[-2:], "(sentiment|polarity)s?"
    ours, theirs = named(f"(gold|true|actual)?{kind}"), named(f"pred(icted)?{kind}")
    if ours and theirs:
        labels = [
            [paired(*cells) or split(cells[0]) for cells in zip(side, spare[name], strict=True)]
            for side, name in zip(sides, (ours, theirs), strict=True)
        ]
        return labels, f" Their sentiments come from {quoted(ours)} and {quoted(theirs)}."
    if aspect := named("aspect"):
        labels = [list(map(paired, spare[aspect], side)) for side in sides]
        return labels, f" Those are sentiments; their aspects come from {quoted(aspect)}."
    unused = [quoted(name) for name in spare if name not in sheet.indexes]
    remark = f" Not used: {joined(unused)}." if unused else ""
    gold, predicted, notes = label_sets(sides[0], sides[1])
    if notes:
        return [gold, predicted], f" {notes[0]}{remark}"
    return [list(map(split, side)) for side in sides], remark


def _check_shifted(sheet: Sheet, gold: Side, predicted: Side) -> None:
    """Refuse a row whose cells seem to have been shifted by an unquoted comma in its text.

    The comma moves the end of the text into the next cell. If the last cell is empty, nothing else
    shows that, so a row with an extra cell must hold gold labels that look like the others.
    """
    overlong = set(sheet.overlong)
    # If every row has an extra cell, the program that wrote the table always adds one.
    if not overlong or len(overlong) == len(gold) > 2:
        return
    rows = list(zip(sheet.numbers, gold, strict=True))
    known = {label for labels in predicted for label in labels}
    known |= {label for number, labels in rows if number not in overlong for label in labels}
    for number, labels in rows:
        if number not in overlong:
            continue
        for label in labels:
            if label not in known and not re.search(r":\w+$|\w[+0-]$", label):
                raise InputError(
                    f"Row {number:,} has a cell too many, and {quoted(label)} stands where its "
                    "actual labels should. If its text holds a comma, put it in quotation marks."
                )


def _is_one_review(rows: list[int], arguments: Arguments) -> bool:
    """Return whether these rows can be one review: each has a label, and no gold label repeats."""
    gold = [label for row in rows for label in arguments["actual"][row]]
    has_labels = all(arguments["actual"][row] or arguments["predicted"][row] for row in rows)
    return len(set(gold)) == len(gold) and has_labels


def _joined(arguments: Arguments, group: bool | None, notes: list[str]) -> Arguments:
    """Merge rows with the same text into one review, or ask if they may be different reviews."""
    groups: dict[object, list[int]] = {}
    for i, text in enumerate(arguments["texts"]):
        groups.setdefault(text.strip() or i, []).append(i)
    if not (repeats := {text: rows for text, rows in groups.items() if len(rows) > 1}):
        return arguments
    unclear = [text for text, rows in repeats.items() if not _is_one_review(rows, arguments)]
    if group is None and unclear:
        raise Question(
            f"The text {quoted(unclear[0])} stands in several rows. Are those one review with "
            "several labels, or different reviews?",
            [Option("One review", {"group": True}), Option("Different reviews", {"group": False})],
        )
    named = joined([quoted(text) for text in repeats], most=3)
    notes.append(f"Rows with the same text were joined into one review: {named}.")
    sides = {
        name: [[x for i in rows for x in arguments[name][i]] for rows in groups.values()]
        for name in ("actual", "predicted")
    }
    firsts = [rows[0] for rows in groups.values()]
    return sides | {name: [arguments[name][i] for i in firsts] for name in ("texts", "rows")}


@collector_paused()
def read_reviews(sheet: Sheet, group: bool | None = None, **chosen: str | None) -> Reviews:
    """Read the texts of a table with their gold and predicted labels.

    Each row is one review. But if no cell holds two labels, rows with the same text are merged,
    unless `group` is False.
    """
    sheet, roles = with_blank_rows(sheet), review_roles(sheet, chosen)
    columns, how = sheet.pick(roles, chosen)
    texts = columns[0] if TEXT in roles else [""] * len(sheet.numbers)
    (gold, predicted), more = _sides(sheet, columns)
    if TEXT in roles:
        _check_shifted(sheet, gold, predicted)

    notes = [how + more]
    arguments: Arguments = {
        "actual": gold,
        "predicted": predicted,
        "texts": texts,
        "rows": list(sheet.numbers),
    }
    if group is not False and TEXT in roles and max(map(len, chain(gold, predicted))) < 2:
        arguments = _joined(arguments, group, notes)
    return Reviews(arguments, notes)
