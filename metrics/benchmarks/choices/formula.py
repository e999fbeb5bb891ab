"""Reading a question's options, and finding the model's pick as lm-evaluation-harness does."""

import math
import re
import string
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from operator import truediv
from typing import NamedTuple

from ... import checks, limits
from ...checks import InputError, quoted
from ...core.terms import Step, Symbol, Term, because, given, step, typed
from ...core.values import joined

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
    written = str(place).strip().upper()
    if len(written) == 1 and written in LETTERS:
        index = LETTERS.index(written)
    elif checks.parse_number(written) is None:
        raise InputError(f"{name} must be an option’s letter or index, not {quoted(place)}.")
    else:
        index = checks.whole(place, name)
    if index >= count:
        indexes = "" if written in LETTERS else f", which have the indexes 0 to {count - 1}"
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
    """Return a checked log-probability.

    It is a float, not a fraction, because the harness's floating-point rounding decides between two
    options that nearly tie.
    """
    name = f"The log-probability of option {letter}"
    if str(value).strip().lower().replace("−", "-") in {"-inf", "-infinity", "-∞"}:
        return -math.inf
    logprob = float(checks.number(value, name))
    if logprob > 0:
        raise InputError(
            f"{name} is {quoted(value)}, but it cannot be above 0. For a probability, enter its "
            "natural logarithm: a probability of 0.5 gives −0.69."
        )
    return logprob


def letters_of(indexes: Iterable[int], last: str = "or") -> str:
    return joined([LETTERS[index] for index in indexes], last)


def shown(option: str, longest: int = 300) -> str:
    """Return an option's text on one line, cut to `longest` characters."""
    text = option[:longest].replace("\n", LINE_BREAK)
    if len(option) > longest:
        return f"{text}…"
    return text if text.strip() else "(empty)"


def _bytes_in(option: str) -> int:
    return len(option.encode())


# The length by which each metric divides a log-probability; `acc` does not divide. The space
# between the question and the option does not count towards the option's length.
LENGTHS: dict[str, Callable[[str], int] | None] = {
    "acc": None,
    "acc_norm": len,
    "acc_bytes": _bytes_in,
}


def _compared(metric: str, options: Sequence[str], logprobs: Sequence[float]) -> Sequence[float]:
    """Return the options' scores under `metric`, as the floats that the harness compares."""
    length = LENGTHS[metric]
    if not length:
        return logprobs
    if all(options):
        return list(map(truediv, logprobs, map(length, options)))
    # The harness divides with numpy, for which an empty option comes to minus infinity.
    pairs = zip(options, logprobs, strict=True)
    return [logprob / length(option) if option else -math.inf for option, logprob in pairs]


def pick(metric: str, options: Sequence[str], logprobs: Sequence[float]) -> int:
    """Return the index of the option that scores highest under `metric`. The first wins a tie."""
    scores = _compared(metric, options, logprobs)
    return scores.index(max(scores))


UNITS = {"acc_norm": "character", "acc_bytes": "byte"}


class OptionScores(NamedTuple):
    """The options' scores under one metric, and the indexes of those that score highest."""

    scores: Sequence[Step]
    tied: list[int]

    @property
    def picked(self) -> int:
        return self.tied[0]


class Marked(NamedTuple):
    options: Sequence[str]
    gold: Sequence[int]
    races: dict[str, OptionScores]


def _logprob(letter: str, logprob: float, divisor: int) -> Term:
    """Return a log-probability as the decimal that was typed, so that −6/10 equals −0.6 exactly.

    It stays a float if it is long, or if the harness's division rounds to another number.
    """
    name = Symbol("log P", letter)
    if not math.isfinite(logprob):
        return given(name, logprob)
    exact, as_float = Fraction(repr(logprob)), typed(name, logprob)
    is_same = float(exact / divisor) == logprob / divisor
    return typed(name, exact) if is_same and as_float.written else as_float


def _score(metric: str, letter: str, option: str, logprob: float) -> Step:
    length = LENGTHS[metric]
    score = _logprob(letter, logprob, length(option) if length and option else 1)
    if length:
        score = score / given(Symbol(f"{UNITS[metric]}s", letter), length(option))
        if not option:
            score = because(-math.inf, "lm-evaluation-harness ranks an empty option last")
    return step(f"Score of {letter}", score, Symbol("score", letter))


def race(metric: str, options: Sequence[str], logprobs: Sequence[float]) -> OptionScores:
    each = zip(LETTERS, options, logprobs, strict=False)
    best = max(scores := _compared(metric, options, logprobs))
    tied = [index for index, score in enumerate(scores) if score == best]
    return OptionScores([_score(metric, *option) for option in each], tied)


def verdict(picked: int, gold: Sequence[int]) -> Term:
    says = f"{LETTERS[picked]} is predicted, and the right answer is {letters_of(gold)}"
    return because(int(picked in gold), says)
