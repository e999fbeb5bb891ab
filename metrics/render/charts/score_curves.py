"""Curves that show how a text's score would change with its input, with the visitor's point."""

from typing import Any

import altair as alt

from .base import COLOURS, FAINT, INK, UNIT, Layers, across, layer, own_point, tip, upward
from .precision_recall import ISO_F1_CAPTION, PRECISION, iso_f1

_POWERS = [10.0**n for n in range(-6, 7)]
_AXES: dict[str, tuple[alt.Scale, dict[str, Any]]] = {
    "unit": (UNIT, {}),
    "open": (alt.Scale(zero=True), {}),
    "whole": (alt.Scale(zero=True, nice=False), {"tickMinStep": 1}),
    "log": (alt.Scale(type="log"), {"values": _POWERS, "tickCount": len(_POWERS), "format": "~g"}),
}
# This axis runs past 1, so that a path at full recall stays clear of the labels of F1.
WIDE_RECALL = across("recall", "Recall", alt.Scale(domain=[0, 1.04], nice=False))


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


def cut_or_padded(has_paths: bool) -> Layers:
    """Return the paths that a candidate takes across the precision–recall plane.

    One is for the candidate cut shorter and the other for it padded. Both start at `point`.
    """
    tooltip = [
        tip("length", "Tokens in the candidate", ",d"),
        tip("precision", "Precision"),
        tip("recall", "Recall"),
        tip("f1", "F1"),
    ]
    recall = WIDE_RECALL
    curves, names = (each.encode(recall) for each in iso_f1())
    names.mark.dx = alt.ExprRef("4 + 0.04 * width")
    own = COLOURS["own"]
    legend = alt.Legend(
        labelExpr="datum.value == 'cut' ? 'Last words removed' : 'Unrelated words added'",
        labelFontSize=12,
        symbolType="stroke",
        symbolStrokeColor=own,
        symbolStrokeWidth=2,
        symbolSize=400,
        offset=12,
    )
    dashes = alt.Scale(domain=["cut", "padded"], range=[[1, 0], [5, 3]])
    dash = alt.StrokeDash("change:N", scale=dashes, legend=legend if has_paths else None)
    paths = layer("paths").encode(recall, PRECISION)
    labels = layer("labels").mark_text(
        fontSize=13,
        fontWeight=600,
        align=alt.ExprRef("datum.recall > 0.5 ? 'right' : 'left'"),
        dx=alt.ExprRef("datum.recall > 0.5 ? -9 : 2"),
        dy=alt.ExprRef("datum.is_above ? -13 : 13"),
    )
    title = "What if the candidate were shorter or longer?" if has_paths else "Precision and recall"
    return alt.layer(
        curves,
        names,
        paths.mark_line(color=own, strokeWidth=2).encode(dash, order="length:Q"),
        paths.mark_point(color=own, filled=True, size=45, opacity=1).encode(tooltip=tooltip),
        own_point().encode(recall, PRECISION, tooltip=tooltip),
        labels.encode(recall, PRECISION, text="label:N"),
    ).properties(height=160, title=alt.Title(title, subtitle=ISO_F1_CAPTION))
