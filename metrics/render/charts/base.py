"""What all charts share: colours, axes, tooltips and selections."""

import re
from typing import Any

import altair as alt

from ...assets import asset

Layers = alt.LayerChart | alt.FacetChart

# The stylesheet's palette, so that a colour means the same in text and in charts.
COLOURS = dict(re.findall(r"--([\w-]+): (#[0-9a-f]{6});", asset("styles/explanation.css")))
# The colour of the surrounding text, which suits both the light and the dark theme.
INK = "currentColor"
FAINT = COLOURS["tn"]
UNIT = alt.Scale(domain=[0, 1])
_CELLS = ["TP", "FN", "FP", "TN"]
CELL_COLOURS = alt.Scale(domain=_CELLS, range=[COLOURS[cell.lower()] for cell in _CELLS])
BY_CELL = alt.Color("cell:N", scale=CELL_COLOURS, legend=alt.Legend(symbolOpacity=0.9))
SERIES = {
    "precision": (COLOURS["precision"], [1, 0]),
    "recall": (COLOURS["recall"], [7, 3]),
    "F1": (INK, [1, 0]),
    "accuracy": (FAINT, [2, 3]),
}
_TEXT = {"labelColor": INK, "titleColor": INK, "labelFontSize": 12, "titleFontSize": 13}
CONFIG = {
    "background": "transparent",
    "padding": {"left": 2, "right": 12, "top": 4, "bottom": 4},
    "view": {"stroke": None},
    "axis": {
        **_TEXT,
        "titleFontWeight": 400,
        "titlePadding": 6,
        "labelPadding": 3,
        "domain": True,
        "domainColor": FAINT,
        "ticks": True,
        "tickColor": FAINT,
        "gridColor": FAINT,
        "gridOpacity": 0.22,
    },
    # A label that ends flush with the chart's edge would lose its last pixels in a wider font.
    "axisX": {"labelFlushOffset": -3},
    "axisQuantitative": {"grid": True},
    "axisBand": {"ticks": False, "labelPadding": 6, "labelFontSize": 13},
    "legend": {
        **_TEXT,
        "labelFontSize": 13,
        "orient": "top",
        "title": None,
        "padding": 0,
        "offset": 6,
    },
    "title": {
        "color": INK,
        "fontSize": 14,
        "fontWeight": 600,
        "anchor": "start",
        "offset": 6,
        "subtitleColor": INK,
        "subtitleFontSize": 12,
    },
    "text": {"color": INK, "fontSize": 12},
    # A screen reader gets the chart’s description, not a label for each of its marks.
    "aria": False,
    # Streamlit would give every mark a tooltip of its raw fields.
    "mark": {"aria": False, "tooltip": False},
}


def across(field: str, title: str | list[str], scale: alt.Scale = UNIT, **axis: Any) -> alt.X:
    """Return a numeric x axis with ticks and gridlines. It runs from 0 to 1 by default."""
    look = alt.Axis(**{"tickCount": 5, "grid": True, **axis})
    return alt.X(f"{field}:Q", title=title, scale=scale, axis=look)


def upward(field: str, title: str, scale: alt.Scale = UNIT, **axis: Any) -> alt.Y:
    """Return a numeric y axis with ticks and gridlines. It runs from 0 to 1 by default."""
    look = alt.Axis(**{"tickCount": 5, "grid": True, **axis})
    return alt.Y(f"{field}:Q", title=title, scale=scale, axis=look)


def layer(name: str) -> alt.Chart:
    """Return a chart on the dataset of this name, whose rows come from `Chart.datasets`."""
    return alt.Chart(alt.NamedData(name))


# With `sort=None`, Vega moves a label to the end of its axis when its row is edited.
IN_ROW_ORDER = alt.EncodingSortField("row_number", op="min")


def numbered_layer(name: str) -> alt.Chart:
    """Return a chart on this dataset, whose labels can be sorted by IN_ROW_ORDER."""
    numbered: alt.Chart = layer(name).transform_window(row_number="row_number()")
    return numbered


def tip(field: str, title: str, number_format: str = ".4f") -> alt.Tooltip:
    """Return one numeric line of a tooltip."""
    return alt.Tooltip(f"{field}:Q", title=title, format=number_format)


def side_of(is_late: str) -> alt.ExprRef:
    """Return the alignment of a label that stands to the right of its mark, unless `is_late`."""
    return alt.ExprRef(f"{is_late} ? 'right' : 'left'")


def inside_plot(field: str) -> alt.ExprRef:
    """Return an alignment that centres a label on its mark, except near an edge of the plot."""
    at = f"scale('x', datum.{field})"
    return alt.ExprRef(f"{at} < 80 ? 'left' : {at} > width - 80 ? 'right' : 'center'")


def by_series(*names: str) -> dict[str, Any]:
    """Return encodings that give each named line the same colour and dash on every page."""
    colours, dashes = zip(*(SERIES[name] for name in names), strict=True)
    legend = alt.Legend(symbolType="stroke", symbolStrokeWidth=2.5, symbolSize=400)
    return {
        "color": alt.Color("series:N", scale=alt.Scale(domain=names, range=colours), legend=legend),
        "strokeDash": alt.StrokeDash("series:N", scale=alt.Scale(domain=names, range=dashes)),
    }


def own_point(name: str = "point") -> alt.Chart:
    """Return the layer that marks the visitor's input, in the same style on every chart."""
    point: alt.Chart = layer(name).mark_point(
        size=150, filled=True, opacity=1, color=COLOURS["own"]
    )
    return point


def clickable(*fields: str) -> alt.Parameter:
    """Return the point selection whose fields a page passes to its `on_click`.

    The selection is cleared when the pointer leaves. Otherwise a second click on the same point
    would not trigger the callback.
    """
    return alt.selection_point("picked", fields=list(fields), clear="pointerleave")


# A chart with this parameter follows the outline's `Dial`, whether or not it can be dragged.
DIAL_VALUE = alt.param("dial", value="", bind=alt.BindDirect(element="#dial-value"))


def following_dial(*layers: alt.Chart, places: tuple[str, ...] = ("x",)) -> Layers:
    """Return these layers as a chart on which a drag moves the outline's `Dial`.

    `places` names the stops' places that lie along the x axis and, if there are two, the y axis.
    assets/scripts/dial.js finds the plotting area by the name of the first layer, and sets the
    parameter `dial` to the value of the stop under the pointer. On a page with no dial, and in an
    export, the parameter is empty.
    """
    area = (
        alt.Chart(alt.sequence(0, 1), name=f"dial_{'_'.join(places)}")
        .mark_rect(color="transparent")
        .encode(x=alt.value(0), x2=alt.value("width"), y=alt.value(0), y2=alt.value("height"))
    )
    return alt.layer(area, *layers).add_params(DIAL_VALUE)


# A filter that keeps the rows of the dial's present stop. Each row holds its stop's `value`, and
# `is_now` marks the stop that Python drew.
AT_DIAL = "dial ? datum.value == dial : datum.is_now"
