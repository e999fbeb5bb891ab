"""The plain reading of one written answer, for a target that is a number, a letter or text."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from ...checks import parse_number
from ...leaderboards.extraction.marking import answer_of
from ...leaderboards.extraction.rules import RULES
from ...reading.runs.rows import Credit, Written
from .rules import MARKERS

_NUMBER, _LETTER = re.compile(r"[-−]?\$?[\d,]*\.?\d+\.?"), re.compile(r"\(?[A-Z]\)?")
# A number that is the output's first line or sentence, or that follows “answer is”.
_ANNOUNCED = re.compile(r"^[\s*]*+(\S+?)(?:\. |\r?\n)|(?i:answer(?: is|:))[\s*:]*+(\S+)")
_THOUSANDS_POINTS = re.compile(r"-?[1-9]\d{0,2}(\.\d{3})+")
_LAST_CLAUSE = 200
_SCALED = re.compile(r"(?i)\d (?:thousand|million|billion)\b\D*$")
_LATEX_FRACTION = re.compile(r"\\frac\{(-?\d+)\}\{(\d+)\}")
_COUNTING = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty"
)
_WORDS = {word: n for n, word in enumerate(_COUNTING.split())}
_WORDS |= {"no": 0, "false": 0, "yes": 1, "true": 1}


class Kind(NamedTuple):
    """The first of `plain` that finds an answer reads an item. `rules` are in order of preference.

    `is_unclear` says whether an output may mean something else than its plain reading.
    """

    name: str
    plain: Sequence[str]
    rules: Sequence[str]
    is_unclear: Callable[[Written, Credit], bool]


def _answers(rule: str, text: str) -> set[str]:
    pattern = RULES[rule].pattern
    assert pattern
    return {RULES[rule].cleaned(answer_of(match)) for match in pattern.finditer(text)}


def _has_unclear_number(work: Written, credit: Credit) -> bool:
    """Say whether “million” follows the last number, or a wrong output also states its target."""
    if _SCALED.search(work.output[-_LAST_CLAUSE:]):
        return True
    if credit:
        return False
    closing = re.split(r"[.!?]\s|\n|=", work.output.rstrip()[-_LAST_CLAUSE:])[-1]
    places = " ".join([closing, *map(answer_of, _ANNOUNCED.finditer(work.output))])
    return not _answers("number", places).isdisjoint(map(RULES["number"].cleaned, work.targets))


def _has_unclear_letter(work: Written, credit: Credit) -> bool:
    """Say whether an output has words but no letter that we can find, or gives several letters."""
    if credit is None:
        return any(map(str.isalnum, work.output))
    return len(_answers("letter", work.output)) > 1


def _has_unclear_text(work: Written, credit: Credit) -> bool:
    """Say whether a wrong output holds its target among other words."""
    if credit:
        return False
    output, *targets = (RULES["squad"].cleaned(text) for text in (work.output, *work.targets))
    return any(target and f" {target} " in f" {output} " for target in targets)


NUMBERS = Kind(
    "numbers",
    ("boxed", "gsm8k-strict", "number"),
    ("boxed", "gsm8k-flexible", "number", "gsm8k-strict", "gsm8k-cot"),
    _has_unclear_number,
)
LETTERS = Kind(
    "letters",
    ("boxed", "letter"),
    ("boxed", "simple-evals", "letter", "exact"),
    _has_unclear_letter,
)
TEXT = Kind("text", ("boxed", "exact"), ("boxed", "exact", "squad"), _has_unclear_text)


@lru_cache(maxsize=4096)
def _value(text: str) -> Fraction | int | None:
    """Return the number that 50%, \\frac{1}{2}, “eighteen” or “yes” stands for."""
    bare = _LATEX_FRACTION.sub(r"\1/\2", text).replace("\\%", "%").strip(" .!$*").lower()
    # A comma may mark thousands or decimals, so a number that has one has no sure value.
    return None if "," in bare else _WORDS.get(bare, parse_number(bare))


def _has_its_targets_value(work: Written, rule: str) -> bool:
    answer = RULES[rule].answer_in(work.output) if rule == "boxed" else None
    end = work.output[-_LAST_CLAUSE:].rsplit(maxsplit=1)
    if not answer and (not end or rule == "gsm8k-strict"):
        return False
    value = _value(RULES[rule].cleaned(answer) if answer else end[-1])
    targets = (RULES["boxed"].cleaned(target)[:_LAST_CLAUSE] for target in work.targets)
    return value is not None and value in map(_value, targets)


def is_right_in_another_form(kind: Kind, work: Written, rule: str) -> bool:
    """Say whether the answer that a rule rejects may be its target, written otherwise.

    A box may hold (B) or 18 dollars, and the point in 1.250 may mark the thousands.
    """
    if _has_its_targets_value(work, rule):
        return True
    has_points = kind is NUMBERS and any(
        map(_THOUSANDS_POINTS.search, (work.output, *work.targets))
    )
    if rule != "boxed" and not has_points:
        return False
    if (answer := RULES[rule].answer_in(work.output)) is None:
        return False
    answer, *targets = (
        text.replace(".", "") if _THOUSANDS_POINTS.fullmatch(text) else text
        for text in (RULES[rule].cleaned(answer) if rule == "boxed" else answer, *work.targets)
    )
    return bool(MARKERS[kind.plain[-1]](Written(answer, targets)))


def kind_of(work: Written) -> Kind:
    target = work.targets[0].rpartition("#### ")[2].strip()
    if len(target) < 40 and _NUMBER.fullmatch(target):
        return NUMBERS
    return LETTERS if _LETTER.fullmatch(target) else TEXT


def plain_rule(work: Written) -> str:
    """Return the rule that reads this output: the first that finds an answer, or else the last."""
    *marked, last = kind_of(work).plain
    return next((rule for rule in marked if MARKERS[rule](work) is not None), last)
