"""The chart of precision and accuracy as the positive class grows rarer."""

import altair as alt

from metrics.classification.confusion import Confusion
from metrics.classification.counts.what_if import across_prevalence

from .base import Layers, across, by_series, draw, layer, own_point, spec, upward


@spec
def _prevalence() -> Layers:
    ticks = [10.0**-power for power in range(12, 0, -1)] + [0.5]
    title = "Prevalence: the share of cases that are positive"
    scale = alt.Scale(type="log", nice=False)
    x = across("prevalence", title, scale, format=".3~p", values=ticks, labelOverlap=True)
    y = upward("score", "Score")
    tooltip = [
        alt.Tooltip("series:N"),
        alt.Tooltip("prevalence:Q", format=".3~p"),
        alt.Tooltip("score:Q", format=".4f"),
    ]
    lines = layer("curve").mark_line(strokeWidth=2.5).encode(**by_series("precision", "accuracy"))
    folded = (
        chart.transform_fold(["precision", "accuracy"], as_=["series", "score"])
        for chart in (lines, own_point())
    )
    return alt.layer(*(chart.encode(x, y, tooltip=tooltip) for chart in folded)).properties(
        height=300
    )


def prevalence_chart(c: Confusion) -> None:
    curve, point = across_prevalence(c)
    draw(
        _prevalence(), "Precision and accuracy against prevalence", {"curve": curve, "point": point}
    )
