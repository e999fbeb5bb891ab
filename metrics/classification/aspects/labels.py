"""Labels as people write them: battery:positive, battery+, or plain battery."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ... import checks, limits
from ...checks import InputError, quoted
from ...reading.label_sets import SENTIMENTS, labels_in, split_labels
from ...working.values import rows_named

_SIGNED = re.compile(r":|\w[+-](?!\w)")


class Label(NamedTuple):
    aspect: str
    sentiment: str = ""

    def __str__(self) -> str:
        return f"{self.aspect}: {self.sentiment}" if self.sentiment else self.aspect


Labels = tuple[Label, ...]


@dataclass(frozen=True)
class Answers:
    """The gold and predicted labels of each text, without duplicates; empty for None."""

    gold: list[Labels]
    predicted: list[Labels]
    has_sentiments: bool
    notes: list[str]


def _written(answer: object, row: int) -> tuple[str, ...]:
    if answer is None or checks.is_missing(answer):
        return ()
    if isinstance(answer, str):
        return tuple(split_labels(answer))
    if isinstance(answer, Iterable) and not isinstance(answer, Mapping):
        answer = checks.listed(answer, f"Row {row:,}", limits.CLASSES)
    return tuple(labels_in(answer))


def _label(written: str, row: int) -> Label:
    aspect, colon, sentiment = (part.strip() for part in written.rpartition(":"))
    if not colon:
        if not re.search(r"[^\d+-][+-]$|\d[+-]$|[^\W\d]0$", written):
            return Label(written)
        aspect, sentiment = written[:-1].strip(), written[-1]
    if sentiment.lower() not in SENTIMENTS or not aspect:
        raise InputError(
            f"Row {row:,}: {quoted(written)} has an unknown sentiment, or no aspect. "
            "Write aspect:positive, aspect:negative or aspect:neutral (or +, - and 0)."
        )
    return Label(aspect, SENTIMENTS[sentiment.lower()])


def read_answers(
    actual: Sequence[object], predicted: Sequence[object], rows: Sequence[int], sentiments: bool
) -> Answers:
    sides = [list(map(_written, side, rows)) for side in (actual, predicted)]
    different = {text: None for side in sides for labels in side for text in labels}
    # Alone, a final 0 is part of a name such as class0.
    has_sentiments = sentiments and any(map(_SIGNED.search, different))
    parsed: dict[str, Label] = {}
    spellings: dict[str, str] = {}
    remarks: dict[str, dict[int, None]] = {}

    def remark(what: str, row: int) -> None:
        remarks.setdefault(what, {})[row] = None

    def labels_of(written: tuple[str, ...], row: int) -> Labels:
        for text in written:
            if text not in parsed:
                aspect, sentiment = _label(text, row) if has_sentiments else Label(text)
                usual = spellings.setdefault(aspect.casefold(), aspect)
                checks.at_most(len(spellings), limits.CLASSES, "The table", "labels or more")
                if usual != aspect:
                    remark("Labels that differ only in capitals are one label", row)
                parsed[text] = Label(usual, sentiment)
        labels = tuple(dict.fromkeys(parsed[text] for text in written))
        if len(labels) < len(written):
            remark("A label given twice counts once", row)
        if len({label.aspect for label in labels}) < len(labels):
            remark(
                "An aspect with two sentiments is one aspect and two pairs; its sentiment is right "
                "only if both sides list the same ones",
                row,
            )
        if has_sentiments and not all(label.sentiment for label in labels):
            remark("A label without a sentiment matches only another without one", row)
        return labels

    gold, guessed = (list(map(labels_of, side, rows)) for side in sides)
    notes = [f"{what} ({rows_named(sorted(where))})." for what, where in remarks.items()]
    return Answers(gold, guessed, has_sentiments, notes)
