"""A table of texts with their gold and predicted labels."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..checks import quoted
from ..working.explanation import Arguments
from ..working.values import joined
from .columns import ACTUAL, PREDICTED, TEXT, plain
from .records import items_in
from .tables import Sheet

REVIEW_ROLES = TEXT, ACTUAL._replace(meaning="gold labels"), PREDICTED
NO_LABEL = {"", "none", "null", "-", "–", "—"}
_BETWEEN_LABELS = re.compile(
    r"[;,|\n]|(?:(?<=\w[+-])|(?<=[^\W\d]0)|(?<=:positive)|(?<=:negative)|(?<=:neutral)) +(?=\w)"
)
_BRACKETED = re.compile(r" ?\((positive|negative|neutral)\)", re.IGNORECASE)


class Reviews(NamedTuple):
    """`arguments` are for `metrics.aspects`."""

    arguments: Arguments
    notes: list[str]


def split_labels(cell: str) -> list[str]:
    with_colons = _BRACKETED.sub(r":\1", re.sub("[−–]", "-", cell))
    parts = (part.strip() for part in _BETWEEN_LABELS.split(with_colons))
    return [part for part in parts if part.lower() not in NO_LABEL]


def _labels(cell: str) -> list[str]:
    return [label for item in items_in(cell) for label in split_labels(item)]


def _paired(aspect: str, sentiment: str) -> list[str]:
    return [f"{a}:{s}" for a in _labels(aspect) for s in _labels(sentiment)]


def _sides(sheet: Sheet, used: Sequence[list[str]]) -> tuple[list[list[list[str]]], str]:
    """The gold and predicted labels of each row, where other columns may hold half of a label."""
    spare = {name: c for name, c in sheet.columns.items() if not any(c is other for other in used)}

    def named(pattern: str) -> str | None:
        return next((name for name in spare if re.fullmatch(pattern, plain(name))), None)

    sides, kind = used[-2:], "(sentiment|polarity)s?"
    ours, theirs = named(f"(gold|true|actual)?{kind}"), named(f"pred(icted)?{kind}")
    if ours and theirs:
        labels = [
            [_paired(*cells) or _labels(cells[0]) for cells in zip(side, spare[name], strict=True)]
            for side, name in zip(sides, (ours, theirs), strict=True)
        ]
        return labels, f" Their sentiments come from {quoted(ours)} and {quoted(theirs)}."
    if aspect := named("aspect"):
        labels = [list(map(_paired, spare[aspect], side)) for side in sides]
        return labels, f" Those are sentiments; their aspects come from {quoted(aspect)}."
    unused = [quoted(name) for name in spare if name not in sheet.indexes]
    remark = f" Not used: {joined(unused)}." if unused else ""
    return [list(map(_labels, side)) for side in sides], remark


def read_reviews(sheet: Sheet, group: bool = True, **chosen: str | None) -> Reviews:
    """A row is a text; or, where no cell holds two labels, rows with the same text are one."""
    has_texts = len(sheet.columns) - len(sheet.indexes) > 2 or chosen.get("text")
    columns, how = sheet.pick(REVIEW_ROLES if has_texts else REVIEW_ROLES[1:], chosen)
    texts = columns[0] if has_texts else [""] * len(sheet.numbers)
    (gold, predicted), more = _sides(sheet, columns)

    groups: dict[object, list[int]] = {}
    one_each = group and all(len(labels) < 2 for labels in gold + predicted)
    for i, text in enumerate(texts):
        groups.setdefault(text.strip() if one_each and text.strip() else i, []).append(i)
    notes = [how + more]
    if repeats := [quoted(text) for text, rows in groups.items() if rows[1:]]:
        notes.append(
            f"Rows with the same text were joined: {joined(repeats, most=3)}. If they are "
            "different reviews, turn joining off under “Change how it is read” (--no-group)."
        )
    arguments = {
        "actual": [[x for i in rows for x in gold[i]] for rows in groups.values()],
        "predicted": [[x for i in rows for x in predicted[i]] for rows in groups.values()],
        "texts": [texts[rows[0]] for rows in groups.values()],
        "rows": [sheet.numbers[rows[0]] for rows in groups.values()],
    }
    return Reviews(arguments, notes)
