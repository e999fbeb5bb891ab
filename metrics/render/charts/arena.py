"""The charts of an arena: the ratings with their intervals, and the probability of a win."""

import altair as alt

from .base import (
    COLOURS,
    FAINT,
    IN_ROW_ORDER,
    across,
    layer,
    numbered_layer,
    own_point,
    tip,
    upward,
)

_OWN = COLOURS["own"]


def ratings(title: str) -> alt.LayerChart:
    """Draw a row for each model: its rating as a dot, its interval, its ranks and its win rate."""
    scale = alt.Scale(zero=False, nice=False, padding=28)
    x = across("rating", title, scale, tickCount=alt.ExprRef("width / 80"), format=",d")
    names = alt.Axis(
        domain=False, labelFlush=False, labelLimit=alt.ExprRef("windowSize()[0] < 640 ? 90 : 190")
    )
    rows = numbered_layer("models").encode(
        alt.Y("name:N", title=None, sort=IN_ROW_ORDER, axis=names),
        tooltip=[
            alt.Tooltip("name:N", title="Model"),
            tip("rating", "Rating", ",.2f"),
            tip("low", "Lower limit", ",.2f"),
            tip("high", "Upper limit", ",.2f"),
            tip("win_rate", "Win rate", ".1%"),
        ],
    )
    return alt.LayerChart(
        layer=[
            rows.mark_rule(color=_OWN, strokeWidth=3).encode(x="low:Q", x2="high:Q"),
            *(
                rows.mark_tick(color=_OWN, size=10, thickness=2, opacity=1).encode(x=f"{limit}:Q")
                for limit in ("low", "high")
            ),
            rows.mark_circle(color=_OWN, size=90, opacity=1).encode(x),
            rows.mark_text(dy=-12, fontWeight=600).encode(x, text="label:N"),
            rows.mark_text(
                x="width", dx=8, dy=-7, align="left", fontWeight=600, fontSize=13
            ).encode(text="rank:N"),
            rows.mark_text(x="width", dx=8, dy=7, align="left").encode(text="wins:N"),
        ],
        height=alt.Step(36),
    )


def win_curve() -> alt.LayerChart:
    """Draw the probability of a win against the rating gap, with one gap marked."""
    x = across("gap", "Rating gap, in points", alt.Scale(nice=False), tickCount=7)
    y = upward("probability", "Probability of a win, P")
    tooltip = [tip("gap", "Gap", ",.0f"), tip("probability", "Probability")]
    curve = layer("curve").encode(x, y)
    return alt.LayerChart(
        layer=[
            curve.mark_line(color=FAINT, strokeWidth=2),
            curve.mark_circle(size=150, opacity=0).encode(tooltip=tooltip),
            own_point().encode(x, y, tooltip=tooltip),
            layer("point")
            .mark_text(align="right", dx=-10, dy=-8, fontWeight=600)
            .encode(x, y, text="label:N"),
        ],
        height=170,
    )
