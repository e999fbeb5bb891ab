"""Several classes for a newcomer: one against the rest, then the averages as weights."""

from dataclasses import replace
from typing import NamedTuple

from ...checks import quoted
from ...working.evidence import Cell, Picture, Row, Table
from ...working.explanation import Explanation, Outline, Stage
from ...working.outline import Tile
from ...working.values import decimal, percent, plural
from .counts import ClassCounts, cell_role
from .story import AVERAGES

MOST_IN_HANDOUT = 12
Classes = Explanation[ClassCounts]


class Block(NamedTuple):
    """As wide as its weight and as high as its F1, which is None if undefined."""

    name: str
    weight: float
    f1: float | None
    is_chosen: bool = False


class Average(NamedTuple):
    title: str
    blocks: list[Block]
    level: float | None


def _weights(e: Classes, chosen: int) -> Picture:
    counts = e.detail
    equal = [
        Block(c.of, 1 / len(counts.averaged), c.f1.float_or_none, c.of == counts.labels[chosen])
        for c in counts.averaged
    ]
    cases = sum(counts.averaged_sizes) or 1
    by_size = [
        block._replace(weight=size / cases)
        for block, size in zip(equal, counts.averaged_sizes, strict=True)
    ]
    pooled = [Block("all cases", 1, e["micro_f1"].float_or_none)]
    averages = [
        Average("Macro: equal widths", equal, e["macro_f1"].float_or_none),
        Average("Weighted: by size", by_size, e["weighted_f1"].float_or_none),
        Average("Micro: pooled", pooled, e["micro_f1"].float_or_none),
    ]
    rows = [
        (c.of, decimal(c.f1.value), percent(same.weight), percent(sized.weight))
        for c, same, sized in zip(counts.averaged, equal, by_size, strict=True)
    ]
    return Picture(
        "pictures.weights", averages, Table(("class", "F1", "macro weight", "by size"), rows)
    )


def _matrix(counts: ClassCounts, chosen: int) -> Table:
    shown = sorted({*counts.most_confused(MOST_IN_HANDOUT), chosen})
    rows: list[Row] = [
        [
            f"actually {counts.labels[i]}",
            *(Cell(f"{counts.matrix[i][j]:,}", cell_role(i, j, chosen)) for j in shown),
        ]
        for i in shown
    ]
    caption = f"The colours show what each cell is to {quoted(counts.labels[chosen])}."
    if len(shown) < len(counts.labels):
        caption += " Only the most confused classes are listed."
    return Table(("", *(f"predicted {counts.labels[j]}" for j in shown)), rows, caption, "matrix")


def _one_class(counts: ClassCounts, chosen: int) -> Stage:
    c = counts.each[chosen]
    tp, fn, fp, _ = c.counts.values()
    says = (
        f"Ask only “is it {c.of} or not?”. Where its row meets its column "
        f"{'is' if tp == 1 else 'are'} {plural(tp, 'hit')} (TP). The rest of its row is "
        f"{plural(fn, 'miss', 'misses')} (FN), and the rest of its column "
        f"{plural(fp, 'false alarm')} (FP)."
    )
    title = f"Score {quoted(c.of)} against the rest"
    return Stage(title, says, [c.precision, c.recall, c.f1], [_matrix(counts, chosen)])


def outline(e: Classes, chosen: int | None = None) -> Outline:
    counts = e.detail
    chosen = counts.weakest if chosen is None else chosen
    c = counts.each[chosen]
    same_as_accuracy = "same as accuracy" if counts.averages_all else ""
    tiles = [
        Tile(c.f1, "This class alone", f"F1 of {quoted(c.of)}"),
        Tile(e["macro_f1"], "Each class counts alike"),
        Tile(e["weighted_f1"], "Big classes count more"),
        Tile(e["micro_f1"], "Each case counts alike", detail=same_as_accuracy),
    ]
    every_class = Stage(
        "Do the same for every class",
        "Each class takes its turn. That leaves one F1 for each, and three ways to average them.",
        evidence=e.stage("accuracy").evidence,
    )
    averages = [replace(e.stage(key), steps=[e[f"{key}_f1"]]) for key in AVERAGES]
    scores = Tile(c.precision), Tile(c.recall)
    picture = [Picture("pictures.one_class", (c, scores), c.table()), _weights(e, chosen)]
    stages = [_one_class(counts, chosen), every_class, *averages]
    return Outline(tiles, stages, picture, [_matrix(counts, chosen)])
