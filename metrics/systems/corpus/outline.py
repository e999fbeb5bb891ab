"""A test set for a newcomer: its pooled score among the scores of its segments."""

from dataclasses import replace

from ...overlap.distribution import distribution
from ...working.evidence import MOST_ROWS, Table, first_rows
from ...working.explanation import Explanation, Outline
from ...working.outline import Tile
from ...working.values import out_of_100
from .story import SegmentScores


def _segments(e: Explanation[SegmentScores]) -> Table:
    candidates, references = e.inputs["candidates"], e.inputs["references"]
    pairs = zip(candidates[:MOST_ROWS], references, strict=False)
    rows = [(ours[:300], " / ".join(theirs)[:300]) for ours, theirs in pairs]
    return Table(
        ("candidate", "references"), rows, first_rows(len(candidates), "segments"), "words"
    )


def outline(e: Explanation[SegmentScores], shown: str = "BLEU") -> Outline:
    """`shown` is the label of the metric whose scores are drawn."""
    key = shown.replace("BLEU", "bleu").replace("ROUGE-", "rouge")
    rouge = "rougeL" if key == "bleu" else key
    tiles = [
        Tile(e["bleu"], "All lines scored as one"),
        Tile(e["sacrebleu"], "As papers report it", detail=out_of_100(e["sacrebleu"].value)),
        Tile(e["mean_bleu"], "Each line, averaged"),
        Tile(e[f"mean_{rouge}"], "The same for ROUGE", detail="F1"),
    ]
    lines = [e[result] for result in (key, f"mean_{key}") if result in e.results]
    stages = [e.stage(key) for key in ("p1", "brevity_penalty", "bleu", "mean_bleu")]
    stages.append(replace(e.stage("mean_rouge"), steps=[tiles[-1].result]))
    return Outline(tiles, stages, [distribution(shown, e.detail[shown], lines)], [_segments(e)])
