"""Data that can be read as labels or scores, but would give a number that means nothing."""

import math
import re
from bisect import bisect
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from itertools import accumulate, pairwise
from statistics import correlation

from ..checks import InputError, parse_number, quoted
from ..working.values import joined
from .columns import plain, side_of
from .conll import is_conll
from .sheet import Assigned, Sheet

AS_CLASSES = "Take each different cell as a class"
_SETS = "The Aspects page scores sets of labels; its rule fp+fn counts them as scikit-learn does"
_ARGMAX = "Give one label for each case, such as the argmax of each row."
_SCORES = "Scores belong with thresholds (the Thresholds page)."
_TAGS = (
    "These are CoNLL tags (B-, I- and O), which mark entities or other spans. A span counts "
    "only when it is found whole, so scoring each tag as a class overstates the result. "
    "The Entities page scores spans, as does its command."
)
_TAG = re.compile(r"O|[BIESLU][-_]\w\S*")
# What a column holds is judged by this many of its first cells.
_SAMPLE, _SAMPLE_CHARACTERS = 5_000, 500_000
_FLAGS = {"0", "1", "0.0", "1.0", "true", "false"}


class TagsError(InputError):
    """Tags where classes were expected. A page can offer to take them where they belong."""


def _refuse(reason: str | None, error: type[InputError] = InputError) -> None:
    if reason:
        raise error(
            f"{reason} If these really are classes, turn on “{AS_CLASSES}” under “Change how it "
            "is read” (--as-classes)."
        )


def _holds_tags(column: list[str]) -> bool:
    tags = set()
    for cell in set(column[:_SAMPLE]):
        words = set(re.findall(r"[^][\s,'\"]+", cell[:_SAMPLE_CHARACTERS]))
        if not all(map(_TAG.fullmatch, words - {"B", "I"})):
            return False
        tags |= words
    if tags == {"B", "I", "O"}:
        return True
    # IOB1 and IOE may never use B-, and a short file in BIOES or BILOU need not.
    has_prefixes = {"B", "I"} <= {tag[0] for tag in tags} or ("O" in tags and len(tags) > 1)
    return has_prefixes and all(map(_TAG.fullmatch, tags))


def _entity_tags(columns: Collection[list[str]]) -> str | None:
    if not any(map(_holds_tags, columns)):
        return None
    return _TAGS


def check_unreadable(text: str) -> None:
    """For a text that is no table. CoNLL columns seldom are: a token may be a quotation mark."""
    start = text[:100_000]
    in_columns = is_conll(start) and re.search(r"\s(O|[BI]-\S{1,40})[ \t][BI]-\w", start)
    in_lists = start.startswith("[['") and "\n[['" in text and re.search(r"'[BI]-\w", start)
    if in_columns or in_lists:
        raise TagsError(_TAGS)


def _columns_for_classes(sheet: Sheet, assigned: Assigned) -> str | None:
    """Columns of 0 and 1 that no name gives a role."""
    if len(assigned.columns) == 2 and not assigned.guessed:
        return None
    flags = {
        name: [cell.strip().lower() in {"1", "1.0", "true"} for cell in column[:_SAMPLE]]
        for name, column in sheet.columns.items()
        if all(cell.strip().lower() in _FLAGS for cell in column[:_SAMPLE])
    }
    ones = {sum(row) for row in zip(*flags.values(), strict=True)}
    names = joined([quoted(name) for name in flags])
    is_one_side = ones == {1} and len(flags) > 1 and len(sheet.numbers) > 1
    is_both_sides = ones == {2} and len(flags) > 3
    names_both_sides = {"gold", "model"} <= set(map(side_of, flags))
    if (is_one_side and not names_both_sides) or is_both_sides:
        return f"{names} look one-hot: a column for each class, with a 1 in one of them. {_ARGMAX}"
    if len(flags) > 3 and len(assigned.columns) < 2:
        return (
            f"{names} look like a column for each label (multi-label). Choose one label’s two "
            f"columns, or list each case’s labels in one cell. {_SETS}."
        )
    return None


def check_table(sheet: Sheet, assigned: Assigned) -> None:
    """What shows in the table as a whole, even where its columns have no roles."""
    used = assigned.columns.values() if len(assigned.columns) == 2 else sheet.columns
    _refuse(_entity_tags([sheet.columns[name] for name in used]), TagsError)
    _refuse(_columns_for_classes(sheet, assigned))


def _different(cells: Iterable[str]) -> list[str]:
    """In their order, and fewer of them if they are long."""
    labels = list(dict.fromkeys(cells))
    return labels[: bisect(list(accumulate(map(len, labels))), _SAMPLE_CHARACTERS) + 1]


def _lists(labels: Sequence[str]) -> str | None:
    bracketed = [label for label in labels if re.fullmatch(r"(?s)(\w*\()?[\[({].*[])}]", label)]
    number = cache(parse_number)
    vectors = [[number(x) for x in re.findall(r"[^][(){}\s,]+", x)] for x in bracketed]
    if vectors and all(len(v) > 1 and None not in v for v in vectors):
        totals = [sum(filter(None, vector)) for vector in vectors]
        if all(0.98 < total < 1.02 for total in totals) and len(set(map(len, vectors))) == 1:
            return f"A cell such as {quoted(bracketed[0])} is a one-hot row, or shares. {_ARGMAX}"
        return f"A cell such as {quoted(bracketed[0])} marks several labels (multi-label). {_SETS}."
    for label in bracketed:
        if re.search(r""",|['"]\s+['"]|\d\s+\d""", label) or not label[1:-1].strip():
            return f"A cell such as {quoted(label)} is a list of labels (multi-label). {_SETS}."
    return None


