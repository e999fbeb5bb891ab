"""Labelled bars and a histogram, for the scores of texts and the probabilities of tokens.

metrics/formulas/bars.py builds the rows that these designs draw.
"""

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
    layer,
    numbered_layer,
    tip,
)

_FROM_ZERO = alt.Scale(domainMin=0, nice=False)
_COLOUR = alt.Color(
    "role:N", scale=alt.Scale(domain=list(COLOURS), range=list(COLOURS.values())), legend=None
)
_OPACITY = 0.6
# Streamlit ignores the padding in a chart's config, which would leave the last tick on the edge.
_PADDING = {"right": 12, "bottom": 8}
_TOOLTIP = [alt.Tooltip("label:N", title="Bar"), alt.Tooltip("text:N", title="Value")]
_LABEL = "slice(datum.value, indexof(datum.value, ' ') + 1)"
_LABEL_WIDTH = "max(150, 0.45 * (containerSize()[0] || 0))"
# A bar's key starts with its place, which tells equal labels apart. The axis omits it.
_ROW = alt.Y(
    "key:N",
    title=None,
    sort=IN_ROW_ORDER,
    scale=alt.Scale(paddingInner=0.18, paddingOuter=0.1),
    axis=alt.Axis(labelExpr=_LABEL, labelLimit=alt.ExprRef(_LABEL_WIDTH)),
)


def _labelled(rows: alt.Chart, title: str, scale: alt.Scale = _FROM_ZERO) -> list[alt.Chart]:
    """Return the layers that draw each row as a bar with its value, on a track of full length."""
    return [
        rows.mark_bar(color=FAINT, opacity=0.08).encode(across("top", title, scale)),
        rows.transform_filter("isValid(datum.value)")
        .mark_bar(opacity=_OPACITY)
        .encode(across("value", title, scale), _COLOUR),
        rows.mark_text(
            fontSize=13,
            fontWeight=alt.ExprRef("datum.is_bold ? 700 : 400"),
            align=alt.ExprRef("datum.is_long ? 'right' : 'left'"),
            dx=alt.ExprRef("datum.is_long ? -5 : 5"),
            dy=1,
        ).encode(across("end", title, scale), text="text:N"),
    ]


def _marks(title: str) -> list[alt.Chart]:
    """Return the layers that draw a vertical line for each result, with its name above the plot."""
    marks = layer("marks").encode(across("value", title, _FROM_ZERO))
    return [
        marks.mark_rule(
            color=INK,
            strokeWidth=1.5,
            strokeDash=alt.ExprRef("datum.level ? [2, 3] : [6, 3]"),
            y=alt.ExprRef("-14 - 16 * datum.level"),
            y2=alt.ExprRef("height"),
        ).encode(tooltip=alt.Tooltip("label:N", title="Line")),
        marks.mark_text(
            fontWeight=600,
            y=alt.ExprRef("-9 - 16 * datum.level"),
            align=alt.ExprRef("datum.is_late ? 'right' : 'left'"),
            dx=alt.ExprRef("datum.is_late ? -4 : 4"),
        ).encode(text="label:N"),
    ]


def bars(title: str, step: int) -> Layers:
    """Return one labelled bar for each row. `step` is the height of a row in pixels."""
    rows = numbered_layer("bars").encode(_ROW, tooltip=_TOOLTIP)
    return alt.layer(*_labelled(rows, title)).properties(height=alt.Step(step), padding=_PADDING)


def large_bars(title: str, step: int) -> Layers:
    """Return labelled bars whose text is large enough for a slide, except on a phone."""
    size = alt.ExprRef("(containerSize()[0] || 999) < 480 ? 13 : 16")
    row = _ROW.axis(labelExpr=_LABEL, labelLimit=200, labelFontSize=size)
    track, bar, text = _labelled(numbered_layer("bars").encode(row, tooltip=_TOOLTIP), title)
    text.mark.fontSize = size
    return alt.layer(track, bar, text).properties(height=alt.Step(step), padding=_PADDING)


