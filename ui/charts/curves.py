"""The charts on /thresholds, which mark the chosen threshold and preview the one hovered over."""

from typing import Any

import altair as alt

from . import base
from .base import COLOURS, FAINT, INK, Layers, across, layer, own_point, spec, upward
from .landscape import PRECISION, RECALL, iso_f1

HEIGHT = 205
# A domain taken from the marks would be worked out anew, and every mark moved, at each threshold.
_ENDS = alt.ExprRef("pluck(data('ends'), 'threshold')")
_THRESHOLD = across("threshold", "Threshold", alt.Scale(domain=_ENDS, zero=False, nice=False))
_FALSE_ALARMS = across("fpr", "False alarm rate: FP ÷ negatives")
_RECALL_UP = upward("recall", "Recall", grid=False)
_FORMATS = {
    **dict.fromkeys(("precision", "recall", "F1"), ".4f"),
    **dict.fromkeys(("TP", "FP", "FN", "TN"), ","),
}
# The tooltip is computed once for each point. A list of tooltip fields would be formatted again at
# every edit.
_PREVIEW = "{{'Preview of threshold': format(datum.threshold, '.4~g'), {}}}".format(
    ", ".join(f"{name}: format(datum.{name}, '{form}')" for name, form in _FORMATS.items())
)


def _preview(x: alt.X, y: alt.Y | None = None) -> list[alt.Chart]:
    """Return the layers that preview the threshold under the pointer, and let a click choose it.

    The preview is a dashed line or a hollow ring, unlike the chosen threshold's solid mark.
    """
    nearest = {"nearest": True, "fields": ["threshold"], "empty": False}
    hover = alt.selection_point("hover", on="pointermove", clear="pointerout", **nearest)  # type: ignore[arg-type]
    click = base.clickable("threshold", nearest=True)
    points = layer("curve").encode(x, *([y] if y else []))
    if y:
        marker = points.mark_point(size=130, color=INK, strokeWidth=1.5)
    else:
        marker = points.mark_rule(color=INK, strokeDash=[3, 3])
    return [
        marker.transform_filter(hover),
        points.transform_calculate(preview=_PREVIEW)
        .mark_text(text="")  # It catches the pointer, and gives the browser nothing to paint.
        .encode(tooltip="preview:N")
        .add_params(hover, click),
    ]


def _chosen_line() -> list[alt.Chart]:
    """Return the line at the chosen threshold, and an invisible layer for the axis's ends.

    `draw` sends a dataset only if a layer uses it.
    """
    line = layer("point").mark_rule(color=COLOURS["own"], strokeWidth=2.5)
    return [part.encode(_THRESHOLD) for part in (line, layer("ends").mark_text(text=""))]


@spec
def against_threshold_spec() -> Layers:
    series = base.by_series("precision", "recall", "F1")
    lines = (
        layer("curve")
        .transform_fold(["precision", "recall", "F1"], as_=["series", "score"])
        .mark_line(interpolate="step-before", strokeWidth=2)
        .encode(_THRESHOLD, upward("score", None, tickCount=3), **series)
    )
    return alt.layer(lines, *_chosen_line(), *_preview(_THRESHOLD)).properties(height=HEIGHT)


def _line(x: alt.X, y: alt.Y, **look: Any) -> alt.Chart:
    line: alt.Chart = layer("path").mark_line(**{"color": INK, "strokeWidth": 2, **look})
    return line.encode(x, y, order="rank:Q")


@spec
def pr_spec() -> Layers:
    chance = layer("chance").encode(PRECISION)
    return alt.layer(
        *iso_f1(),
        chance.mark_rule(color=FAINT, strokeDash=[4, 3]),
        chance.mark_text(text="chance", align="left", x=4, dy=-7, opacity=0.75),
        _line(RECALL, PRECISION, interpolate="step-before"),
        own_point().encode(RECALL, PRECISION),
        *_preview(RECALL, PRECISION),
    ).properties(height=HEIGHT, title="Precision–recall curve")


def _diagonal() -> list[alt.Chart]:
    ends = alt.Chart(alt.sequence(0, 1.1, 0.5, as_="fpr")).transform_calculate(recall="datum.fpr")
    ends = ends.encode(_FALSE_ALARMS, _RECALL_UP)
    label = ends.transform_filter("datum.fpr == 0.5")
    return [
        ends.mark_line(color=FAINT, strokeDash=[4, 3], strokeWidth=1),
        label.mark_text(text="chance", align="left", dx=6, dy=8, opacity=0.75),
    ]


@spec
def roc_spec() -> Layers:
    return alt.layer(
        *_diagonal(),
        _line(_FALSE_ALARMS, _RECALL_UP),
        own_point().encode(_FALSE_ALARMS, _RECALL_UP),
        *_preview(_FALSE_ALARMS, _RECALL_UP),
    ).properties(height=HEIGHT, title="ROC curve")


@spec
def average_precision_spec() -> Layers:
    colour = COLOURS["precision"]
    steps = layer("steps").mark_rect(color=colour, opacity=0.3, stroke=colour)
    steps = steps.encode(RECALL, alt.X2("from:Q"), PRECISION, alt.Y2(datum=0))
    title = "Shaded steps: AP. Dashed line: the trapezoid."
    return alt.layer(steps, _line(RECALL, PRECISION, strokeDash=[5, 3]), height=HEIGHT, title=title)
