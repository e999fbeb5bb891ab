"""What a rule does to one output, with everything that it met on the way."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ...working.terms import Term, because
from .rules import Rule

RIGHT, WRONG, NO_ANSWER = "right", "wrong", "no answer found"
ROLES = {RIGHT: "matched", WRONG: "clipped", NO_ANSWER: "tn"}


class Marking(NamedTuple):
    rule: Rule
    output: str
    target: str
    # The output as the pattern sees it, and the pattern's matches in that.
    searched: str
    matches: Sequence[re.Match[str]]
    answer: str | None

    @property
    def taken(self) -> re.Match[str] | None:
        if not self.matches:
            return None
        return self.matches[0 if self.rule.takes == "first" else -1]

    @property
    def outcome(self) -> str:
        return outcome(self.rule, self.answer, self.target)


def mark(rule: Rule, output: str, target: str) -> Marking:
    searched = rule.searched(output)
    matches = list(rule.pattern.finditer(searched)) if rule.pattern else []
    return Marking(rule, output, target, searched, matches, rule.answer_in(output))


def answer_of(match: re.Match[str]) -> str:
    return match[match.lastindex or 0]


def outcome(rule: Rule, answer: str | None, target: str) -> str:
    if answer is None:
        return NO_ANSWER
    return RIGHT if rule.is_right(answer, target) else WRONG


def verdict(rule: Rule, answer: str | None, target: str) -> Term:
    if answer is None:
        return because(0, "no answer was found, which scores the same as a wrong one")
    is_right = rule.is_right(answer, target)
    ours, theirs = spelled(rule.cleaned(answer)), spelled(rule.cleaned(target))
    return because(int(is_right), f"{ours} is {'' if is_right else 'not '}the same as {theirs}")


def visible(text: str, longest: int = 44) -> str:
    """Both ends of a text on one line. The spaces that decide a comparison can be seen in it."""
    if len(text) > longest:
        text = f"{text[: longest // 2]}…{text[-longest // 2 :]}"
    text = re.sub(r"^ +| +$|  +", lambda spaces: "␣" * len(spaces[0]), text)
    return text.replace("\n", "⏎").replace("\r", "␍").replace("\t", "⇥")


def spelled(text: str) -> str:
    return f"“{visible(text)}”" if text else "an empty text"
