"""Circular accuracy (Liu et al. 2023, MMBench): its score, explanation, mistakes and record.

A question counts as right only if the model is right under every rotation of its options.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from .. import checks, limits
from ..checks import InputError
from ..core.evidence import Cell, Picture, Table
from ..core.explanation import Arguments, Explanation, Outline, Stage, Story
from ..core.metric import PART, SCORE, Metric
from ..core.mistakes import COMMON, RARE, FormulaMistake, Mistakes
from ..core.outline import Tile
from ..core.routes import Link, parted
from ..core.source import Input, Source
from ..core.terms import Term, because, given, step
from ..core.values import plural
from .choices.formula import (
    LETTERS,
    Place,
    read_gold,
    read_options,
    read_place,
    shown,
    split_places,
)
from .choices.record import CHOICES, GOLD
from .verdict_tile import VerdictTile


class Round(NamedTuple):
    """One rotation of the options, with the right answer and the model's answer.

    `gold` and `picked` are indexes in this round's order. `picked` is None if there is no answer.
    """

    options: Sequence[str]
    gold: int
    picked: int | None

    @property
    def is_right(self) -> bool:
        return self.picked == self.gold

    @property
    def outcome(self) -> str:
        if self.picked is None:
            return "no answer"
        return "right" if self.is_right else "wrong"


CircularExplanation = Explanation[list[Round]]


def rotated(options: Sequence[str], gold: int, picks: Sequence[int | None]) -> list[Round]:
    """Return one round for each pick. In each new round, the first option moves to the end."""
    return [
        Round([*options[turns:], *options[:turns]], (gold - turns) % len(options), picked)
        for turns, picked in enumerate(picks)
    ]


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


def _summary(e: CircularExplanation) -> str:
    rounds = e.detail
    if e["circular"].value:
        return f"The model is right in all {len(rounds)} rounds, so the question scores 1."
    passed = sum(one.is_right for one in rounds)
    says = f"The model is right in {passed} of {len(rounds)} rounds, so the question scores 0."
    if rounds[0].is_right:
        says += " Plain accuracy, which uses only round 1, would give it 1."
    return says


def make_story(e: CircularExplanation) -> Story:
    rounds, count = e.detail, len(e.detail)
    stages = [
        Stage(
            "Ask once",
            "The model sees the options and answers with a letter. Plain accuracy stops here, so "
            "a random guess, or a bias towards one letter, can earn the point.",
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
            "This is circular accuracy, which the MMBench benchmark uses. A model that is right in "
            "only some of the rounds gets no credit.",
            [e["circular"]],
        ),
        Stage(
            "Compare with the random baseline",
            f"A random guess is right in one round with probability 1/{count}, and it has to be "
            f"right in all {count}. A model that always gives the same letter scores 0.",
            [e["chance"]],
        ),
    ]
    notes = []
    if any(one.picked is None for one in rounds):
        notes.append(
            "A round with no answer counts as wrong. MMBench can ask a judge model to read it."
        )
    return Story(_summary(e), stages, notes)


def outline(e: CircularExplanation) -> Outline:
    rounds = [one._replace(options=[shown(x, 60) for x in one.options]) for one in e.detail]
    data = rounds, LETTERS[: len(rounds)], ROLES
    every = "every round is right" if e["circular"].value else "not every round is right"
    tiles = [
        VerdictTile(e["circular"], detail=every),
        VerdictTile(e["first_round"], detail=f"round 1: {rounds[0].outcome}"),
        Tile(e["rounds_right"]),
    ]
    return Outline(tiles, e.stages, [Picture("choices.rounds", data, rounds_table(e.detail))])


_NO_ANSWER = None, "-", "?"


def _read_picks(picks: str | Iterable[Place | None], count: int) -> list[int | None]:
    typed = split_places(picks) if isinstance(picks, str) else picks
    listed = checks.listed(typed, "The list of the model’s answers", limits.CHOICES)
    if len(listed) != count:
        raise InputError(
            f"{count} options make {count} rounds, but the model has "
            f"{plural(len(listed), 'answer')}. Give a letter for each round, with spaces "
            "between them, and ? where it gave none."
        )
    return [
        None if pick in _NO_ANSWER else read_place(pick, f"The answer in round {number}", count)
        for number, pick in enumerate(listed, 1)
    ]


def circular_choice(
    choices: Sequence[str], picks: str | Iterable[Place | None], *, gold: Place
) -> Explanation[list[Round]]:
    """Return the circular accuracy of one question: 1 if every round is right, and otherwise 0.

    `picks` holds the letter or index that the model answered in each round, or None where it gave
    no answer. `choices` and `gold` are those of the first round.

    >>> e = circular_choice(["whale", "shark", "trout"], "A A A", gold=0)
    >>> e["first_round"].value, e["circular"].value
    (1, 0)
    """
    options = read_options(choices)
    right, *others = read_gold(gold, len(options))
    if others:
        raise InputError("The circular rule takes one right answer. Mark only one.")
    picked = _read_picks(picks, len(options))
    rounds = rotated(options, right, picked)
    passed = sum(one.is_right for one in rounds)
    count = given("N", len(rounds))
    every = "every round is right" if passed == len(rounds) else "not every round is right"
    first = f"round 1 is {'right' if rounds[0].is_right else 'not right'}"
    results = {
        "circular": step(
            "Circular accuracy", because(int(passed == len(rounds)), every), "Circular"
        ),
        "first_round": step("Plain accuracy", because(int(rounds[0].is_right), first), "Plain"),
        "rounds_right": step(
            "Proportion of rounds right", given("right", passed, "matched") / count, "Proportion"
        ),
        "chance": step("Random baseline", 1 / count**count, "Baseline"),
    }
    return Explanation(
        metric="circular_choice",
        title="One question under the circular rule",
        inputs={"choices": options, "picks": picked, "gold": right},
        settings={},
        results=results,
        headline=("circular", "first_round"),
        detail=rounds,
        make_story=make_story,
        make_outline=outline,
    )


def _with_gold_moving(by: int) -> Callable[[CircularExplanation, str], Term]:
    def work(e: CircularExplanation, _: str) -> Term:
        count = len(e.detail)
        golds = [(e.inputs["gold"] + by * turns) % count for turns in range(count)]
        letters = " ".join(LETTERS[gold] for gold in golds)
        return because(int(e.inputs["picks"] == golds), f"the letters have to be {letters}")

    return work


def _most(e: CircularExplanation, _: str) -> Term:
    passed, count = sum(one.is_right for one in e.detail), len(e.detail)
    return because(int(2 * passed > count), f"{passed} of {count} rounds are right")


MISTAKES: Mistakes[list[Round]] = [
    FormulaMistake(
        "each round counts as a question of its own",
        ["circular"],
        lambda e, _: e["rounds_right"].formula,
        rarity=COMMON,
    ),
    FormulaMistake("the options are rotated the other way", ["circular"], _with_gold_moving(1)),
    FormulaMistake(
        "the right letter is not rotated with the options", ["circular"], _with_gold_moving(0)
    ),
    FormulaMistake("being right in most rounds is enough", ["circular"], _most, rarity=RARE),
]


_PICKS = Input(
    "picks",
    "the letter that the model answered in a round, or ? for none; repeat it for each round",
    required=True,
    repeated=True,
    flags=["-p", "--pick", "--picks"],
)
_OPTIONS = ["shark", "whale", "trout"]


def _link_keys(e: Explanation[object]) -> Arguments:
    picks = ["?" if pick is None else LETTERS[pick] for pick in e.inputs["picks"]]
    options = {"question": "", "choices": parted(e.inputs["choices"])}
    return {"source": "circular", **e.inputs, **options, "picks": picks}


CIRCULAR_CHOICE = Metric(
    score=circular_choice,
    title="circular accuracy",
    summary="MMBench's circular rule for one question, with its options rotated",
    source=Source(
        [CHOICES, _PICKS, GOLD],
        example={"choices": _OPTIONS, "picks": [1, 1, 1], "gold": 1},
        perfect={"choices": _OPTIONS, "picks": [1, 0, 2], "gold": 1},
    ),
    results={"circular|first_round|rounds_right": SCORE, "chance": PART},
    mistakes=MISTAKES,
    link=Link("choices", _link_keys),
)
