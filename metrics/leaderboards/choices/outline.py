"""One question for a newcomer: a bar for each option, before and after dividing by length."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ...working.evidence import Picture, Table
from ...working.explanation import Explanation, Outline
from ...working.outline import Tile
from ...working.values import decimal
from ..verdict_tile import VerdictTile
from .question import LETTERS, shown
from .race import Marked, Race
from .story import WAYS

MOST_BARS = 5
_PLACES = {"acc": 2, "acc_norm": 4}


class Bar(NamedTuple):
    figure: str
    length: float
    is_picked: bool


class Option(NamedTuple):
    letter: str
    text: str
    characters: int
    is_right: bool
    bars: Sequence[Bar]


def _bar(race: Race, index: int, places: int) -> Bar:
    lowest = min(filter(math.isfinite, map(float, race.scores)), default=0)
    score = float(race.scores[index])
    length = min(score / (lowest or -1), 1)
    return Bar(decimal(score, places), round(abs(length), 4), index == race.picked)


def _worth_drawing(marked: Marked) -> list[int]:
    """Of many options: those that are picked, the right ones, and then the likeliest."""
    scores = marked.races["acc"].scores
    likeliest = sorted(range(len(scores)), key=lambda index: -float(scores[index]))
    picked = [race.picked for race in marked.races.values()]
    return sorted(list(dict.fromkeys([*picked, *marked.gold, *likeliest]))[:MOST_BARS])


def _bars(marked: Marked) -> Picture:
    options = [
        Option(
            LETTERS[index],
            shown(marked.options[index]),
            len(marked.options[index]),
            index in marked.gold,
            [_bar(marked.races[metric], index, places) for metric, places in _PLACES.items()],
        )
        for index in _worth_drawing(marked)
    ]
    rows = [[f"{x.letter}. {x.text}", *(bar.figure for bar in x.bars)] for x in options]
    table = Table(["Option", *(WAYS[metric] for metric in _PLACES)], rows)
    return Picture("choices.bars", (options, len(marked.options)), table)


def outline(e: Explanation[Marked]) -> Outline:
    races = e.detail.races
    means = {"acc": "By log-probability", "acc_norm": "Per character"}
    # Bytes are news only where they change the pick.
    if races["acc_bytes"].picked != races["acc_norm"].picked:
        means["acc_bytes"] = "Per byte"

    def tile(metric: str) -> Tile:
        outcome = "right" if e[metric].value else "wrong"
        detail = f"picks {LETTERS[races[metric].picked]}: {outcome}"
        return VerdictTile(e[metric], means[metric], detail=detail)

    tiles = [*map(tile, means), Tile(e["chance"], "A blind guess gets")]
    return Outline(tiles, [e.stage(key) for key in (*means, "chance")], [_bars(e.detail)])
