"""The explanation of multi-label scores: the grid, every step in words, and the page's outline."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ...checks import quoted
from ...core.evidence import MOST_ROWS, Cell, Picture, Table, TableRow, first_rows
from ...core.explanation import Explanation, Outline, Stage, Story
from ...core.outline import Tile
from ...core.values import joined, percent, plural
from ...reading.kinds import Kind
from ..averages import SCORES
from ..confusion import ROW_COLUMNS, Confusion
from .formula import DIVIDES_BY, LEFT_OUT, GridCounts

Multilabel = Explanation[GridCounts]
MOST_COLUMNS = 20
# The kind of a cell, by whether its label is actual and whether it is predicted.
_KINDS = {(True, True): "tp", (False, True): "fp", (True, False): "fn", (False, False): "tn"}


class DrawnGrid(NamedTuple):
    """The cells that are drawn. Each row has the kinds of its cells, its F1 and its verdict."""

    labels: Sequence[str]
    rows: Sequence[tuple[Sequence[str], str, bool]]
    column_scores: Sequence[str]
    pooled: Confusion
    caption: str
    is_editable: bool


def _f1(c: Confusion) -> str:
    return f"{float(c.f1):.2f}" if c.f1.defined else "undefined"


def grid_picture(counts: GridCounts, is_editable: bool = False) -> Picture:
    grid = counts.grid
    labels = grid.labels[:MOST_COLUMNS]
    sides = (side[:MOST_ROWS, :MOST_COLUMNS].tolist() for side in (grid.actual, grid.predicted))
    rows = [
        ([_KINDS[cell] for cell in zip(actual, predicted, strict=True)], _f1(c), bool(is_exact))
        for actual, predicted, c, is_exact in zip(
            *sides, counts.first_rows, counts.is_exact, strict=False
        )
    ]
    caption = ""
    if len(rows) < counts.cases or len(labels) < len(grid.labels):
        caption = (
            f"The grid shows {len(rows)} of {plural(counts.cases, 'case')} and {len(labels)} of "
            f"{plural(len(grid.labels), 'label')}. The scores count them all."
        )
    scores = [_f1(c) for c in counts.columns[:MOST_COLUMNS]]
    listed: list[TableRow] = [
        [str(number), *(Cell(kind.upper(), kind) for kind in kinds), f1]
        for number, (kinds, f1, _) in enumerate(rows, 1)
    ]
    table = Table(("case", *labels, "F1"), [*listed, ["F1", *scores, ""]], caption)
    drawn = DrawnGrid(labels, rows, scores, counts.pooled, caption, is_editable)
    return Picture("label_grid.grid", drawn, table)


def _marking(counts: GridCounts) -> Stage:
    says = (
        "Each row of the grid is a case, and each column is a label, so each cell is one yes-or-no "
        "decision. A label that the case actually has is a true positive (TP) if it is predicted, "
        "and a false negative (FN) if it is missed. A label that the case does not have is a false "
        "positive (FP) if it is predicted, and a true negative (TN) if it is not."
    )
    return Stage("Mark every cell", says, evidence=[grid_picture(counts)], key="cells")


def _totals(counts: GridCounts) -> Table:
    tp, fn, fp, tn = (Cell(f"{x.upper()} {n:,}", x) for x, n in counts.pooled.counts.items())
    rows = [("label applies", tp, fn), ("label does not apply", fp, tn)]
    return Table(("", "predicted", "not predicted"), rows, "The totals of all cells.", "matrix")


def _stages(e: Multilabel) -> Iterator[Stage]:
    counts, fill = e.detail, e.settings["zero_division"]
    counted_as = fill if isinstance(fill, int) else None
    columns = [
        (c.of, f"{support:,}", *c.row(counted_as))
        for c, support in zip(counts.columns[:MOST_ROWS], counts.supports, strict=False)
    ]
    caption = first_rows(len(counts.columns), "labels")
    by_label = Table(("label", "support", *ROW_COLUMNS), columns, caption)
    rows = [(str(number), *c.row(counted_as)) for number, c in enumerate(counts.first_rows, 1)]
    by_case = Table(("case", *ROW_COLUMNS), rows, first_rows(counts.cases, "cases"))

    def average(key: str, title: str, says: str, *tables: Table) -> Stage:
        return Stage(title, says, [e[f"{key}_{score}"] for score in SCORES], tables, key)

    yield _marking(counts)
    yield average(
        "micro",
        "Micro average: pool the whole grid",
        "The micro average adds up the cells of each kind and scores those totals, so common "
        "labels matter most. Precision is the share of the predicted labels that are correct, and "
        "recall is the share of the actual labels that are found. F1 is their harmonic mean, an "
        "average that stays close to the lower of the two. True negatives play no part.",
        _totals(counts),
    )
    yield average(
        "macro",
        "Macro average: average the columns",
        "Score each column from its own TP, FP and FN. The macro average is the mean of those "
        "scores, so a rare label matters as much as a common one. The sign Σ means their sum. A "
        "label’s support is the number of cases that actually have it.",
        by_label,
    )
    yield average(
        "weighted",
        "Weighted average: weight the columns",
        "The weighted average takes the same scores of the columns, and weights each by its "
        "label’s support.",
    )
    yield average(
        "samples",
        "Samples average: average the rows",
        "Score each row from its own TP, FP and FN. The samples average is the mean of those "
        "scores, so every case matters equally, however many labels it has. “Sample” is "
        "scikit-learn’s word for a case.",
        by_case,
    )
    yield Stage(
        "Subset accuracy and Hamming loss",
        "A case is an exact match if its row has no FP and no FN. Subset accuracy is the share of "
        "such cases, and is what scikit-learn calls accuracy. Hamming loss is the share of the "
        "cells that are wrong, so lower is better. Per-label accuracy is the share that are "
        "correct, and is what torchmetrics calls accuracy, and Keras binary accuracy.",
        [e["subset_accuracy"], e["hamming_loss"], e["label_accuracy"]],
        key="accuracy",
    )


def _notes(e: Multilabel) -> Iterator[str]:
    """Yield a note on the labels and the cases whose scores are undefined, if there are any."""
    counts, fill = e.detail, e.settings["zero_division"]
    causes = []
    for key, side in DIVIDES_BY.items():
        labels = [quoted(c.of) for c in counts.columns if not getattr(c, key).defined]
        places = [joined(labels, most=3)] if labels else []
        if rows := counts.undefined_rows(key):
            places.append(f"case {rows[0] + 1:,}" if len(rows) == 1 else f"{len(rows):,} cases")
        if places:
            causes.append(f"{SCORES[key]} is 0/0 for {' and for '.join(places)} (nothing {side}).")
    if not causes:
        return
    effect = f"Each such score counts as {fill} in the averages (zero_division)."
    if fill is None:
        effect = (
            "An average that includes such a score is undefined, unless the setting zero_division "
            "says how to count it. scikit-learn counts it as 0."
        )
    elif fill == LEFT_OUT:
        effect = "Each such score is left out of the averages (zero_division)."
    yield " ".join([*causes, effect])


def make_story(e: Multilabel) -> Story:
    counts = e.detail
    cells = counts.pooled.counts
    summary = (
        f"Every label is correct in {int(counts.is_exact.sum()):,} of "
        f"{plural(counts.cases, 'case')} ({percent(e['subset_accuracy'].value)}). Of the "
        f"{plural(sum(cells.values()), 'cell')}, {percent(e['label_accuracy'].value)} are correct."
    )
    notes, (tp, fp, fn) = list(_notes(e)), counts.by_row
    if (tp + fp == 1).all() and (tp + fn == 1).all():
        notes.append(f"Every case has exactly one label. {Kind.LABELS.value}")
    return Story(summary, list(_stages(e)), notes)


def outline(e: Multilabel, is_editable: bool = False) -> Outline:
    tiles = [
        Tile(e["micro_f1"], "Pools all cells"),
        Tile(e["macro_f1"], "Mean of columns"),
        Tile(e["samples_f1"], "Mean of rows"),
        Tile(e["subset_accuracy"], "Rows with no error"),
        Tile(e["label_accuracy"], "Cells with no error"),
    ]
    macro, samples = (replace(e.stage(x), steps=[e[f"{x}_f1"]]) for x in ("macro", "samples"))
    says = f"{macro.says} The weighted average weights each score by that support."
    macro = replace(macro, says=says, steps=[e["macro_f1"], e["weighted_f1"]])
    picture = [grid_picture(e.detail, is_editable)]
    cells = replace(e.stage("cells"), evidence=picture)
    return Outline(tiles, [cells, e.stage("micro"), macro, samples, e.stage("accuracy")], picture)
