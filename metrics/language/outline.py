"""Perplexity for a newcomer: the fair die that is as hard to guess as the text."""

from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from ..working.evidence import MOST_ROWS, Picture, Table
from ..working.explanation import Explanation, Outline, Stage
from ..working.outline import Dial, Stop, Tile
from ..working.terms import Step, typed
from ..working.values import as_typed, decimal, percent, plural
from .shading import legible, shaded
from .surprise import Surprises, with_probability

_MEANINGS = {
    "perplexity": "Sides of the fair die",
    "mean_perplexity": "If each text counted alike",
    "word_perplexity": "The same, for whole words",
    "bits_per_byte": "Fair between models",
}


class Die(NamedTuple):
    """All chances as one bar, cut into sides as likely as the word that came."""

    word: str
    now: Stop
    can_be_dragged: bool


def _stop(chance: Fraction | float, perplexity: Step) -> Stop:
    sides = decimal(perplexity.value, 2).removesuffix(".00")
    tile = Tile(perplexity, key="perplexity")
    texts = {"x": percent(chance), "sides": sides, "spoken": f"{percent(chance)}: {sides} sides"}
    return Stop(as_typed(chance), {"x": round(float(chance), 4)}, texts | tile.texts)


@cache
def _stops() -> list[Stop]:
    chances = [Fraction(n, 100) for n in range(1, 101)]
    each = [Surprises([[with_probability(b"", typed("p", p))]]) for p in chances]
    return [_stop(p, s.results["perplexity"]) for p, s in zip(chances, each, strict=True)]


def _die(s: Surprises, can_be_dragged: bool) -> tuple[Picture, Stop]:
    perplexity = s.results["perplexity"]
    is_one_word = len(s.scored) == 1
    now = _stop(s.worst.chance if is_one_word else 1 / float(perplexity), perplexity)
    word = legible(s.worst.piece).strip("·")[:40] if is_one_word else ""
    table = Table(("typical chance", "sides"), [(now.texts["x"], now.texts["sides"])])
    return Picture("pictures.die", Die(word, now, can_be_dragged), table), now


def _stages(e: Explanation[Surprises]) -> list[Stage]:
    s = e.detail
    if len(s.scored) == 1 and (p := s.worst.probability) and p.value:
        chance = (
            f"The model gave the word that came a chance of p = {percent(p.value)}. "
            "What it gave to other words does not matter."
        )
        die = (
            "On a fair die with 6 sides, each has a chance of 1/6. So 1 over the chance is the "
            "number of sides. A sure guess gives 1, and a rarer word gives more."
        )
        return [
            Stage("Look up the word that came", chance, evidence=[shaded(s)]),
            Stage("Turn the chance upside down", die, [s.workings[-1]]),
        ]
    rows = [
        (legible(token.piece), percent(token.chance), decimal(token.nats))
        for token in s.scored[:MOST_ROWS]
    ]
    caption = f"The first {MOST_ROWS} of {len(s.scored):,}." if len(s.scored) > MOST_ROWS else ""
    surprise = (
        "Each word or piece of a word (token) had a chance p. Its surprise is −ln p: 0 for a sure "
        "thing, and more the less likely it was. Add them up."
    )
    mean = (
        f"Divide by the {plural(len(s.scored), 'token')}, so that a long text is not punished for "
        "its length. This mean surprise is called cross-entropy."
    )
    undo = "exp undoes ln. What is left is 1 over the typical chance: the sides of the fair die."
    table = Table(("token", "chance", "surprise"), rows, caption)
    return [
        Stage("Turn each chance into surprise", surprise, [s.loss], [table], "tokens"),
        Stage("Take the mean", mean, [s.cross_entropy]),
        Stage("Turn it back into sides", undo, s.workings[:1]),
        *(stage for stage in e.stages if stage.key in ("mean_perplexity", "bits_per_byte")),
    ]


def outline(e: Explanation[Surprises]) -> Outline:
    tiles = [Tile(e[key], _MEANINGS[key]) for key in e.headline if key in _MEANINGS]
    die, _ = _die(e.detail, can_be_dragged=False)
    return Outline(tiles, _stages(e), [shaded(e.detail), die])


def outline_of_one_guess(e: Explanation[Surprises]) -> Outline:
    """Here the chance of the word that came can be dragged."""
    die, now = _die(e.detail, can_be_dragged=True)
    tile = Tile(e["perplexity"], _MEANINGS["perplexity"], key="perplexity")
    dial = Dial("chance", now, _stops())
    return replace(e.outline, tiles=[tile], picture=[die], given=[shaded(e.detail)], dial=dial)
