"""The charts of classification: prevalence, and a confusion matrix's heat map."""

import altair as alt

from .base import (
    BY_CELL,
    SERIES,
    Layers,
    across,
    by_series,
    clickable,
    layer,
    own_point,
    tip,
    upward,
)


def prevalence() -> Layers:
    """Return precision and accuracy against prevalence, on a logarithmic axis."""
    ticks = [10.0**-power for power in range(12, 0, -1)] + [0.5]
    title = "Prevalence (share of cases that are positive)"
    scale = alt.Scale(type="log", nice=False)
    x = across("prevalence", title, scale, format=".3~p", values=ticks, labelOverlap=True)
    y = upward("score", "Score")
    tooltip = [
        alt.Tooltip("series:N", title="Metric"),
        tip("prevalence", "Prevalence", ".3~p"),
        tip("score", "Score"),
    ]
    names = ["precision", "accuracy"]
    curve, point = (
        chart.transform_fold([*names], as_=["series", "score"]).encode(x, y, tooltip=tooltip)
        for chart in (layer("curve"), own_point())
    )
    look = by_series(*names)
    look["color"], look["strokeDash"] = look["color"].legend(None), look["strokeDash"].legend(None)
    labels = [
        curve.transform_filter(alt.datum.series == name)
        .transform_window(place="row_number()")
        .transform_filter("datum.place == 1")
        .mark_text(align="left", dx=6, dy=dy, fontSize=13, fontWeight=600, color=SERIES[name][0])
        .encode(text=alt.value(name.capitalize()))
        for name, dy in zip(names, (-16, 14), strict=True)
    ]
    return alt.layer(
        curve.mark_line(strokeWidth=2.5).encode(**look),
        curve.mark_point(size=160, opacity=0),
        point,
        *labels,
    ).properties(height=240, title="Precision and accuracy against prevalence")


def heat_map(size: int) -> Layers:
    """Return a confusion matrix of `size` classes, coloured as TP, FP, FN and TN for one class."""
    slanted = alt.Axis(
        orient="top", labelAngle=-45 if size > 4 else 0, labelLimit=90, labelOverlap=False
    )
    rows = alt.Axis(labelLimit=90, labelOverlap=False)
    cells = layer("cells").encode(
        alt.X(
            "predicted:N",
            sort=alt.EncodingSortField("column", op="min"),
            title="Predicted class",
            axis=slanted,
        ),
        alt.Y(
            "actual:N", sort=alt.EncodingSortField("row", op="min"), title="Actual class", axis=rows
        ),
        tooltip=[
            alt.Tooltip("actual:N", title="Actual"),
            alt.Tooltip("predicted:N", title="Predicted"),
            tip("count", "Cases", ","),
            alt.Tooltip("cell:N", title="Counts as"),
        ],
    )
    shade = alt.FillOpacity("shade:Q", scale=None)
    font = alt.ExprRef(f"min(16, width / {size} / 2)")
    shaded = cells.mark_rect(cornerRadius=3, cursor="pointer").encode(BY_CELL, shade)
    counts = cells.mark_text(fontSize=font).encode(text="text:N", opacity=alt.value(1))
    gaps = alt.Config(scale=alt.ScaleConfig(bandPaddingInner=0.06))
    height = max(min(48 * size, 240), 18 * size)
    return alt.layer(
        shaded.add_params(clickable("row", "column")), counts, config=gaps, height=height
    )
