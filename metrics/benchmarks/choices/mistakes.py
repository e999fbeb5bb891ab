"""The mistakes that people make with multiple-choice questions."""

import math
from collections.abc import Iterator

from ...core.explanation import Arguments, Explanation
from ...core.mistakes import COMMON, RARE, FormulaMistake, InputMistake, Mistakes
from ...core.terms import Term
from .formula import LENGTHS, Marked, letters_of, verdict

ChoiceExplanation = Explanation[Marked]


def _per_word(e: ChoiceExplanation, _: str) -> Term:
    pairs = zip(e.detail.options, e.inputs["logprobs"], strict=True)
    scores = [value / len(text.split()) if text.split() else -math.inf for text, value in pairs]
    return verdict(scores.index(max(scores)), e.detail.gold)


def _lowest(e: ChoiceExplanation, metric: str) -> Term:
    scores = list(map(float, e.detail.races[metric].scores))
    return verdict(scores.index(min(scores)), e.detail.gold)


def _spaced(e: ChoiceExplanation) -> Arguments:
    return {"choices": [f" {option}" for option in e.detail.options]}


def _off_by_one(e: ChoiceExplanation) -> Iterator[InputMistake[Marked]]:
    if 0 not in e.detail.gold:
        earlier = [index - 1 for index in e.detail.gold]
        yield InputMistake(
            "the right answer’s index is counted from 1, not from 0",
            lambda _: {"gold": earlier},
            effect=f"it takes {letters_of(earlier)} for the right answer",
            rarity=RARE,
        )


MISTAKES: Mistakes[Marked] = [
    InputMistake(
        "the space before each option is counted in its length",
        _spaced,
        effect="the harness logs that space with the option, but divides by the length without it",
        rarity=COMMON,
    ),
    FormulaMistake("the length is counted in words, not characters", ["acc_norm"], _per_word),
    FormulaMistake(
        "the last of the tied options wins, not the first",
        [*LENGTHS],
        lambda e, metric: verdict(e.detail.races[metric].tied[-1], e.detail.gold),
    ),
    FormulaMistake("the lowest value wins, as if it were a loss", [*LENGTHS], _lowest, rarity=RARE),
    _off_by_one,
]
