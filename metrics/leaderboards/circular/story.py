"""How the circular rule marks one question, step by step."""

from collections.abc import Sequence

from ...working.evidence import Cell, Table
from ...working.explanation import Explanation, Stage, Story
from ...working.values import percent
from ..choices.question import LETTERS, shown
from .rounds import Round

ROLES = {"right": "matched", "wrong": "clipped", "no answer": "tn"}


def rounds_table(rounds: Sequence[Round]) -> Table:
    def answer(one: Round) -> str:
        if one.picked is None:
            return "none"
        return f"{LETTERS[one.picked]}. {shown(one.options[one.picked], 40)}"

    rows = [
        (str(number), LETTERS[one.gold], answer(one), Cell(one.outcome, ROLES[one.outcome]))
        for number, one in enumerate(rounds, 1)
    ]
    return Table(("Round", "Right letter", "The model’s answer", "Verdict"), rows, kind="words")


def _summary(e: Explanation[list[Round]]) -> str:
    rounds = e.detail
    if e["circular"].value:
        return f"The model follows the right answer through all {len(rounds)} rounds, and scores 1."
    passed = sum(one.is_right for one in rounds)
    says = f"The model is right in {passed} of {len(rounds)} rounds, so the question scores 0."
    if rounds[0].is_right:
        says += " Asked only once, it would have scored 1."
    return says


def tell(e: Explanation[list[Round]]) -> Story:
    rounds, count = e.detail, len(e.detail)
    stages = [
        Stage(
            "Ask once",
            "The model sees the options and answers with a letter. Plain accuracy stops here, so "
            "luck, or a liking for one letter, can earn the point.",
            [e["first_round"]],
        ),
        Stage(
            "Rotate the options, and ask again",
            "In each new round the first option moves to the end. After N rounds, one for each "
            "option, the right answer has stood under every letter.",
            [e["rounds_right"]],
            [rounds_table(rounds)],
        ),
        Stage(
            "Give the point only if every round is right",
            "This is MMBench’s circular rule. There is no credit for some of the rounds.",
            [e["circular"]],
        ),
        Stage(
            "Compare with guessing",
            f"A blind guess passes one round {percent(1 / count)} of the time, and now has to "
            f"pass all {count}. A model that always gives the same letter never does.",
            [e["chance"]],
        ),
    ]
    notes = []
    if any(one.picked is None for one in rounds):
        notes.append(
            "A round with no answer is not right. MMBench can first ask a judge model to read it."
        )
    return Story(_summary(e), stages, notes)
