"""Detecting the kind of data in some columns, such as labels, scores or tags, from any source.

A metric says which kinds it takes. Any other kind would give a number that means nothing.
"""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from enum import Enum
from itertools import accumulate
from statistics import correlation
from typing import NamedTuple

from ..checks import InputError, parse_number, quoted
from ..core.values import joined
from ..questions import Option, Question
from .columns import side_of
from .conll import is_conll
from .literals import literal_in

AS_CLASSES = "Take each different cell as a class"
# What a column holds is judged by this many of its first cells.
SAMPLE, _SAMPLE_CHARACTERS = 5_000, 500_000
_TAG = re.compile(r"O|[BIESLU][-_]\w\S*")
FLAGS = {"0": False, "0.0": False, "false": False, "1": True, "1.0": True, "true": True}
# 0s and 1s without brackets. Two of them around a comma could be a decimal.
_BARE_FLAGS = re.compile(r"(?![01],[01]$)[01](?:(?:[,;|] ?| )[01])+")
_BRACKETED = re.compile(r"(?s)([\w.]*\()?[\[({].*[])}]")
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}([, ]\d{3})+")


class Kind(Enum):
    """A kind of data. Each value is the message that tells a user where such data belongs."""

    LABELS = "The Many classes page (classes) scores one label for each case."
    LABEL_SETS = "The Multi-label page (multilabel) scores several labels for each case."
    ONE_HOT = "Give one label for each case: the argmax of each row."
    CLASS_SCORES = (
        "Give one label for each case (the argmax of each row), or take the positive class’s "
        "score alone to the Thresholds page (thresholds). The Calibration page (calibration) "
        "scores the rows of probabilities themselves."
    )
    SCORES = "Scores belong with thresholds (the Thresholds page)."
    TAGS = (
        "A span counts only when it is found whole, so scoring each tag as a class overstates the "
        "result. The Entities page (entities) scores spans."
    )
    CONTINUOUS = (
        "As classes, a near miss would count like a far one. Use an error such as MAE or RMSE, or "
        "sort the values into bins first. The page on judges (agreement) gives their correlations."
    )
    TEXTS = "The page for a whole test set (corpus) scores texts."
    IDS = "Give an actual and a predicted label for each case."


class Found(NamedTuple):
    kind: Kind
    # A sentence that says what in the data shows its kind.
    evidence: str = ""


class OtherKindQuestion(Question):
    """A question whether to treat data as classes, although it does not look like classes."""

    def __init__(self, asks: str, kind: Kind | None = None) -> None:
        super().__init__(asks, [Option(AS_CLASSES, {"as_classes": True})])
        self.args, self.kind = (asks, kind), kind


def require(found: Found | None, takes: Collection[Kind], can_be_overruled: bool = False) -> None:
    """Refuse data of a kind that the metric does not take, and say where it belongs."""
    if found and found.kind not in takes:
        says = f"{found.evidence} {found.kind.value}"
        raise OtherKindQuestion(says, found.kind) if can_be_overruled else InputError(says)


_TAGS = Found(Kind.TAGS, "These are CoNLL tags (B-, I- and O), which mark entities or other spans.")


def _different(cells: Iterable[str]) -> list[str]:
    """Return the distinct cells in order, stopping once their total length passes a limit."""
    labels = list(dict.fromkeys(cells))
    return labels[: bisect(list(accumulate(map(len, labels))), _SAMPLE_CHARACTERS) + 1]


def _holds_tags(column: Sequence[str]) -> bool:
    tags = set()
    for cell in set(column[:SAMPLE]):
        words = set(re.findall(r"[^][\s,'\"]+", cell[:_SAMPLE_CHARACTERS]))
        if not all(map(_TAG.fullmatch, words - {"B", "I"})):
            return False
        tags |= words
    if tags == {"B", "I", "O"}:
        return True
    # IOB1 and IOE may never use B-, and a short file in BIOES or BILOU need not.
    has_prefixes = {"B", "I"} <= {tag[0] for tag in tags} or ("O" in tags and len(tags) > 1)
    return has_prefixes and all(map(_TAG.fullmatch, tags))


