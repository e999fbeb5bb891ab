"""The matrix of similarities between the tokens of two texts, and a score at each model layer."""

from typing import Any

import altair as alt

from .base import COLOURS, FAINT, Layers, layer, tip
from .score_curves import curve


def matrix(rows: int, columns: int, reference: str) -> Layers:
    """Return the heat map of `cells`, with the best matches in `marks` and again in `margins`.

    A row's best match is outlined and a column's is filled, so one cell can show both.
    """
    labels: dict[str, Any] = {
        "labelExpr": "slice(datum.value, 3)",
        "labelLimit": 80,
        "labelOverlap": False,
        "labelFlush": False,
        "domain": False,
    }
    top = alt.Axis(orient="top", labelAngle=-40, labelAlign="left", **labels)
    places = (
        alt.X("column:O", title=f"{reference} (best in column: blue)", axis=top),
        alt.Y("row:O", title="Candidate (best in row: outlined)", axis=alt.Axis(**labels)),
    )
    tooltip = [
        alt.Tooltip("candidate:N", title="Candidate token"),
        alt.Tooltip("reference:N", title="Reference token"),
        tip("similarity", "Similarity"),
    ]
    cells, marks, margins = (
        layer(name).encode(*places, tooltip=tooltip) for name in ("cells", "marks", "margins")
    )
    shades = alt.Scale(domain=[0.2, 1], range=[0.02, 0.5], clamp=True, type="pow", exponent=2)
    shade = alt.FillOpacity("similarity:Q", scale=shades, legend=None)
    filled = [
        x.transform_filter("datum.series == 'recall'").mark_rect(
            color=COLOURS["recall"], opacity=0.5
        )
        for x in (marks, margins)
    ]
    outlined = [
        x.transform_filter("datum.series == 'precision'").mark_rect(
            filled=False, stroke=COLOURS["precision"], strokeWidth=2.5, cornerRadius=2
        )
        for x in (marks, margins)
    ]
    # Numbers that would be too small to read are left to the tooltips.
    size = alt.ExprRef(f"width / {columns} < 20 ? 0 : min(13, width / {columns} / 2)")
    # A narrow cell makes room for larger digits by writing 0.85 as .85, and 1.00 as 1.
    full = "format(datum.similarity, '.2f')"
    brief = f"replace(replace({full}, '1.00', '1'), '0.', '.')"
    number = alt.ExprRef(f"width / {columns} < 33 ? {brief} : {full}")
    return alt.layer(
        cells.mark_rect(color=FAINT).encode(shade),
        *filled,
        *outlined,
        cells.mark_text(text=number, fontSize=size),
        margins.mark_text(text=number, fontSize=size, fontWeight=700),
        config=alt.Config(scale=alt.ScaleConfig(bandPaddingInner=0.08)),
        height=max(min(40 * rows, 240), 17 * rows),
    )


def by_layer() -> Layers:
    """Return the curve of F1 against the layer, above the dashed `baseline` of unrelated texts."""
    baseline = layer("baseline").encode(x="x:Q", y="y:Q")
    label = baseline.transform_filter("datum.x == 3").mark_text(align="left", dy=18, fontSize=13)
    return alt.layer(
        curve("Layer", "whole", "F1 before rescaling", "unit"),
        baseline.mark_line(color=FAINT, strokeDash=[4, 3]),
        label.encode(text=alt.value("unrelated texts (b)")),
    ).properties(height=230)
