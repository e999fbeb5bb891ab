"""The charts of the overall score: on a colour scale, and against the weight and the method."""

import altair as alt

from .base import INK, Layers, across, layer, own_point, tip, upward

_RED_TO_GREEN = ["#c62828", "#f2c94c", "#0b5d2e"]


def colour_scale(one: str) -> Layers:
    """Return a band of coloured `slices`, with the `own` score above it and the `models` below.

    `one` says what a score of 1 stands for.
    """
    scale = alt.Scale(nice=False, zero=False)
    x = across("score", f"Overall score (1 is {one})", scale, tickCount=6)
    tones = alt.Scale(domain=[0, 1, 2], range=_RED_TO_GREEN, clamp=True, interpolate="rgb")
    colour = alt.Color("tone:Q", scale=tones, legend=None)
    tooltip = [alt.Tooltip("name:N", title="Model"), tip("score", "Overall score")]
    models, own = (layer(name).encode(x, tooltip=tooltip) for name in ("models", "own"))
    align = alt.ExprRef("datum.place > 0.8 ? 'right' : datum.place < 0.2 ? 'left' : 'center'")
    key = [
        "Red to orange: below every reference model.",
        "Yellow to green: from their weakest to their best.",
    ]
    title = alt.Title(
        "This model and the reference models (letters)", subtitle=key, subtitleFontSize=14
    )
    return alt.layer(
        layer("slices").mark_rect(y=34, y2=58).encode(x, alt.X2("to:Q"), colour),
        models.mark_rule(y=34, y2=64, color=INK, strokeWidth=1.5),
        models.mark_text(y=74, fontSize=14, fontWeight=600).encode(text="label:N"),
        own.mark_point(y=27, shape="triangle-down", size=190, filled=True, opacity=1, color=INK),
        own.mark_text(y=9, align=align, fontSize=14, fontWeight=700).encode(text="label:N"),
    ).properties(height=84, title=title)


def alternatives(*methods: str) -> Layers:
    """Return the overall score against the weight of sentiment, with a line for each method."""
    x = across("weight", "Weight of sentiment, w")
    y = upward("overall", "Overall score", alt.Scale(zero=False))
    dash = alt.StrokeDash(
        "method:N",
        scale=alt.Scale(domain=list(methods), range=[[1, 0], [9, 4], [2, 3], [9, 3, 2, 3]]),
        legend=alt.Legend(symbolStrokeColor=INK, symbolSize=700, columns=2),
    )
    tooltip = [
        alt.Tooltip("method:N", title="Method"),
        tip("weight", "Weight", ".2f"),
        tip("overall", "Overall score"),
    ]
    lines = layer("lines").encode(x, y, tooltip=tooltip)
    point = own_point().encode(x, y, tooltip=tooltip)
    return alt.layer(
        lines.mark_line(color=INK, strokeWidth=2).encode(dash),
        lines.mark_point(size=160, opacity=0),
        point,
        point.mark_text(dy=-15, fontSize=13, fontWeight=700).encode(
            text=alt.value("Your settings")
        ),
    ).properties(height=220)
