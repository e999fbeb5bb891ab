"""chrF for a newcomer: one length of run inside the words, then the averages."""

from ...working.explanation import Explanation, Outline
from ...working.outline import Tile
from .counting import Compared

# Runs of three are the first that look like pieces of words.
USUAL_ORDER = "3"


def tiles(e: Explanation[object]) -> list[Tile]:
    return [
        Tile(e["chrf"], "By runs of characters"),
        Tile(e["precision"], "Candidate’s runs that match"),
        Tile(e["recall"], "Reference’s runs that match"),
    ]


def outline(e: Explanation[Compared], order: str = USUAL_ORDER) -> Outline:
    """`order` is the key of the one that is shown."""
    keys = [row.order.key for row in e.detail.tally.rows]
    shown = e.stage(order if order in keys else keys[0])
    return Outline(tiles(e), [shown, e.stage("means"), e.stage("chrf")], shown.evidence)
