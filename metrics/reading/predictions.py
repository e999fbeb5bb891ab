"""A classifier's output in a table: actual labels beside predicted labels or scores."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from .. import checks, limits
from ..checks import quoted
from ..working.source import Input
from ..working.values import joined
from . import cells, misfits
from .columns import ACTUAL, PREDICTED, SCORE, plain
from .sheet import Sheet

LABEL_ROLES = ACTUAL, PREDICTED
SCORE_ROLES = ACTUAL, SCORE
MERGE = Input("merge", "merge look-alike labels, such as Spam and spam; default: true", "switch")
AS_CLASSES = Input("as_classes", "score cells that look like lists, tags or measurements", "switch")
_GAPS = {"n/a", "#n/a", "na", "<na>", "nan", "null"}
_COUNTS = re.compile(r"n|counts?|countof.*|freq(uency)?")


class Labelled(NamedTuple):
    actual: list[str]
    predicted: list[str]
    notes: list[str]
    # The row of the sheet that each case came from.
    rows: Sequence[int]


class Scored(NamedTuple):
    actual: list[str]
    scores: list[float]
    notes: list[str]
    # 0.5, unless the scores lie on both sides of 0, as logits and margins do.
    usual_threshold: float


def read_labels(
    sheet: Sheet, merge: bool = True, as_classes: bool = False, **chosen: str | None
) -> Labelled:
    assigned = sheet.assign(LABEL_ROLES, chosen)
    if not as_classes:
        misfits.check_table(sheet, assigned)
    columns, how = sheet.pick(LABEL_ROLES, chosen)
    notes = [how]
    actual, predicted = cells.labels(columns, sheet.numbers, merge, notes)
    if not as_classes:
        misfits.check_classes(actual, predicted, bool(assigned.guessed))
    if gaps := [quoted(x) for x in sorted({*actual, *predicted}) if x.lower() in _GAPS]:
        notes.append(
            f"Scored as a class: {joined(gaps)}. If that marks a missing value, remove its rows."
        )
    if repeated := _repeated_rows(sheet, actual, predicted, notes):
        return Labelled(
            [actual[i] for i in repeated], [predicted[i] for i in repeated], notes, repeated
        )
    return Labelled(actual, predicted, notes, range(len(actual)))


def _repeated_rows(
    sheet: Sheet, actual: list[str], predicted: list[str], notes: list[str]
) -> list[int]:
    """A frequency table lists each pair of labels once, beside a column of counts."""
    name = next((name for name in sheet.columns if _COUNTS.fullmatch(plain(name))), None)
    if name is None:
        return []
    if len(set(zip(actual, predicted, strict=True))) < len(actual):
        notes.append(f"Each row is one case; the column {quoted(name)} is not used.")
        return []
    cells_by_row = zip(sheet.cells(name), sheet.numbers, strict=True)
    counts = [checks.whole(cell, f"The count in row {row:,}") for cell, row in cells_by_row]
    checks.at_most(sum(counts), limits.ROWS, "The frequency table", "cases")
    notes.append(f"Each row stands for as many cases as its {quoted(name)} says.")
    return [i for i, count in enumerate(counts) for _ in range(count)]


def read_scores(sheet: Sheet, merge: bool = True, **chosen: str | None) -> Scored:
    (labels, column), how = sheet.pick(SCORE_ROLES, chosen)
    notes = [how]
    [actual] = cells.labels([labels], sheet.numbers, merge, notes)
    scores = cells.scores(column, sheet.numbers, notes)
    misfits.check_actual(actual)
    misfits.check_scores(sheet, sheet.assign(SCORE_ROLES, chosen), scores, notes)
    margins = min(scores) < 0 <= max(scores)
    if margins:
        notes.append(
            "Some scores are negative, as logits and margins are; their usual threshold is 0."
        )
    return Scored(actual, scores, notes, 0 if margins else 0.5)
