"""Curves that show how a text's score would change with its input, with the visitor's point."""

from typing import Any

import altair as alt

from .base import FAINT, INK, UNIT, Layers, across, layer, own_point, tip, upward

_AXES: dict[str, tuple[alt.Scale, dict[str, Any]]] = {
    "unit": (UNIT, {}),
    "open": (alt.Scale(zero=True), {}),
    "whole": (alt.Scale(zero=True, nice=False), {"tickMinStep": 1}),
}
_FIFTHS: dict[str, Any] = {"values": [n / 5 for n in range(6)], "tickCount": 6}
# Both axes run past 1, so that a perfect score has room for its point and its label.
ROOMY_AXES = (
    across("recall", "Recall", alt.Scale(domain=[0, 1.05], nice=False), **_FIFTHS),
    upward("precision", "Precision", alt.Scale(domain=[0, 1.1], nice=False), **_FIFTHS),
)


def curve(x_title: str, x_kind: str, y_title: str, y_kind: str) -> Layers:
    """Return the line through the rows of `curve`, with the labelled row of `point` on it.

    Each axis is of a kind in `_AXES`. A row of `guide` is a labelled vertical line.
    """
    (x_scale, x_ticks), (y_scale, y_ticks) = _AXES[x_kind], _AXES[y_kind]
    x, y = across("x", x_title, x_scale, **x_ticks), upward("y", y_title, y_scale, **y_ticks)
    tooltip = [tip("x", x_title, ",.4~f"), tip("y", y_title)]
    line, guide = layer("curve").encode(x, y), layer("guide").encode(x)
    label = layer("point").mark_text(
        fontSize=13,
        fontWeight=600,
        align=alt.ExprRef("datum.is_late ? 'right' : 'left'"),
        dx=alt.ExprRef("datum.is_late ? -10 : 10"),
        dy=-12,
    )
    return alt.layer(
        guide.mark_rule(color=FAINT, strokeDash=[4, 3]),
        guide.mark_text(align="right", dx=-5, y=alt.ExprRef("height - 10")).encode(text="label:N"),
        line.mark_line(color=INK, strokeWidth=2),
        line.mark_point(size=200, opacity=0).encode(tooltip=tooltip),
        own_point().encode(x, y, tooltip=tooltip),
        label.encode(x, y, text="label:N"),
    ).properties(height=230)


def cut_or_padded() -> Layers:
    """Return the paths that a candidate takes across the precision–recall plane.

    One is for the candidate cut shorter and the other for it padded. Both start at `point`.
    """
    tooltip = [
        tip("length", "Tokens in the candidate", ",d"),
        tip("precision", "Precision"),
        tip("recall", "Recall"),
        tip("f1", "F1"),
    ]
    recall, precision = ROOMY_AXES
    dashes = alt.Scale(domain=["cut", "padded"], range=[[1, 0], [5, 3]])
    dash = alt.StrokeDash("change:N", scale=dashes, legend=None)
    paths = layer("paths").encode(recall, precision)
    # No path lies to the right of the candidate’s own point, so its label goes there if it fits.
    is_beside, is_late = "!datum.change && datum.recall <= 0.65", "datum.recall > 0.65"
    labels = layer("labels").mark_text(
        fontSize=14,
        fontWeight=600,
        align=alt.ExprRef(
            f"{is_late} ? 'right' : {is_beside} || datum.recall < 0.15 ? 'left' : 'center'"
        ),
        dx=alt.ExprRef(f"{is_beside} ? 12 : {is_late} ? -7 : 0"),
        dy=alt.ExprRef(f"datum.change ? 16 : {is_beside} ? 0 : -15"),
    )
    return alt.layer(
        paths.mark_line(color=INK, strokeWidth=2).encode(dash, order="length:Q"),
        paths.mark_point(color=INK, filled=True, size=55, opacity=1).encode(tooltip=tooltip),
        own_point().encode(recall, precision, tooltip=tooltip),
        labels.encode(recall, precision, text="label:N"),
    ).properties(height=320)
