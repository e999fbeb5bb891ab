"""ROUGE for a newcomer: what the texts share, and that divided both ways."""

from ...text.texts import typed_texts
from ...working.explanation import Explanation, Outline
from ...working.outline import Tile
from .formula import RougeWorking

_MEANINGS = {
    "precision": "Candidate matched",
    "recall": "Reference covered",
    "F1": "Both in one",
}


def outline(e: Explanation[RougeWorking]) -> Outline:
    tiles = [Tile(e[name.lower()], means, f"{e.title} {name}") for name, means in _MEANINGS.items()]
    picture = [stage.evidence[0] for stage in e.stages if stage.key == "overlap"]
    stages = [stage for stage in e.stages if stage.key != "tokens"]
    return Outline(
        tiles, stages, picture, [typed_texts([e.detail.candidate, *e.detail.references])]
    )
