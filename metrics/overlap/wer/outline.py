"""An error rate for a newcomer: the marked words, and their count over the reference's."""

from ...working.explanation import Explanation, Outline, Stage
from ...working.outline import Tile
from ...working.values import plural
from ..pooling import Pooled
from .story import Aligned


def _tiles(e: Explanation[object]) -> list[Tile]:
    tiles = {
        "wer": ("Errors for each word said", "lower is better"),
        "mean_wer": ("If each line counted alike", ""),
        "cer": ("Errors for each character", ""),
    }
    return [Tile(e[key], tiles[key][0], detail=tiles[key][1]) for key in e.headline]


def _rate(e: Explanation[object]) -> Stage:
    says = (
        "Divide the errors by N, the number of words that were really said. Inserted words are "
        "not among those, so the word error rate (WER) can pass 100%."
    )
    return Stage("Divide by the length of the reference", says, [e["wer"]], key="wer")


def outline(e: Explanation[Aligned]) -> Outline:
    errors = e.detail.errors
    says = (
        "Line the texts up with the fewest changes. Here that takes "
        f"{plural(errors.substitutions, 'word')} swapped for another (substituted, S), "
        f"{errors.deletions:,} left out (deleted, D) and {errors.insertions:,} added (inserted, I)."
    )
    count = Stage("Count the changes", says, evidence=e.stage("marks").evidence, key="marks")
    return Outline(_tiles(e), [e.stage("tokens"), count, _rate(e), e.stage("cer")], count.evidence)


def outline_corpus(e: Explanation[Pooled]) -> Outline:
    stages = [e.stage("pool"), _rate(e), e.stage("mean_wer")]
    return Outline(_tiles(e), stages, e.stage("marks").evidence)
