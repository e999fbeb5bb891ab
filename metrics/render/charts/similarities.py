"""The matrix of similarities between the tokens of two texts, and a score at each model layer."""

import altair as alt

from .base import COLOURS, FAINT, SERIES, Layers, layer, tip
from .score_curves import curve

_MARKED = ["precision", "recall"]


def matrix(rows: int, columns: int, reference: str) -> Layers:
    """Return the heat map of `cells`, with the best matches outlined and repeated in `margins`."""
    token = "slice(datum.value, 3)"
    top = alt.Axis(
        orient="top",
        labelAngle=alt.ExprRef(f"width / {columns} < 50 ? -50 : 0"),
        labelAlign=alt.ExprRef(f"width / {columns} < 50 ? 'left' : 'center'"),
        labelExpr=token,
        labelLimit=80,
        labelOverlap=False,
        domain=False,
    )
    side = alt.Axis(labelExpr=token, labelLimit=80, labelOverlap=False, domain=False)
    places = (
        alt.X("column:O", title=reference, axis=top),
        alt.Y("row:O", title="Candidate", axis=side),
    )
    tooltip = [
        alt.Tooltip("candidate:N", title="Candidate token"),
        alt.Tooltip("reference:N", title="Reference token"),
        tip("similarity", "Similarity"),
    ]
    cells, marks, margins = (
        layer(name).encode(*places, tooltip=tooltip) for name in ("cells", "marks", "margins")
    )
    colours = alt.Scale(domain=_MARKED, range=[COLOURS[name] for name in _MARKED])
    dashes = alt.Scale(domain=_MARKED, range=[SERIES[name][1] for name in _MARKED])
    legend = alt.Legend(
        orient="bottom",
        symbolType="square",
        symbolFillColor="transparent",
        symbolStrokeWidth=2.5,
        symbolSize=200,
        labelExpr="datum.value == 'recall' ? 'best in column' : 'best in row'",
    )
    outline = (
        alt.Stroke("series:N", scale=colours, legend=legend),
        alt.StrokeDash("series:N", scale=dashes, legend=legend),
    )
    shades = alt.Scale(domain=[0.2, 1], range=[0.02, 0.6], clamp=True, type="pow", exponent=2)
    # Numbers that would be too small to read are left to the tooltips.
    size = alt.ExprRef(f"width / {columns} < 20 ? 0 : min(13, width / {columns} / 2.5)")
    number = alt.Text("similarity:Q", format=".2f")
    return alt.layer(
        cells.mark_rect(color=FAINT).encode(
            alt.FillOpacity("similarity:Q", scale=shades, legend=None)
        ),
        margins.mark_rect(fillOpacity=0.3).encode(alt.Fill("series:N", scale=colours, legend=None)),
        marks.mark_rect(filled=False, strokeWidth=2.5, cornerRadius=2).encode(*outline),
        cells.mark_text(fontSize=size).encode(number),
        margins.mark_text(fontSize=size, fontWeight=700).encode(number),
        config=alt.Config(scale=alt.ScaleConfig(bandPaddingInner=0.08)),
        height=max(min(30 * rows, 240), 17 * rows),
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
