"""The charts of a threshold: the cases, the trade-off, and the precision–recall and ROC curves.

`cases`, `trade_off`, `pr_curve` and `roc_curve` share one draggable threshold. The dataset "stops"
has a row for each value that a drag can give it. All rows come from
metrics/classification/thresholds/chart_data.py.
"""

from typing import Any

import altair as alt

from .base import (
    AT_DIAL,
    BY_CELL,
    CELL_COLOURS,
    COLOURS,
    FAINT,
    INK,
    Layers,
    across,
    by_series,
    following_dial,
    layer,
    own_point,
    tip,
    upward,
)
from .precision_recall import PRECISION, RECALL

_THRESHOLD_COLOUR = COLOURS["own"]
ROC_AXES = across("fpr", "False positive rate"), upward("recall", "True positive rate (recall)")
# Before any drag, the threshold is that of the first stop, which is the one that was scored.
_THRESHOLD = "dial ? toNumber(dial) : length(data('stops')) ? data('stops')[0].threshold : 0"
_SCORES = "precision", "recall", "F1", "accuracy"
_TOOLTIP = [
    tip("threshold", "Threshold", ".6~g"),
    *(tip(name, name.capitalize()) for name in _SCORES),
    tip("fpr", "False positive rate"),
]
_SQUARE = alt.param("height", expr="width")


def _score_axis(title: str, low: float, high: float, ticks: int) -> alt.X:
    scale = alt.Scale(domain=[low, high], nice=False, zero=False)
    return across("x", title, scale, tickCount=ticks, format=",.10~g", labelOverlap=True)


def _at_threshold() -> alt.Chart:
    """Return a layer whose only row is that of the present threshold."""
    row: alt.Chart = layer("stops").transform_filter(AT_DIAL)
    return row


def _corner(cell: str, name: str, is_right: bool, is_top: bool) -> alt.Chart:
    """Return the label in one corner of the cases, which counts one cell of the matrix."""
    count = f"format(datum.{cell}, ',') + ' {name}' + (datum.{cell} == 1 ? '' : 's') + ' ({cell})'"
    label: alt.Chart = (
        _at_threshold()
        .transform_calculate(label=count)
        .mark_text(
            align="right" if is_right else "left",
            baseline="top" if is_top else "bottom",
            dx=-6 if is_right else 6,
            dy=4 if is_top else -4,
            fontSize=alt.ExprRef("clamp(width / 30, 11, 15)"),
            fontWeight=700,
            color=COLOURS[cell.lower()],
        )
        .encode(
            x=alt.value("width" if is_right else 0),
            y=alt.value(0 if is_top else "height"),
            text="label:N",
        )
    )
    return label.properties(name=f"count_{cell}")


def cases(low: float, high: float, dot_size: float | None) -> Layers:
    """Draw the actual positives above a line and the negatives below it, along the score axis.

    `dot_size` is a dot's diameter as a share of the width. Without it, the cases are a histogram.
    """
    x = _score_axis("Score (at or above the threshold: predicted positive)", low, high, 10)
    scale = alt.Scale(nice=False)
    marks = layer("cases").transform_calculate(
        cell="datum.y >= 0 ? (datum.score >= threshold ? 'TP' : 'FN') : "
        "(datum.score >= threshold ? 'FP' : 'TN')"
    )
    colour = BY_CELL.copy().legend(None)
    outcome = alt.Tooltip("cell:N", title="Counts as")
    if dot_size:
        y = alt.Y("y:Q", scale=scale, axis=None)
        diameter = f"min(width, 4 * height) * {0.9 * dot_size}"
        marks = marks.mark_circle(opacity=1, size=alt.ExprRef(f"pow(max(3, {diameter}), 2)"))
        marks = marks.encode(x, y, colour, tooltip=[tip("score", "Score", ".6~g"), outcome])
    else:
        y = upward("y", "Cases", scale, orient="right", labelExpr="format(abs(datum.value), '~s')")
        bounds = [tip("x", "Scores from", ".6~g"), tip("x2", "Up to", ".6~g")]
        marks = marks.mark_bar(binSpacing=1.5, strokeWidth=0.8, orient="vertical").encode(
            x.bin("binned"),
            alt.X2("x2:Q"),
            y.stack(None),
            colour,
            # The outline keeps the bars of a very rare class visible.
            alt.Stroke("cell:N", scale=CELL_COLOURS, legend=None),
            tooltip=[*bounds, tip("count", "Cases", ","), outcome],
        )
    # The classes are named outside the plotting area, where the threshold cannot cross them.
    names = (
        layer("names")
        .transform_calculate(lines="['actually', datum.name]")
        .mark_text(
            angle=270,
            align=alt.ExprRef("datum.y > 0 ? 'right' : 'left'"),
            x=-25,
            fontSize=13,
            lineHeight=14,
            limit=74,
        )
    )
    handle = _at_threshold().transform_calculate(label="'◂ threshold ' + datum.value + ' ▸'")
    near_an_end = "datum.place < 0.15 ? 'left' : datum.place > 0.85 ? 'right' : 'center'"
    return (
        following_dial(
            _at_threshold()
            .mark_rect(color=_THRESHOLD_COLOUR, opacity=0.08)
            .encode(x, x2=alt.value("width")),
            alt.Chart(alt.sequence(0, 1, as_="y")).mark_rule(color=FAINT).encode(y),
            marks.properties(name="cases"),
            names.encode(y, text="lines:N"),
            # The line leaves out the rows of the counts, so that it never crosses them.
            _at_threshold()
            .mark_rule(color=_THRESHOLD_COLOUR, strokeWidth=3, y=22, y2=alt.ExprRef("height - 22"))
            .encode(x),
            handle.mark_text(
                y=-10,
                align=alt.ExprRef(near_an_end),
                color=_THRESHOLD_COLOUR,
                fontSize=14,
                fontWeight=700,
            )
            .encode(x, text="label:N")
            .properties(name="handle"),
            _corner("FN", "false negative", is_right=False, is_top=True),
            _corner("TP", "true positive", is_right=True, is_top=True),
            _corner("TN", "true negative", is_right=False, is_top=False),
            _corner("FP", "false positive", is_right=True, is_top=False),
        )
        .add_params(alt.param("threshold", expr=_THRESHOLD))
        .properties(height=150, padding={"left": 8, "right": 8, "top": 4, "bottom": 16})
    )


