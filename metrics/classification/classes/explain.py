"""The explanation of multiclass scores: every step in words, and the shorter outline for a page."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ...checks import quoted
from ...core.evidence import MOST_ROWS, Cell, Picture, Table, TableRow, first_rows
from ...core.explanation import Explanation, Outline, Stage, Story
from ...core.outline import Tile
from ...core.values import decimal, joined, percent, plural
from ..confusion import ROW_COLUMNS
from .formula import SCORES, ClassCounts, cell_role

AVERAGES = ("macro", "weighted", "micro")


def _classes_with_undefined(counts: ClassCounts, key: str) -> list[str]:
    return [quoted(c.of) for c in counts.averaged if not getattr(c, key).defined]


def _per_class(e: Explanation[ClassCounts]) -> Stage:
    counts, fill = e.detail, e.settings["zero_division"]
    rows: list[TableRow] = []
    for i, (c, size) in enumerate(zip(counts.each, counts.sizes, strict=True)):
        if i < MOST_ROWS or not (c.precision.defined and c.recall.defined):
            rows.append((c.of, f"{size:,}", *c.row(fill)))
    caption = ""
    if len(rows) < len(counts.labels):
        caption = first_rows(len(counts.labels), "classes, and all undefined ones")
    table = Table(("class", "size", *ROW_COLUMNS), rows, caption)
    says = (
        "Take one class at a time as the positive one. Its cell on the diagonal is TP, the rest of "
        "its row is FN, and the rest of its column is FP. The whole diagonal is the correct cases."
    )
    return Stage("Score each class against the rest", says, [e["accuracy"]], [table], "accuracy")


def _averages(e: Explanation[ClassCounts]) -> Iterator[Stage]:
    counts = e.detail
    size, largest = max(zip(counts.averaged_sizes, (c.of for c in counts.averaged), strict=True))
    pooling = (
        "A mistake is an FP for one class and an FN for another. With "
        f"{plural(counts.pooled.counts['fp'], 'mistake')}, FP = FN, so micro precision, recall and "
        "F1 all equal accuracy."
    )
    if not counts.averages_all:
        pooling = "The TP, FP and FN of the chosen classes are added up, and scored as one class."
    words = {
        "macro": (
            "Macro: every class counts the same",
            f"The plain mean over {plural(len(counts.averaged), 'class', 'classes')}, "
            "so a rare class matters as much as a common one.",
        ),
        "weighted": (
            "Weighted: big classes count more",
            f"Each class weighs as much as its size, so {quoted(largest)} decides "
            f"{percent(size / (sum(counts.averaged_sizes) or 1))} of it.",
        ),
        "micro": ("Micro: pool the counts first", pooling),
    }
    for average, (title, says) in words.items():
        yield Stage(title, says, [e[f"{average}_{key}"] for key in SCORES], key=average)


def averages_table(e: Explanation[ClassCounts]) -> Table:
    rows = [(a, *(decimal(e[f"{a}_{key}"].value) for key in SCORES)) for a in AVERAGES]
    return Table(("average", "precision", "recall", "F1"), rows)


def _notes(e: Explanation[ClassCounts]) -> Iterator[str]:
    counts, fill = e.detail, e.settings["zero_division"]
    effect = "That leaves its macro average undefined; zero_division can count it as 0 or 1."
    if fill is not None:
        effect = f"It counts as {fill} in the averages (zero_division)."
    causes = {"precision": "never predicted", "recall": "no actual cases", "f1": "neither"}
    for key, cause in causes.items():
        if names := _classes_with_undefined(counts, key):
            yield f"{SCORES[key]} is undefined for {joined(names)} ({cause}). {effect}"
    if not counts.averages_all:
        chosen = joined([quoted(c.of) for c in counts.averaged])
        yield f"The averages take in only {chosen}. Accuracy and kappa count every case."


def make_story(e: Explanation[ClassCounts]) -> Story:
    counts = e.detail
    weakest = counts.each[counts.weakest]
    summary = f"The model is right on {counts.correct:,} of {plural(counts.cases, 'case')}"
    if weakest.f1.value != 1:
        level = [quoted(c.of) for c in counts.each if c.f1.value == weakest.f1.value]
        summary += (
            f"; it is weakest on {joined(level, most=3)}, with F1 {decimal(weakest.f1.value)}"
        )
    other = Stage(
        "The other “macro F1”",
        "Some papers take the F1 of macro precision and macro recall. scikit-learn averages the "
        f"classes’ F1 instead, which here gives {decimal(e['macro_f1'].value)}.",
        [e["f1_of_macro"]],
        [averages_table(e)],
        "f1_of_macro",
    )
    stages = [_per_class(e), *_averages(e), other, counts.agreement.stage()]
    return Story(summary + ".", stages, list(_notes(e)))


MOST_IN_HANDOUT = 12


class Block(NamedTuple):
    """A bar in the picture of the averages. Its width is `weight`, and its height is `f1`.

    `f1` is None if it is undefined.
    """

    name: str
    weight: float
    f1: float | None
    is_chosen: bool = False


class Average(NamedTuple):
    title: str
    blocks: list[Block]
    level: float | None


def _weights_picture(e: Explanation[ClassCounts], chosen: int) -> Picture:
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
        "classification.weights", averages, Table(("class", "F1", "macro weight", "by size"), rows)
    )


def _matrix(counts: ClassCounts, chosen: int) -> Table:
    shown = sorted({*counts.most_confused(MOST_IN_HANDOUT), chosen})
    rows: list[TableRow] = [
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


def outline(e: Explanation[ClassCounts], chosen: int | None = None) -> Outline:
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
    picture = [
        Picture("classification.one_class", (c, scores), c.table()),
        _weights_picture(e, chosen),
    ]
    stages = [_one_class(counts, chosen), every_class, *averages]
    return Outline(tiles, stages, picture, [_matrix(counts, chosen)])