def _numbers(items: Iterable[object]) -> list[float] | None:
    """Return the items as numbers, or None unless all of them are numbers."""
    numbers = []
    for item in items:
        exact = parse_number(str(int(item) if isinstance(item, bool) else item))
        if exact is None or abs(exact) > 1e100:
            return None
        numbers.append(float(exact))
    return numbers


def numbers_in(cell: str) -> list[float] | None:
    """Return the numbers of a cell that holds a list of two or more; else None."""
    items = re.findall("[01]", cell) if _BARE_FLAGS.fullmatch(cell) else literal_in(cell)
    return _numbers(items) if isinstance(items, list | tuple) and len(items) > 1 else None


def are_flags(cells: Iterable[str]) -> bool:
    """Return whether every cell is 0 or 1, which may also be spelled false or true."""
    return all(cell.strip().lower() in FLAGS for cell in cells)


def quoted_row(cell: str) -> str:
    """Return a row of numbers for a message, without the quotation marks that JSON gave them."""
    return quoted(cell[:200].replace('"', ""))


def are_distributions(rows: Collection[Sequence[float]]) -> bool:
    """Return whether each row is a probability distribution over the same two or more classes."""
    widths = set(map(len, rows))
    return len(widths) == 1 and min(widths) > 1 and all(0.995 < sum(row) < 1.005 for row in rows)


def _lists(labels: Sequence[str]) -> Found | None:
    """Detect cells that hold lists: class scores, one-hot rows or sets of labels."""
    cells = [x for x in labels if _BRACKETED.fullmatch(x) or _BARE_FLAGS.fullmatch(x)]
    rows = list(filter(None, map(numbers_in, cells)))
    if cells and len(rows) == len(cells):
        for cell, row in zip(cells, rows, strict=True):
            if not all(number.is_integer() for number in row):
                says = f"{quoted_row(cell)} holds a probability or score for each class."
                return Found(Kind.CLASS_SCORES, says)
        example = f"A cell such as {quoted_row(cells[0])}"
        if are_distributions(rows):
            return Found(Kind.ONE_HOT, f"{example} is a one-hot row.")
        return Found(Kind.LABEL_SETS, f"{example} marks several labels (multi-label).")
    for cell in cells:
        if re.search(r""",|['"]\s+['"]|\d\s+\d""", cell) or not cell[1:-1].strip():
            says = f"A cell such as {quoted(cell)} is a list of labels (multi-label)."
            return Found(Kind.LABEL_SETS, says)
    return None


def _joined_labels(labels: Sequence[str]) -> Found | None:
    """Detect cells that hold several labels joined by a separator.

    A single label may contain a comma or a space, so the parts must be labels in their own right.
    """
    labels = [label for label in labels if not _THOUSANDS.fullmatch(label)]
    known, written = set(labels), "".join(labels)
    for separator in filter(written.__contains__, "|;,+ "):
        split = {label: [part.strip() for part in label.split(separator)] for label in labels}
        several = {
            label: parts for label, parts in split.items() if len(list(filter(None, parts))) > 1
        }
        uses = Counter(part for parts in split.values() for part in set(parts))
        orders = Counter(frozenset(parts) for parts in several.values())
        if separator in "+ ":
            found = [label for label, parts in several.items() if known.issuperset(parts)]
            if len(found) < max(2, len(labels) / 4):
                continue
        else:
            found = [
                label
                for label, parts in several.items()
                if (orders[frozenset(parts)] > 1 or not known.isdisjoint(parts))
                and (separator != "," or all(uses[part] > 1 for part in parts))
            ]
        if found:
            says = f"A cell such as {quoted(found[0])} holds several labels (multi-label)."
            return Found(Kind.LABEL_SETS, says)
    return None


