"""A classifier's output in a table: actual labels beside predicted labels or scores."""

from typing import NamedTuple

from . import cells
from .columns import ACTUAL, PREDICTED, SCORE
from .tables import Sheet

LABEL_ROLES = ACTUAL, PREDICTED
SCORE_ROLES = ACTUAL, SCORE


class Labelled(NamedTuple):
    actual: list[str]
    predicted: list[str]
    notes: list[str]


class Scored(NamedTuple):
    actual: list[str]
    scores: list[float]
    notes: list[str]
    # 0.5, unless the scores lie on both sides of 0, as logits and margins do.
    usual_threshold: float


def read_labels(sheet: Sheet, merge: bool = True, **chosen: str | None) -> Labelled:
    columns, how = sheet.pick(LABEL_ROLES, chosen)
    notes = [how]
    actual, predicted = cells.labels(columns, sheet.numbers, merge, notes)
    return Labelled(actual, predicted, notes)


def read_scores(sheet: Sheet, merge: bool = True, **chosen: str | None) -> Scored:
    (labels, column), how = sheet.pick(SCORE_ROLES, chosen)
    notes = [how]
    [actual] = cells.labels([labels], sheet.numbers, merge, notes)
    scores = cells.scores(column, sheet.numbers, notes)
    margins = min(scores) < 0 <= max(scores)
    if margins:
        notes.append(
            "Some scores are negative, as logits and margins are; their usual threshold is 0."
        )
    return Scored(actual, scores, notes, 0 if margins else 0.5)
