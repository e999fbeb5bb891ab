"""A table of texts with their gold and predicted labels."""

from typing import Any, NamedTuple

from ..classification.aspects.labels import split_labels
from ..working.values import plural
from .columns import ACTUAL, PREDICTED, TEXT, plain
from .records import items_in
from .tables import Sheet

REVIEW_ROLES = TEXT, ACTUAL._replace(meaning="gold labels"), PREDICTED


class Reviews(NamedTuple):
    """`arguments` are for `metrics.aspects`."""

    arguments: dict[str, Any]
    notes: list[str]


def _labels(cell: str, aspect: str) -> list[str]:
    found = [label for item in items_in(cell) for label in split_labels(item)]
    return [f"{aspect}:{sentiment}" for sentiment in found] if aspect.strip() else found


def read_reviews(sheet: Sheet, group: bool = True, **chosen: str | None) -> Reviews:
    """A row is a text; or, where no cell holds two labels, rows with the same text are one."""
    has_texts = len(sheet.columns) - len(sheet.indexes) > 2 or chosen.get("text")
    columns, how = sheet.pick(REVIEW_ROLES if has_texts else REVIEW_ROLES[1:], chosen)
    blank = [""] * len(sheet.numbers)
    texts, aspects = columns[0] if has_texts else blank, blank
    for name, column in sheet.columns.items():
        if plain(name) == "aspect" and not any(column is used for used in columns):
            aspects = column
            how += f" Their aspects come from “{name}”."
    gold, predicted = (list(map(_labels, column, aspects)) for column in columns[-2:])

    groups: dict[object, list[int]] = {}
    one_each = group and all(len(labels) < 2 for labels in gold + predicted)
    for i, text in enumerate(texts):
        groups.setdefault(text.strip() if one_each and text.strip() else i, []).append(i)
    notes = [how]
    if len(groups) < len(texts):
        notes.append(
            f"Rows with the same text were joined, which leaves {plural(len(groups), 'text')}."
        )
    arguments = {
        "actual": [[x for i in rows for x in gold[i]] for rows in groups.values()],
        "predicted": [[x for i in rows for x in predicted[i]] for rows in groups.values()],
        "texts": [texts[rows[0]] for rows in groups.values()],
        "rows": [sheet.numbers[rows[0]] for rows in groups.values()],
    }
    return Reviews(arguments, notes)
