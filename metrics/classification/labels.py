"""Class labels from Python: their names, their order, and which one is positive."""

import re
from collections.abc import Iterable, Sequence
from itertools import permutations

from .. import checks, limits
from ..checks import InputError, quoted
from ..working.values import Number, joined

_YES = ("1", "true", "yes", "+1", "positive", "pos")
_NO = ("0", "-1", "false", "no", "negative", "neg")


def label_name(label: object) -> str:
    """1 and 1.0 are one label, as they are in Python."""
    return str(int(label) if isinstance(label, float) and label.is_integer() else label)


def named(labels: Sequence[object], what: str) -> dict[object, str]:
    """The name of each different label."""
    try:
        different = set(labels)
    except TypeError:
        raise InputError(f"Each of the {what} must be a single label, not a list.") from None
    if any(map(checks.is_missing, different)):
        row = next(n for n, label in enumerate(labels, 1) if checks.is_missing(label))
        raise InputError(f"Row {row:,} of the {what} is NaN. Give it a label, or remove the row.")
    return {label: checks.text(label_name(label), "A label", limits.NAME) for label in different}


def in_order(names: Iterable[str]) -> list[str]:
    """Numbers by size, then words by their code points, as scikit-learn sorts them."""

    def place(name: str) -> tuple[bool, Number, str]:
        number = checks.parse_number(name)
        return number is None, number or 0, name

    return sorted(set(names), key=place)


def _negates(negative: str, positive: str) -> bool:
    """HER2− negates HER2+, and non-fraud negates fraud."""
    if "+" in positive and re.sub("[−–]", "-", negative) == positive.replace("+", "-"):
        return True
    return bool(re.fullmatch(rf"(not|non|no)[ _-]?{re.escape(positive)}", negative))


def choose_positive(names: Sequence[str], positive: object = None) -> tuple[str, list[str]]:
    """The positive class, and a note where that was a guess."""
    folded = {name.casefold(): name for name in names}
    shown = joined([quoted(name) for name in names])
    if positive is not None:
        wanted = label_name(positive)
        if wanted not in names and wanted.casefold() not in folded and len(names) > 1:
            raise InputError(
                f"The positive class {quoted(wanted)} is not among the labels {shown}."
            )
        return wanted if wanted in names else folded.get(wanted.casefold(), wanted), []
    if len(names) > 2:
        raise InputError(
            f"There are {len(names):,} different labels: {shown}. "
            "Choose the positive class; the rest count as negative."
        )
    if usual := [folded[name] for name in _YES if name in folded]:
        return usual[0], []
    if len(names) == 1 and names[0].casefold() in _NO:
        return "positive", []
    for one, other in permutations(names, 2):
        if _negates(other.casefold(), one.casefold()):
            return one, [
                f"{quoted(one)} is positive, since {quoted(other)} says that it is absent."
            ]
    last = in_order(names)[-1]
    return last, [f"No label is 1, true or yes, so {quoted(last)}, which sorts last, is positive."]
