"""The heat map of a confusion matrix."""

import altair as alt

from .base import BY_CELL, Layers, clickable, layer, tip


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