def _measurements(columns: Sequence[Sequence[str]], labels: Sequence[str]) -> Found | None:
    """Detect columns of scores or continuous measurements.

    Measurements are numbers that are seldom predicted exactly, with too many values to be grades.
    """
    numbers = _numbers(labels)
    if numbers is None:
        return None
    are_whole = all(number.is_integer() for number in numbers)
    if are_whole and len(numbers) <= 12:
        return None
    value = dict(zip(labels, numbers, strict=True))
    truth, *others = ([value.get(cell.strip(), 0) for cell in column] for column in columns)
    says = (
        f"Values such as {quoted(labels[0])} look like continuous measurements, as in regression."
    )
    if not others:
        has_many = len(labels) > 20 or len(labels) == len(truth) > 2
        return Found(Kind.CONTINUOUS, says) if has_many and not are_whole else None
    [guess] = others
    for classes, scores in (truth, guess), (guess, truth):
        strays = {number for number in set(scores) - set(classes) if not number.is_integer()}
        if len(set(classes)) <= 2 and len(strays) > 1:
            return Found(Kind.SCORES, f"Values such as {min(strays):g} are scores and not labels.")
    if are_whole:
        varies = len(set(truth)) > 1 and len(set(guess)) > 1
        is_continuous = varies and correlation(truth, guess) > 0.6
    else:
        strays = {number for number in set(guess) - set(truth) if not number.is_integer()}
        is_continuous = len(numbers) > 20 or len(strays) > max(1, len(set(guess)) / 2 - 1)
    hits = sum(a == b for a, b in zip(truth, guess, strict=True)) / len(truth)
    return Found(Kind.CONTINUOUS, says) if is_continuous and hits < 0.4 else None


def _texts(columns: Sequence[Sequence[str]]) -> Found | None:
    for column in columns:
        if len(set(column)) == len(column) > 2 and all(x.count(" ") > 4 for x in column[:5]):
            return Found(Kind.TEXTS, f"A cell such as {quoted(column[0])} is a text, not a label.")
    return None


def kind_of(*columns: Sequence[str]) -> Found:
    """Return the kind of data in the actual column, or in the actual and predicted columns."""
    samples = [column[:SAMPLE] for column in columns]
    if any(map(_holds_tags, samples)):
        return _TAGS
    labels = _different(cell.strip() for sample in samples for cell in dict.fromkeys(sample))
    return (
        _lists(labels)
        or _measurements(samples, labels)
        or _texts(samples)
        or _joined_labels(labels)
        or Found(Kind.LABELS)
    )


def kind_of_unnamed(actual: Sequence[str], predicted: Sequence[str]) -> Found | None:
    """Detect a column of ids among two columns whose roles were guessed, or return None.

    A column that never repeats a value, beside a column of classes, is taken to be an index.
    """
    for ours, other in (actual, predicted), (predicted, actual):
        if len(set(ours)) == len(ours) >= 6 and len(set(other)) <= len(ours) / 2:
            return Found(
                Kind.IDS,
                f"One column never repeats a value ({quoted(ours[0])}, {quoted(ours[1])}, …), so "
                "it looks like an index, a text or a score.",
            )
    return None


def kind_of_table(columns: Mapping[str, Sequence[str]]) -> Found | None:
    """Detect tags, one-hot columns or a column for each label in a whole table, or return None.

    This is for tables whose column names do not settle the roles.
    """
    if any(map(_holds_tags, columns.values())):
        return _TAGS
    flags = {
        name: [FLAGS[cell.strip().lower()] for cell in column[:SAMPLE]]
        for name, column in columns.items()
        if are_flags(column[:SAMPLE])
    }
    ones = [sum(row) for row in zip(*flags.values(), strict=True)]
    names = joined([quoted(name) for name in flags])
    names_both_sides = {"gold", "model"} <= set(map(side_of, flags))
    is_one_side = set(ones) == {1} and len(flags) > 1 and len(ones) > 1 and not names_both_sides
    if is_one_side or (set(ones) == {2} and len(flags) > 3):
        says = f"{names} look one-hot: a column for each class, with a 1 in one of them."
        return Found(Kind.ONE_HOT, says)
    if len(flags) > 3:
        return Found(Kind.LABEL_SETS, f"{names} look like a column for each label (multi-label).")
    return None


def kind_of_text(text: str) -> Found | None:
    """Detect CoNLL tags in a text that could not be read as a table, or return None.

    CoNLL seldom reads as a table, because a token may be a comma.
    """
    start = text[:100_000]
    in_columns = is_conll(start) and re.search(r"\s(O|[BI]-\S{1,40})[ \t][BI]-\w", start)
    return _TAGS if in_columns else None
