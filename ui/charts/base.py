"""The charts that have yet to move to metrics/render/charts/ are drawn through this module."""

# ruff: noqa
# mypy: ignore-errors
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any
import pyarrow as pa, streamlit as st
from metrics.render.charts import Spec
from metrics.render.charts.base import *
from metrics.core.evidence import Rows


def spec(build):
    @cache
    def built(*a, **k):
        whole = build(*a, **k).to_dict(validate=False)
        whole["config"].pop("view", None)
        whole["config"] |= CONFIG
        return whole

    return built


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
