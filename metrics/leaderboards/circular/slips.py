"""Ways to get the rotation wrong, or to ask for less than every round."""

from collections.abc import Callable

from ...working.explanation import Explanation
from ...working.slips import COMMON, RARE, FormulaSlip, Slips
from ...working.terms import Term, because
from ..choices.question import LETTERS
from .rounds import Round

Question = Explanation[list[Round]]


def _with_gold_moving(by: int) -> Callable[[Question, str], Term]:
    def work(e: Question, _: str) -> Term:
        count = len(e.detail)
        golds = [(e.inputs["gold"] + by * turns) % count for turns in range(count)]
        letters = " ".join(LETTERS[gold] for gold in golds)
        return because(int(e.inputs["picks"] == golds), f"the letters have to be {letters}")

    return work


def _most(e: Question, _: str) -> Term:
    passed, count = sum(one.is_right for one in e.detail), len(e.detail)
    return because(int(2 * passed > count), f"{passed} of {count} rounds are right")


SLIPS: Slips[list[Round]] = [
    FormulaSlip(
        "each round counts as a question of its own",
        ["circular"],
        lambda e, _: e["rounds_right"].formula,
        rarity=COMMON,
    ),
    FormulaSlip("the options are rotated the other way", ["circular"], _with_gold_moving(1)),
    FormulaSlip(
        "the right letter is not rotated with the options", ["circular"], _with_gold_moving(0)
    ),
    FormulaSlip("being right in most rounds is enough", ["circular"], _most, rarity=RARE),
]
