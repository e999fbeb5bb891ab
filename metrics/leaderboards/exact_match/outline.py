"""A short answer for a newcomer: its words against the gold ones, and the two marks it gets."""

from ...working.explanation import Explanation, Outline
from ...working.outline import Tile


def outline(e: Explanation[object]) -> Outline:
    tiles = [
        Tile(e["exact_match"], "All or nothing"),
        Tile(e["f1"], "Part marks for shared words"),
    ]
    return Outline(tiles, e.stages, e.stages[0].evidence)
