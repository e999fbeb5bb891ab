"""The circular rule for a newcomer: a row for each round, with the right answer moving along."""

from ...working.evidence import Picture
from ...working.explanation import Explanation, Outline
from ...working.outline import Tile
from ..choices.question import LETTERS, shown
from ..verdict_tile import VerdictTile
from .rounds import Round
from .story import ROLES, rounds_table


def outline(e: Explanation[list[Round]]) -> Outline:
    rounds = [one._replace(options=[shown(x, 60) for x in one.options]) for one in e.detail]
    data = rounds, LETTERS[: len(rounds)], ROLES
    every = "right" if e["circular"].value else "wrong"
    tiles = [
        VerdictTile(e["circular"], "Right in every round?", detail=every),
        VerdictTile(e["first_round"], "Asked only once", detail=rounds[0].outcome),
        Tile(e["rounds_right"], "If each round counted"),
    ]
    return Outline(tiles, e.stages, [Picture("choices.rounds", data, rounds_table(e.detail))])
