"""The mistakes that people make with written answers."""

from collections.abc import Iterator
from typing import Any

from ...core.explanation import Explanation
from ...core.mistakes import COMMON, RARE, FormulaMistake, Mistakes
from ...core.terms import Term, because
from .explain import as_number
from .procedures import Reading
from .rules import Marking, answer_of, spelled, verdict

Answer = Explanation[Marking]


def _as_numbers(e: Answer, _: str) -> Term | None:
    rule, answer = e.detail.rule, e.detail.answer
    sides = rule.cleaned(answer or ""), rule.cleaned(e.detail.target)
    ours, theirs = map(as_number, sides)
    if ours is None or theirs is None:
        return None
    are = "the same number" if ours == theirs else "different numbers"
    return because(int(ours == theirs), f"{' and '.join(map(spelled, sides))} are {are}")


def _uncleaned(e: Answer, _: str) -> Term | None:
    if (answer := e.detail.answer) is None:
        return None
    return because(int(answer == e.detail.target), f"{spelled(answer)} is compared unchanged")


def _anywhere(e: Answer, _: str) -> Term:
    target = e.detail.rule.cleaned(e.detail.target)
    holds = target.lower() in e.detail.output.lower()
    return because(int(holds), f"the output {'contains' if holds else 'lacks'} {spelled(target)}")


def _other_end(e: Answer) -> Iterator[FormulaMistake[Marking]]:
    rule, matches = e.detail.rule, e.detail.matches
    if len(matches) > 1:
        end, place = ("last", -1) if rule.takes == "first" else ("first", 0)
        answer = answer_of(matches[place])
        yield FormulaMistake(
            f"the {end} possible answer is taken, not the {rule.takes}",
            ["correct"],
            lambda e, _: verdict(rule, answer, e.detail.target),
            effect=f"it takes {spelled(answer)}",
        )


_OF_ANY_PATTERN: list[FormulaMistake[Marking]] = [
    FormulaMistake(
        "the answer and the target are compared as numbers, not as text",
        ["correct"],
        _as_numbers,
        rarity=COMMON,
    ),
    FormulaMistake("nothing is normalized before the comparison", ["correct"], _uncleaned),
    FormulaMistake(
        "the output is marked right if it contains the target anywhere",
        ["correct"],
        _anywhere,
        rarity=RARE,
    ),
]


def _for_its_rule(e: Explanation[Any]) -> Iterator[FormulaMistake[Any]]:
    if isinstance(e.detail, Marking):
        first, *others = _OF_ANY_PATTERN
        yield from (first, *_other_end(e), *others)
    elif e.detail.judged:
        yield FormulaMistake(
            "no judge is asked",
            ["correct"],
            lambda e, _: because(0, "the output alone earns nothing"),
            rarity=COMMON,
        )


MISTAKES: Mistakes[Marking | Reading] = [_for_its_rule]