def _joined_labels(labels: Sequence[str]) -> str | None:
    """A name may hold a comma or a space, so the parts must be labels in their own right."""
    known = set(labels)
    for separator in "|;,+ ":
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
            return f"A cell such as {quoted(found[0])} holds several labels (multi-label). {_SETS}."
    return None


def _numbers(column: list[str]) -> list[float] | None:
    values = {cell: parse_number(cell) for cell in set(column[:_SAMPLE])}
    if any(value is None or abs(value) > 1e100 for value in values.values()):
        return None
    return [float(values[cell] or 0) for cell in column[:_SAMPLE]]


def _measurements(actual: list[str], predicted: list[str]) -> str | None:
    """Numbers that are seldom predicted exactly, and have too many values to be grades."""
    truth, guess = _numbers(actual), _numbers(predicted)
    if truth is None or guess is None:
        return None
    hits = sum(a == b for a, b in zip(truth, guess, strict=True)) / len(truth)
    strays = {value for value in set(guess) - set(truth) if not value.is_integer()}
    if len(set(truth)) <= 2 and len(strays) > 1:
        return f"The predictions, such as {min(strays):g}, are scores and not labels. {_SCORES}"
    values = set(truth + guess)
    if all(value.is_integer() for value in values):
        varies = len(set(truth)) > 1 and len(set(guess)) > 1
        is_continuous = len(values) > 12 and varies and correlation(truth, guess) > 0.6
    else:
        is_continuous = len(values) > 20 or len(strays) > max(1, len(set(guess)) / 2 - 1)
    if not is_continuous or hits >= 0.4:
        return None
    return (
        "These look like continuous measurements, as in regression, where a near miss is better "
        "than a far one. As classes, every miss would count alike. Use an error such as MAE or "
        "RMSE, or sort the values into bins first."
    )


def _row_numbers(actual: list[str], predicted: list[str]) -> str | None:
    for ours, other in (actual, predicted), (predicted, actual):
        if len(set(ours)) == len(ours) >= 6 and len(set(other)) <= len(ours) / 2:
            return (
                f"One column never repeats a value ({quoted(ours[0])}, {quoted(ours[1])}, …), so "
                "it looks like an index, a text or a score. Give an actual and a predicted label."
            )
    return None


def check_classes(actual: list[str], predicted: list[str], is_guessed: bool) -> None:
    """`is_guessed` says that no names gave these two columns their roles."""
    labels = _different(map(str.strip, actual[:_SAMPLE] + predicted[:_SAMPLE]))
    _refuse(_lists(labels) or _joined_labels(labels))
    _refuse(_row_numbers(actual, predicted) if is_guessed else None)
    _refuse(_measurements(actual, predicted))
    if len(actual) > 1 and set(actual).isdisjoint(predicted):
        _refuse(
            f"No predicted label, such as {quoted(predicted[-1])}, occurs among the actual ones, "
            f"such as {quoted(actual[-1])}. Spell them alike. {_SCORES} A confusion matrix must "
            "be given as one."
        )


def _is_ordered_by(scores: list[float], predicted: list[str]) -> bool:
    """Whether cuts in these scores could have made these predictions."""
    low: dict[str, float] = {}
    high: dict[str, float] = {}
    for score, label in zip(scores, predicted, strict=True):
        low[label] = min(score, low.get(label, math.inf))
        high[label] = max(score, high.get(label, -math.inf))
    ranges = sorted(zip(low.values(), high.values(), strict=True))
    return all(below[1] <= above[0] for below, above in pairwise(ranges))


def check_actual(actual: list[str]) -> None:
    """The labels beside a column of scores."""
    labels = _different(actual[:_SAMPLE])
    if reason := _lists(labels):
        raise InputError(reason)
    numbers = _numbers(labels) or []
    has_many_values = len(labels) > 20 or len(labels) == len(actual) > 2
    if has_many_values and not all(number.is_integer() for number in numbers):
        raise InputError(
            f"The actual labels, such as {quoted(labels[0])}, look like continuous measurements, "
            "as in regression. A threshold needs classes, such as 0 and 1."
        )


def check_scores(sheet: Sheet, assigned: Assigned, scores: list[float], notes: list[str]) -> None:
    """A score must rise with the chance of one class, whichever class was predicted."""
    name, lowest = assigned.columns["score"], min(scores)
    whole = 100 if max(scores) > 1 else 1
    if lowest <= 0 or max(scores) > whole:
        return
    says_confidence = plain(name).startswith("conf")
    predictions = {
        other: column
        for other, column in sheet.columns.items()
        if other not in assigned.columns.values()
        and (side_of(other) == "model" or plain(other) in {"label", "class"})
    }
    for other, predicted in predictions.items():
        classes = len(set(predicted))
        # The likeliest of k classes has at least 1/k.
        could_be = 1 < classes <= 20 and lowest >= whole / classes
        if could_be and (says_confidence or not _is_ordered_by(scores, predicted)):
            raise InputError(
                f"{quoted(name)} looks like the confidence of the predicted class: it is never "
                f"below {whole / classes:.3g}, whichever class {quoted(other)} names. A threshold "
                "needs the score of the positive class. With two classes, put "
                f"{whole} − {name[:40]} in the rows where the other class was predicted."
            )
    if (says_confidence or predictions) and lowest >= whole / 2:
        notes.append(
            f"{quoted(name)} is never below {whole / 2:g}. If it is the confidence of whichever "
            "class was predicted, and not the score of the positive class, these results are wrong."
        )
