"""Parsing of labels as people write them: battery:positive, battery+, or plain battery."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ... import checks, limits
from ...checks import InputError, quoted
from ...core.progress import Progress, part, reporting
from ...core.values import rows_named
from ...reading.label_sets import SENTIMENTS, check_labels, labels_in, split_labels

_TEXT = frozenset([str])
_SIGNED = re.compile(r":|\w[+-](?!\w)")


class Label(NamedTuple):
    aspect: str
    sentiment: str = ""

    def __str__(self) -> str:
        return f"{self.aspect}: {self.sentiment}" if self.sentiment else self.aspect


Labels = tuple[Label, ...]


@dataclass(frozen=True)
class Answers:
    """The actual and the predicted labels of each text, without duplicates. None has no labels."""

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
        answer = checks.listed(answer, f"Row {row:,}", limits.CLASSES, "labels")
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


def _written_sides(
    sides: Sequence[Sequence[object]], rows: Sequence[int], progress: Progress | None
) -> list[tuple[str, ...]]:
    """Return the written labels of every actual answer, followed by those of every prediction.

    Equal answers are parsed once and share the result.
    """
    known: dict[object, tuple[str, ...]] = {}
    written = []
    answers = [*sides[0], *sides[1]]
    for i in reporting(len(answers), progress):
        answer = key = answers[i]
        # Only strings are safe as cache keys: 1 equals True, but they are different labels.
        if type(answer) is list and _TEXT.issuperset(map(type, answer)):
            key = tuple(answer)
        elif type(answer) is not str:
            key = i
        if (labels := known.get(key)) is None:
            labels = known[key] = _written(answer, rows[i % len(rows)])
        written.append(labels)
    return written


def _remarks_on(labels: Labels, written: int, has_sentiments: bool) -> tuple[str, ...]:
    remarks = []
    if len(labels) < written:
        remarks.append("A label given twice counts once")
    if len({label.aspect for label in labels}) < len(labels):
        remarks.append(
            "An aspect with two sentiments is one aspect and two pairs; its sentiment is right "
            "only if both sides list the same ones"
        )
    if has_sentiments and not all(label.sentiment for label in labels):
        remarks.append("A label without a sentiment matches only another without one")
    return tuple(remarks)


def read_answers(
    actual: Sequence[object],
    predicted: Sequence[object],
    rows: Sequence[int],
    sentiments: bool,
    progress: Progress | None = None,
) -> Answers:
    written = _written_sides([actual, predicted], rows, part(progress, 0, 2))
    # A final 0 means neutral only if other labels have sentiments. Otherwise it is part of a name,
    # such as class0.
    has_sentiments = sentiments and any(map(_SIGNED.search, set[str]().union(*set(written))))
    parsed: dict[str, Label] = {}
    spellings: dict[str, str] = {}
    remarks: dict[str, set[int]] = defaultdict(set)

    def parse(text: str, row: int) -> Label:
        aspect, sentiment = _label(text, row) if has_sentiments else Label(text)
        usual = spellings.setdefault(aspect.casefold(), aspect)
        check_labels(len(spellings))
        if usual != aspect:
            remarks["Labels that differ only in capitals are one label"].add(row)
        parsed[text] = Label(usual, sentiment)
        return parsed[text]

    known: dict[tuple[str, ...], tuple[Labels, tuple[str, ...]]] = {}
    answers = []
    for i in reporting(len(written), part(progress, 1, 2)):
        texts, row = written[i], rows[i % len(rows)]
        if not (read := known.get(texts)):
            labels = tuple(dict.fromkeys([parsed.get(text) or parse(text, row) for text in texts]))
            read = known[texts] = labels, _remarks_on(labels, len(texts), has_sentiments)
        answers.append(read[0])
        for remark in read[1]:
            remarks[remark].add(row)
    notes = [f"{what} ({rows_named(sorted(where))})." for what, where in remarks.items()]
    return Answers(answers[: len(rows)], answers[len(rows) :], has_sentiments, notes)
