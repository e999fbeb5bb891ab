"""Notes on a verdict that is not what it seems."""

from collections.abc import Iterator
from decimal import Decimal, InvalidOperation

from .marking import RIGHT, WRONG, Marking, answer_of, spelled
from .rules import RULES


def as_number(text: str) -> Decimal | None:
    try:
        number = Decimal(text.replace(",", "").replace("$", "").strip().removesuffix("."))
    except InvalidOperation:
        return None
    return number if number.is_finite() else None


def _empty(marking: Marking) -> Iterator[str]:
    sides = {"answer": marking.answer, "target": marking.target}
    for side, text in sides.items():
        if text == "":
            yield f"Warning: the {side} is empty."
        elif text and not marking.rule.cleaned(text):
            yield f"Warning: the {side}, {spelled(text)}, is empty after normalising."
    if marking.outcome == RIGHT and not marking.rule.cleaned(marking.target):
        yield "Two empty texts count as the same, so this point says nothing about the model."


def _why_wrong(marking: Marking, answer: str) -> Iterator[str]:
    rule, taken = marking.rule, marking.taken
    ours, theirs = rule.cleaned(answer), rule.cleaned(marking.target)
    if ours.strip() == theirs.strip():
        yield "They differ only in a space or line break at one end, which this rule keeps."
    elif as_number(ours) is not None and as_number(ours) == as_number(theirs):
        yield "They are the same number, but the rule compares them as text."
    elif ours.lower() == theirs.lower():
        yield "The search ignores capitals, but the comparison does not."
    elif theirs in map(rule.cleaned, {answer_of(match) for match in marking.matches}):
        yield f"Another match is the target, but the rule takes only the {rule.takes}."
    if taken and rule is RULES["gsm8k-cot"] and taken[0][-1].isdecimal():
        yield (
            "The pattern needs one more character after the number, such as a full stop. "
            "There is none on this line, so it uses up the last digit."
        )


def traps(marking: Marking) -> Iterator[str]:
    yield from _empty(marking)
    answer, taken = marking.answer, marking.taken
    if answer is None:
        return
    if marking.outcome == WRONG:
        yield from _why_wrong(marking, answer)
    numbers = as_number(answer), as_number(marking.target)
    if marking.outcome == RIGHT and None not in numbers and numbers[0] != numbers[1]:
        yield "Warning: these are different numbers. The clean-up removes what tells them apart."
    if taken and taken[0][-1].isalpha() and marking.searched[taken.end() :][:1].isalpha():
        yield f"The {spelled(answer)} is only the first letter of a word. The rule takes it anyway."
