"""Entity F1 for a newcomer: the marked sentence, and token accuracy beside the span scores."""

from dataclasses import replace

from ...working.explanation import Explanation, Outline
from ...working.outline import Tile
from .picture import picture
from .spans import Tagging


def outline(e: Explanation[Tagging], first: int = 0, editable: bool = False) -> Outline:
    """`first` is the index of the sentence at which the picture starts."""
    tiles = [
        Tile(e["precision"], "Predictions right"),
        Tile(e["recall"], "Entities found"),
        Tile(e["f1"], "Both in one", detail="strict" if e.settings["strict"] else "lenient"),
        Tile(e["token_accuracy"], "Tags right"),
    ]
    drawn = [picture(e, first, editable)]
    stages = [replace(x, evidence=drawn) if x.key == "spans" else x for x in e.stages]
    return Outline(tiles, stages, drawn)
