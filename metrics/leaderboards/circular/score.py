"""Circular accuracy (Liu et al. 2023, MMBench): right only if right under every rotation."""

from collections.abc import Iterable, Sequence

from ... import checks, limits
from ...checks import InputError
from ...working.explanation import Explanation
from ...working.terms import because, given, step
from ...working.values import plural
from ..choices.question import Place, read_gold, read_options, read_place, split_places
from .outline import outline
from .rounds import Round, rotated
from .story import tell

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
    """`picks` holds the letter, or index, that the model answered in each round; None for none.

    `choices` and `gold` are those of the first round.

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
        "circular": step("Circular", because(int(passed == len(rounds)), every)),
        "first_round": step("Plain accuracy", because(int(rounds[0].is_right), first), "Plain"),
        "rounds_right": step("Rounds right", given("right", passed, "matched") / count, "Share"),
        "chance": step("Chance", 1 / count**count),
    }
    return Explanation(
        metric="circular_choice",
        title="One question under the circular rule",
        inputs={"choices": options, "picks": picked, "gold": right},
        settings={},
        results=results,
        headline=("circular", "first_round"),
        detail=rounds,
        tell=tell,
        sketch=outline,
    )
