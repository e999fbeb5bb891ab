"""The parts of a multiple-choice question, checked: its options, and which of them are right."""

import math
import re
import string
from collections.abc import Iterable, Sequence

from ... import checks, limits
from ...checks import InputError, quoted
from ...working.values import joined

# An option is named by its index from 0, or by its letter.
Place = int | str
LETTERS = string.ascii_uppercase
LINE_BREAK = "⏎"


def read_options(choices: Sequence[str]) -> list[str]:
    listed = checks.listed(choices, "The list of options", limits.CHOICES)
    if len(listed) < 2:
        raise InputError("A question needs at least two options.")
    return [checks.text(text, f"Option {LETTERS[i]}") for i, text in enumerate(listed)]


def read_place(place: object, name: str, count: int) -> int:
    typed = str(place).strip().upper()
    if len(typed) == 1 and typed in LETTERS:
        index = LETTERS.index(typed)
    elif checks.parse_number(typed) is None:
        raise InputError(f"{name} must be an option’s letter or index, not {quoted(place)}.")
    else:
        index = checks.whole(place, name)
    if index >= count:
        indexes = "" if typed in LETTERS else f", which have the indexes 0 to {count - 1}"
        options = f"A to {LETTERS[count - 1]}{indexes}"
        raise InputError(f"{name} is {quoted(place)}, but the options are {options}.")
    return index


def split_places(typed: str) -> list[str]:
    return re.findall(r"[^\s,;]+", typed)


def read_gold(gold: Place | Iterable[Place], count: int) -> list[int]:
    places = split_places(gold) if isinstance(gold, str) else gold
    listed = checks.listed(
        places if isinstance(places, Iterable) else [places], "gold", limits.CHOICES
    )
    if not listed:
        raise InputError("No option is marked as the right answer. Mark at least one.")
    return sorted({read_place(place, "The right answer", count) for place in listed})


def read_logprob(value: object, letter: str) -> float:
    """A float, not a fraction, because the harness's floats decide a close race."""
    name = f"The log-probability of option {letter}"
    if str(value).strip().lower().replace("−", "-") in {"-inf", "-infinity", "-∞"}:
        return -math.inf
    logprob = float(checks.number(value, name))
    if logprob > 0:
        raise InputError(
            f"{name} is {quoted(value)}, but it cannot be above 0. For a probability, enter its "
            "natural logarithm: a chance of 0.5 is −0.69."
        )
    return logprob


def letters_of(indexes: Iterable[int], last: str = "or") -> str:
    return joined([LETTERS[index] for index in indexes], last)


def shown(option: str, longest: int = 300) -> str:
    """An option on one line."""
    text = option[:longest].replace("\n", LINE_BREAK)
    if len(option) > longest:
        return f"{text}…"
    return text if text.strip() else "(empty)"
