"""A heat map of a K × K confusion matrix, coloured as TP, FP, FN and TN for one chosen class."""

from collections.abc import Callable
from math import sqrt

import altair as alt

from metrics.classification.classes.formula import ClassCounts, cell_role

from .base import BY_CELL, Layers, clickable, draw, layer, spec

MOST_CLASSES = 30


@spec
def _heat_map(size: int) -> Layers:
    slanted = alt.Axis(
        orient="top", labelAngle=-45 if size > 4 else 0, labelLimit=90, labelOverlap=False
    )
    cells = layer("cells").encode(
        alt.X("predicted:N", sort=None, title="predicted", axis=slanted),
        alt.Y(
            "actual:N", sort=None, title="actual", axis=alt.Axis(labelLimit=90, labelOverlap=False)
        ),
        tooltip=["actual:N", "predicted:N", "count:Q", alt.Tooltip("cell:N", title="counts as")],
    )
    shade = alt.FillOpacity("shade:Q", scale=None)
    font = alt.ExprRef(f"min(16, width / {size} / 2)")
    shaded = cells.mark_rect(cornerRadius=3, cursor="pointer").encode(BY_CELL, shade)
    counts = cells.mark_text(fontSize=font).encode(text="text:N", opacity=alt.value(1))
    gaps = alt.Config(scale=alt.ScaleConfig(bandPaddingInner=0.06))
    height = min(130 + 48 * size, 170 + 22 * max(size, 12))
    return alt.layer(
        shaded.add_params(clickable("row", "column")), counts, config=gaps, height=height
    )


def heat_map(counts: ClassCounts, chosen: int, on_click: Callable[..., None]) -> None:
    shown = sorted({*counts.most_confused(MOST_CLASSES), chosen})
    largest = max(counts.matrix[i][j] for i in shown for j in shown) or 1
    rows = [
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
    draw(_heat_map(len(shown)), "The confusion matrix as a heat map", {"cells": rows}, on_click)