def trade_off(low: float, high: float, title: str, *scores: str) -> Layers:
    """Draw these scores, such as precision and recall, against the threshold."""
    x, y = _score_axis("Threshold", low, high, 5), upward("score", "Value")
    series = by_series(*scores)
    legend = {"symbolSize": 200, "columnPadding": 6, "labelOffset": 3, "offset": 2}
    series["color"] = series["color"].legend(symbolType="stroke", symbolStrokeWidth=2.5, **legend)
    lines = layer("stops").transform_fold(list(scores), as_=["series", "score"]).encode(x, y)
    return following_dial(
        lines.mark_line(interpolate="step-before", strokeWidth=2).encode(**series),
        _at_threshold().mark_rule(color=_THRESHOLD_COLOUR, strokeWidth=2).encode(x),
        lines.transform_filter(AT_DIAL).mark_circle(size=60, opacity=1).encode(series["color"]),
        layer("stops").mark_rule(opacity=0, strokeWidth=6).encode(x, tooltip=_TOOLTIP),
    ).properties(height=158, title=title)


def _curve(x: alt.X, y: alt.Y, **look: Any) -> alt.Chart:
    line: alt.Chart = layer("curve").mark_line(**{"color": INK, "strokeWidth": 2, **look})
    return line.encode(x, y, order="rank:Q")


def _baseline(x: alt.X, y: alt.Y, angle: int) -> list[alt.Chart]:
    """Return the dashed line of a classifier that scores at random, and its label."""
    line = layer("baseline").encode(x, y)
    label = line.transform_filter("datum.is_labelled").mark_text(
        text="random baseline", angle=angle, dy=alt.ExprRef("datum.precision < 0.12 ? -8 : 9")
    )
    return [line.mark_line(color=FAINT, strokeDash=[4, 4], strokeWidth=1.5), label]


def _with_threshold_point(
    x: alt.X, y: alt.Y, *layers: alt.Chart, fields: tuple[str, str]
) -> Layers:
    """Add the draggable point of the threshold to a curve. `fields` are those of its two axes."""
    point = own_point("stops").transform_filter(AT_DIAL).encode(x, y).properties(name="point")
    tooltips = layer("stops").mark_circle(size=250, opacity=0).encode(x, y, tooltip=_TOOLTIP)
    chart = following_dial(*layers, point, tooltips, places=fields)
    return chart.add_params(_SQUARE)


def pr_curve() -> Layers:
    axes = RECALL, PRECISION
    curve = _curve(*axes, interpolate="step-before")
    chart = _with_threshold_point(
        *axes, *_baseline(*axes, 0), curve, fields=("recall", "precision")
    )
    return chart.properties(title=alt.Title("Precision–recall curve", limit=0))


def roc_curve() -> Layers:
    axes = ROC_AXES
    chart = _with_threshold_point(
        *axes, *_baseline(*axes, 315), _curve(*axes), fields=("fpr", "recall")
    )
    return chart.properties(title=alt.Title("ROC curve"))


def _area(x: alt.X, y: alt.Y, interpolate: Any, angle: int, title: str) -> Layers:
    points = layer("curve").encode(x, y.copy().stack(None))
    tooltip = [tip("recall", "Recall"), tip("precision", "Precision"), _TOOLTIP[5]]
    label = layer("area").mark_text(
        align="left", x=0, y=-12, fontSize=14, fontWeight=700, color=_THRESHOLD_COLOUR
    )
    chart = alt.layer(
        points.mark_area(
            color=_THRESHOLD_COLOUR, opacity=0.2, interpolate=interpolate, order=False
        ),
        *_baseline(x, y, angle),
        _curve(x, y, interpolate=interpolate),
        label.encode(text="label:N").properties(name="area"),
        points.mark_circle(size=150, opacity=0).encode(tooltip=tooltip),
        title=title,
    )
    return chart.add_params(_SQUARE)


def pr_area() -> Layers:
    return _area(RECALL, PRECISION, "step-before", 0, "Precision–recall curve")


def roc_area() -> Layers:
    return _area(*ROC_AXES, "linear", 315, "ROC curve")
