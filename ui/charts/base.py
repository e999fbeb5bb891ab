"""What all charts share: colours, axes and the way they are drawn."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache, wraps
from typing import Any, ParamSpec

import altair as alt
import pyarrow as pa
import streamlit as st

from metrics.assets import asset

Spec = dict[str, Any]
Rows = Sequence[Mapping[str, object]]
Layers = alt.LayerChart | alt.FacetChart
P = ParamSpec("P")

# The stylesheet's palette, so that a colour means the same in text and in charts.
COLOURS = dict(re.findall(r"--([\w-]+): (#[0-9a-f]{6});", asset("styles/explanation.css")))
INK = "currentColor"
FAINT = COLOURS["tn"]
UNIT = alt.Scale(domain=[0, 1])
_CELLS = ["TP", "FN", "FP", "TN"]
BY_CELL = alt.Color(
    "cell:N",
    scale=alt.Scale(domain=_CELLS, range=[COLOURS[cell.lower()] for cell in _CELLS]),
    legend=alt.Legend(symbolOpacity=0.9),
)
SERIES = {
    "precision": (COLOURS["precision"], [1, 0]),
    "recall": (COLOURS["recall"], [7, 3]),
    "F1": (INK, [1, 0]),
    "accuracy": (FAINT, [2, 3]),
}
_TEXT = {"labelColor": INK, "titleColor": INK, "labelFontSize": 12, "titleFontSize": 13}
_LOOK = {
    "axis": {**_TEXT, "domain": True, "domainColor": FAINT, "labelPadding": 6, "titlePadding": 8},
    "legend": {
        **_TEXT,
        "labelFontSize": 13,
        "orient": "top",
        "title": None,
        "padding": 0,
        "offset": 6,
    },
    "title": {"color": INK, "fontSize": 13, "fontWeight": 600, "offset": 6},
    "text": {"color": INK, "fontSize": 12},
    # A screen reader gets the chart’s description, not a label for each of its marks.
    "aria": False,
    "mark": {"aria": False},
}


def spec(build: Callable[P, Layers]) -> Callable[P, Spec]:
    """Turn a function that builds a chart into one that returns its spec, built once."""

    @wraps(build)
    def built(*args: P.args, **kwargs: P.kwargs) -> Spec:
        whole: Spec = build(*args, **kwargs).to_dict(validate=False)
        whole["config"].pop("view", None)
        whole["config"] |= _LOOK
        return whole

    return cache(built)  # type: ignore[return-value]


def across(field: str, title: str, scale: alt.Scale = UNIT, **axis: Any) -> alt.X:
    """Return a numeric x axis without grid lines. It runs from 0 to 1 by default."""
    look = alt.Axis(**{"tickCount": 5, "grid": False, **axis})
    return alt.X(f"{field}:Q", title=title, scale=scale, axis=look)


def upward(field: str, title: str | None, scale: alt.Scale = UNIT, **axis: Any) -> alt.Y:
    return alt.Y(f"{field}:Q", title=title, scale=scale, axis=alt.Axis(**{"tickCount": 5, **axis}))


def layer(name: str) -> alt.Chart:
    return alt.Chart(alt.NamedData(name))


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


def clickable(*fields: str, nearest: bool = False) -> alt.Parameter:
    """Return the point selection whose fields `draw` passes to `on_click`.

    The selection is cleared when the pointer leaves. Otherwise a second click on the same point
    would not trigger the callback.
    """
    return alt.selection_point("picked", fields=list(fields), nearest=nearest, clear="pointerleave")


def tabulate(datasets: Mapping[str, Rows | pa.Table]) -> dict[str, pa.Table]:
    return {
        name: rows if isinstance(rows, pa.Table) else pa.Table.from_pylist(list(rows))
        for name, rows in datasets.items()
    }


def draw(
    chart: Spec,
    describes: str,
    datasets: Mapping[str, Rows | pa.Table],
    on_click: Callable[..., None] | None = None,
) -> None:
    """Draw a chart, sending only the datasets that it names.

    `on_click` is called with the fields of the clicked point as keyword arguments.
    """
    layers = chart.get("layer", [chart])
    used = {part.get("data", chart.get("data", {})).get("name") for part in layers}
    tables = tabulate({name: rows for name, rows in datasets.items() if name in used})
    options: dict[str, Any] = {}
    if on_click:

        def clicked() -> None:
            for point in st.session_state[describes]["selection"].get("picked", []):
                on_click(**point)

        options = {"key": describes, "on_select": clicked, "selection_mode": "picked"}
    st.vega_lite_chart({**chart, "datasets": tables}, width="stretch", alt=describes, **options)
