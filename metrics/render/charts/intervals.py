"""Estimates with their confidence intervals."""

from typing import Any

import altair as alt

from .base import (
    AT_DIAL,
    COLOURS,
    FAINT,
    IN_ROW_ORDER,
    INK,
    UNIT,
    Layers,
    across,
    following_dial,
    inside_plot,
    layer,
    numbered_layer,
    side_of,
    tip,
    upward,
)

_FITTED = alt.Scale(zero=False)
# These charts have few labels, which can be large enough to read on a slide.
_LARGE = 14
_ROW = alt.Y(
    "name:N",
    title=None,
    sort=IN_ROW_ORDER,
    axis=alt.Axis(labelLimit=130, labelFontSize=_LARGE, domain=False, labelFlush=False),
)
_ROLES = ["own", "matched", "side-a", "side-b", "tn"]
_BY_ROLE = alt.Color(
    "role:N", scale=alt.Scale(domain=_ROLES, range=[COLOURS[x] for x in _ROLES]), legend=None
)
_LIMITS = [tip("low", "Lower limit"), tip("high", "Upper limit")]


def _error_bars(title: str, scale: alt.Scale, is_alone: bool = False) -> list[alt.Chart]:
    """Return the layers that draw each row of "estimates" as a labelled dot on its interval."""

    def x(field: str) -> alt.X:
        ticks = alt.ExprRef("width / 80")
        sizes = {"labelFontSize": _LARGE, "titleFontSize": _LARGE}
        return across(
            field, title, scale, tickCount=ticks, labelSeparation=6, labelFlush=True, **sizes
        )

    tooltip = [alt.Tooltip("name:N", title="Estimate"), tip("value", "Value"), *_LIMITS]
    rows = numbered_layer("estimates").encode(_ROW, tooltip=tooltip)
    coloured = rows.encode(_BY_ROLE)
    return [
        coloured.mark_circle(size=320 if is_alone else 170, opacity=1).encode(x("value")),
        coloured.mark_rule(strokeWidth=6 if is_alone else 4).encode(x("low"), x2="high:Q"),
        *(
            coloured.mark_tick(size=20 if is_alone else 12, thickness=2, opacity=1).encode(x(limit))
            for limit in ("low", "high")
        ),
        rows.mark_text(
            dy=-22 if is_alone else -16,
            fontSize=18 if is_alone else _LARGE,
            fontWeight=600,
            align=inside_plot("value"),
        ).encode(x("value"), text="label:N"),
    ]


def scores(title: str, is_from_0_to_1: bool) -> alt.LayerChart:
    """Return a row for each score, with its confidence interval. `title` names the axis."""
    layers = _error_bars(title, UNIT if is_from_0_to_1 else alt.Scale(zero=False, padding=8))
    return alt.LayerChart(layer=layers, height=alt.Step(40))


def differences(title: str, is_alone: bool) -> alt.LayerChart:
    """Return a row for each difference, with its confidence interval and a line at zero.

    A difference that `is_alone` is drawn larger. The rows of "ends" set the two ends of the axis,
    and say what a value on that side means.
    """
    at = alt.X("value:Q", title=title)
    # The line at zero is drawn in pieces, which leave each row's label clear.
    zero = (
        numbered_layer("estimates")
        .transform_calculate(value="0")
        .mark_tick(
            color=INK,
            size=48 if is_alone else 22,
            thickness=1.5,
            yOffset=12 if is_alone else 3,
            opacity=0.8,
        )
        .encode(at, _ROW)
    )
    ends = (
        layer("ends")
        .mark_text(align=side_of("datum.value > 0"), baseline="bottom", dy=-3, fontSize=13)
        .encode(at, y=alt.value(0), text="label:N")
    )
    layers = _error_bars(title, alt.Scale(nice=False), is_alone)
    return alt.LayerChart(layer=[zero, *layers, ends], height=alt.Step(72 if is_alone else 44))


def by_size() -> Layers:
    """Return a score's confidence interval against the size of the test, which can be dragged."""
    size = across(
        "n",
        "Number of items, n (log scale)",
        alt.Scale(type="log", nice=False),
        values=[10**power for power in range(16)],
        format=",",
        labelOverlap=True,
    )

    def y(field: str) -> alt.Y:
        return upward(field, "Score and confidence interval", _FITTED)

    tooltip = [tip("n", "Items", ","), tip("score", "Score"), *_LIMITS]
    every, own = layer("sizes").encode(size), COLOURS["own"]
    now = every.transform_filter(AT_DIAL)
    is_late = "scale('x', datum.n) > width - 140"
    beside: dict[str, Any] = {
        "align": side_of(is_late),
        "dx": alt.ExprRef(f"{is_late} ? -10 : 10"),
        "fontSize": _LARGE,
    }
    return following_dial(
        every.mark_area(color=own, opacity=0.24).encode(y("low"), y2="high:Q", tooltip=tooltip),
        every.mark_line(color=FAINT, strokeWidth=1.5).encode(y("score")),
        now.mark_rule(color=own, strokeDash=[3, 3]),
        now.mark_rule(color=own, strokeWidth=4)
        .encode(y("low"), y2="high:Q")
        .properties(name="limits"),
        now.mark_circle(color=own, size=130, opacity=1).encode(y("score"), tooltip=tooltip),
        now.mark_text(dy=-9, **beside).encode(y("high"), text="high_label:N"),
        now.mark_text(dy=11, **beside).encode(y("low"), text="low_label:N"),
        now.mark_text(dy=-11, fontSize=_LARGE, fontWeight=600, align=inside_plot("n"))
        .encode(y=alt.value(0), text="handle:N")
        .properties(name="handle"),
    ).properties(height=190)
