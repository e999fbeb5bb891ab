"""The charts of a multiple-choice question, of pass@k and of a leaderboard."""

from typing import Any

import altair as alt

from .base import (
    COLOURS,
    FAINT,
    IN_ROW_ORDER,
    across,
    layer,
    numbered_layer,
    own_point,
    side_of,
    tip,
    upward,
)

_ON_A_PHONE = "windowSize()[0] < 640"
_LINE_END = "lastindexof(slice(datum.label, 0, 26), ' ')"
_IS_WRAPPED = f"{_ON_A_PHONE} && length(datum.label) > 26 && {_LINE_END} > 4"
_TWO_LINES = f"[slice(datum.label, 0, {_LINE_END}), slice(datum.label, {_LINE_END} + 1)]"
_MODEL_COLOURS = [COLOURS["side-a"], COLOURS["own"], COLOURS["side-b"], FAINT]
_MODEL_SHAPES = ["circle", "square", "triangle-up", "diamond", "cross"] + [
    f"triangle-{way}" for way in ("down", "left", "right")
]


def _rows(**axis: Any) -> alt.Y:
    look = alt.Axis(grid=True, domain=False, bandPosition=0.5, labelFlush=False, **axis)
    return alt.Y("name:N", title=None, sort=IN_ROW_ORDER, axis=look)


def _off_the_axis(rows: alt.Chart) -> alt.Chart:
    """Return the labels of the rows whose score is infinite."""
    labels: alt.Chart = (
        rows.transform_calculate(missing="isValid(datum.score) ? '' : datum.label")
        .mark_text(align="left")
        .encode(x=alt.value(2), text="missing:N")
    )
    return labels


def options(title: str) -> alt.LayerChart:
    """Return a dot for each option's score. The prediction is the dot furthest to the right.

    The scores are negative, so a bar from zero would make the highest score the shortest bar.
    """
    x = across(
        "score",
        title,
        alt.Scale(zero=True, nice=False, padding=14),
        tickCount=alt.ExprRef("width / 60"),
    )
    tooltip = [
        alt.Tooltip("name:N", title="Option"),
        tip("characters", "Characters", ","),
        tip("score", "Score"),
    ]
    # An option's length matters here, so a phone wraps a long one instead of cutting it short.
    names = _rows(
        labelExpr=f"{_IS_WRAPPED} ? {_TWO_LINES} : datum.label",
        labelOffset=alt.ExprRef(f"{_IS_WRAPPED} ? -5 : 0"),
        labelLineHeight=11,
        labelFontSize=alt.ExprRef(f"{_ON_A_PHONE} ? 12 : 14"),
        labelLimit=alt.ExprRef(f"{_ON_A_PHONE} ? 150 : 260"),
    )
    rows = numbered_layer("options").encode(names, tooltip=tooltip)
    colour = alt.condition("datum.is_right", alt.value(COLOURS["matched"]), alt.value(FAINT))
    is_late = "scale('x', datum.score) > width / 2"
    return alt.LayerChart(
        layer=[
            _off_the_axis(rows),
            rows.mark_circle(size=130, opacity=1).encode(x, color=colour),
            rows.transform_filter("datum.is_predicted")
            .mark_point(size=380, color=COLOURS["own"], strokeWidth=2.5, opacity=1)
            .encode(x),
            rows.mark_text(
                fontSize=alt.ExprRef(f"{_ON_A_PHONE} ? 12 : 14"),
                align=side_of(is_late),
                dx=alt.ExprRef(f"{is_late} ? -15 : 15"),
                fontWeight=alt.ExprRef("datum.is_predicted ? 700 : 400"),
            ).encode(x, text="label:N"),
        ],
        height=alt.Step(40),
    )


def pass_at_k() -> alt.LayerChart:
    """Return pass@k against k, with the visitor's k marked."""
    x = across(
        "k", "Number of attempts, k", alt.Scale(zero=False, nice=False), tickMinStep=1, format=",d"
    )
    y = upward("probability", "pass@k")
    tooltip = [tip("k", "k", ","), tip("probability", "pass@k")]
    curve, is_late = layer("curve").encode(x, y), "scale('x', datum.k) > width - 130"
    return alt.LayerChart(
        layer=[
            curve.mark_line(color=COLOURS["own"]),
            curve.mark_circle(size=28, opacity=1, color=COLOURS["own"]).encode(tooltip=tooltip),
            own_point().encode(x, y, tooltip=tooltip),
            layer("point")
            .mark_text(
                align=side_of(
                    f"{is_late} || (datum.probability < 0.9 && scale('x', datum.k) > 130)"
                ),
                dy=alt.ExprRef("datum.probability < 0.9 ? -15 : 18"),
                fontWeight=600,
            )
            .encode(x, y, text="label:N"),
        ],
        height=170,
    )


def leaderboard(title: str) -> alt.Chart:
    """Return a row for each benchmark and one for the average, with a mark for each model."""
    x = across(
        "score", title, alt.Scale(zero=False, padding=10), tickCount=alt.ExprRef("width / 60")
    )
    by_model: dict[str, Any] = {
        "shorthand": "model:N",
        "sort": IN_ROW_ORDER,
        "legend": alt.Legend(
            columns=alt.ExprRef("width < 450 ? 2 : 4"), labelLimit=140, symbolOpacity=1
        ),
    }
    marks: alt.Chart = (
        numbered_layer("scores")
        .mark_point(
            filled=True,
            size=alt.ExprRef(f"{_ON_A_PHONE} ? 55 : 110"),
            opacity=alt.ExprRef("datum.is_left_out ? 0.25 : 0.9"),
        )
        .encode(
            x,
            _rows(
                labelLimit=190, labelFontWeight=alt.ExprRef("datum.value == 'Average' ? 700 : 400")
            ),
            alt.Color(scale=alt.Scale(range=_MODEL_COLOURS), **by_model),
            alt.Shape(scale=alt.Scale(range=_MODEL_SHAPES), **by_model),
            tooltip=[
                alt.Tooltip("model:N", title="Model"),
                alt.Tooltip("name:N", title="Benchmark"),
                tip("score", "Score", ".1f"),
            ],
        )
        .properties(height=alt.Step(23))
    )
    return marks
