"""The pictures of several classes: each one's F1 beside the averages, and the confusion matrix."""

from math import sqrt

from ...checks import quoted
from ...core.evidence import Cell, Chart, Table, TableRow
from ...core.explanation import Explanation
from ...core.values import plural
from ...formulas.bars import bar_chart, score_bar
from .formula import AVERAGES, ClassCounts, cell_role

MOST_BARS = MOST_IN_TABLE = 12
MOST_IN_HEAT_MAP = 30


def _shown(counts: ClassCounts, most: int, chosen: int) -> list[int]:
    """Return the indices of the chosen class and of those with the most mistakes."""
    return sorted({*counts.most_confused(most), chosen})


def f1_chart(e: Explanation[ClassCounts], chosen: int) -> Chart:
    counts = e.detail
    shown = _shown(counts, MOST_BARS, chosen)
    bars = [
        score_bar(
            f"{counts.labels[i]} ({plural(counts.sizes[i], 'case')})",
            counts.each[i].f1.value,
            "own" if i == chosen else "tn",
        )
        for i in shown
    ]
    bars += [score_bar(f"{x.capitalize()} average", e[f"{x}_f1"].value, "side-a") for x in AVERAGES]
    is_whole = len(shown) == len(counts.labels)
    which = "each class" if is_whole else "the most confused classes"
    title = f"F1 of {which}, and the averages"
    return bar_chart(bars, title, title, step=23)


def matrix_table(counts: ClassCounts, chosen: int) -> Table:
    shown = _shown(counts, MOST_IN_TABLE, chosen)
    rows: list[TableRow] = [
        [
            f"actually {counts.labels[i]}",
            *(Cell(f"{counts.matrix[i][j]:,}", cell_role(i, j, chosen)) for j in shown),
        ]
        for i in shown
    ]
    caption = f"The colours treat {quoted(counts.labels[chosen])} as the positive class."
    if len(shown) < len(counts.labels):
        caption += " Only the classes with the most mistakes are listed."
    return Table(("", *(f"predicted {counts.labels[j]}" for j in shown)), rows, caption, "matrix")


def heat_map(counts: ClassCounts, chosen: int) -> Chart:
    shown = _shown(counts, MOST_IN_HEAT_MAP, chosen)
    largest = max(counts.matrix[i][j] for i in shown for j in shown) or 1
    cells = [
        {
            "row": i,
            "column": j,
            "actual": counts.labels[i],
            "predicted": counts.labels[j],
            "count": counts.matrix[i][j],
            "text": f"{counts.matrix[i][j]:,}" if counts.matrix[i][j] or len(shown) < 9 else "",
            "cell": cell_role(i, j, chosen).upper(),
            "shade": 0.16 + 0.5 * sqrt(counts.matrix[i][j] / largest),
        }
        for i in shown
        for j in shown
    ]
    return Chart(
        "classification.heat_map",
        {"cells": cells},
        "The confusion matrix as a heat map",
        matrix_table(counts, chosen),
        (len(shown),),
    )