def marked_bars(title: str, step: int, noun: str = "") -> Layers:
    """Return labelled bars, crossed by a line for each result that sums them up.

    The values stand in a column to the right, where no line can cross them. That leaves a phone
    little room for labels, so if the rows have a `noun` it numbers them instead: "Segment 1".
    """
    is_narrow = "(containerSize()[0] || 999) < 480"
    label = f"{is_narrow} ? '{noun} ' + (parseInt(datum.value) + 1) : {_LABEL}" if noun else _LABEL
    row = _ROW.axis(labelExpr=label, labelLimit=alt.ExprRef(f"{is_narrow} ? 90 : {_LABEL_WIDTH}"))
    rows = numbered_layer("bars").encode(row, tooltip=_TOOLTIP)
    track, bar, _ = _labelled(rows, title)
    text = rows.mark_text(fontSize=13, align="left", dx=8, x="width").encode(text="text:N")
    return alt.layer(track, bar, *_marks(title), text).properties(height=alt.Step(step))


def in_groups(rows: alt.Chart, title: str) -> list[alt.Chart]:
    """Return the layers that draw a labelled bar for each `member` of a group of rows."""
    member = alt.YOffset("member:N", sort=IN_ROW_ORDER, scale=alt.Scale(paddingInner=0.08))
    group = _ROW.scale(paddingInner=0.22, paddingOuter=0.1)
    track, bar, text = _labelled(rows.encode(group, member, tooltip=_TOOLTIP), title)
    text.mark.dy = 2.5
    return [track, bar, text]


def grouped_bars(title: str, step: int) -> Layers:
    layers = in_groups(numbered_layer("bars"), title)
    return alt.layer(*layers).properties(height=alt.Step(step), padding=_PADDING)


def draggable_bar(title: str, step: int) -> Layers:
    """Return labelled bars, of which one follows the dial. The dataset `stops` holds that one.

    The other bars fade during a drag, because only the server can say where they will end up.
    """
    rows = numbered_layer("bars").encode(_ROW, tooltip=_TOOLTIP)
    track, _, _ = _labelled(rows, title, UNIT)
    _, others, texts = _labelled(rows.transform_filter("!datum.is_bold"), title, UNIT)
    # The moving bar takes its place from its track, so its own row number must never be the least.
    moving = layer("stops").transform_filter(AT_DIAL)
    moving = moving.transform_calculate(value="datum.end", row_number="MAX_VALUE")
    _, bar, text = _labelled(moving.encode(_ROW), title, UNIT)
    handle = moving.encode(across("end", title))
    others.mark.opacity = alt.ExprRef(f"dial ? 0.15 : {_OPACITY}")
    texts.mark.opacity = alt.ExprRef("dial ? 0.3 : 1")
    line = handle.mark_rule(color=COLOURS["own"], strokeWidth=3)
    grip = handle.mark_text(text="◂ drag ▸", y=-10, fontSize=14, fontWeight=600)
    drawn = following_dial(track, others, bar, line, grip, texts, text)
    padding = {"left": 2, "right": 12, "top": 4, "bottom": 12}
    return drawn.properties(height=alt.Step(step), padding=padding)


def histogram(title: str, counted: str) -> Layers:
    """Return a histogram, crossed by a line for each result. `counted` is the y axis's title."""
    count = alt.Y("count:Q", title=counted, axis=alt.Axis(tickCount=4, tickMinStep=1, format=",d"))
    tooltip = [tip("low", "From", ".2f"), tip("high", "To", ".2f"), tip("count", counted, ",d")]
    bins = (
        layer("bins")
        .mark_rect(color=FAINT, opacity=_OPACITY, x2Offset=-1)
        .encode(across("low", title, _FROM_ZERO), count, x2="high:Q", y2=alt.datum(0))
        .encode(tooltip=tooltip)
    )
    return alt.layer(bins, *_marks(title)).properties(height=220)
