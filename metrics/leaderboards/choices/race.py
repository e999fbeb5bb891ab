"""The options of one question, ranked as one kind of accuracy ranks them."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ...working.terms import Step, Symbol, Term, because, given, step, typed
from .picking import LENGTHS, pick
from .question import LETTERS, letters_of

UNITS = {"acc_norm": "character", "acc_bytes": "byte"}


class Race(NamedTuple):
    """`scores` holds what each option is ranked by."""

    scores: Sequence[Step]
    picked: int

    @property
    def tied(self) -> list[int]:
        best = self.scores[self.picked].value
        return [index for index, score in enumerate(self.scores) if score.value == best]


class Marked(NamedTuple):
    options: Sequence[str]
    gold: Sequence[int]
    races: dict[str, Race]


def _score(metric: str, letter: str, option: str, logprob: float) -> Step:
    name = Symbol("log P", letter)
    score: Term = typed(name, logprob) if math.isfinite(logprob) else given(name, logprob)
    if length := LENGTHS[metric]:
        score = score / given(Symbol(f"{UNITS[metric]}s", letter), length(option))
        if not option:
            score = because(-math.inf, "the harness ranks an option of no length last")
    return step(f"Score of {letter}", score, Symbol("score", letter))


def race(metric: str, options: Sequence[str], logprobs: Sequence[float]) -> Race:
    each = zip(LETTERS, options, logprobs, strict=False)
    return Race([_score(metric, *option) for option in each], pick(metric, options, logprobs))


def verdict(picked: int, gold: Sequence[int]) -> Term:
    says = f"{LETTERS[picked]} is picked, and the right answer is {letters_of(gold)}"
    return because(int(picked in gold), says)
