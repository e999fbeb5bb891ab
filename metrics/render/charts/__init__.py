"""The Altair charts. A page, an export and a notebook all draw a chart from the same spec.

Each module holds functions that build a chart on named datasets. A `Chart` names one of them and
supplies the rows. Altair is slow to import and to build with, so it is loaded only when a chart is
first drawn, and each spec is built once for each process.
"""

from collections.abc import Hashable
from functools import lru_cache
from importlib import import_module
from typing import Any

from ...core.evidence import Chart

Spec = dict[str, Any]
EXPORT_WIDTH = 440


@lru_cache(maxsize=256)
def _spec(design: str, options: tuple[Hashable, ...]) -> Spec:
    from .base import CONFIG

    module, _, function = design.partition(".")
    chart = getattr(import_module(f".{module}", __name__), function)(*options)
    spec: Spec = chart.to_dict(validate=False)
    spec["config"].pop("view", None)
    # With "fit-x", a chart's height is that of its plotting area, whatever its labels need.
    autosize = {"type": "fit-x", "contains": "padding"}
    return {**spec, "autosize": autosize, "config": CONFIG | spec["config"]}


def spec_of(chart: Chart) -> Spec:
    """Return a chart's Vega-Lite spec, without its data. It is shared, so do not change it."""
    return _spec(chart.design, chart.options)


def to_svg(chart: Chart, width: int = EXPORT_WIDTH) -> str:
    """Return a chart as SVG, which takes its text colour from the document around it."""
    import vl_convert

    datasets = {name: list(rows) for name, rows in chart.datasets.items()}
    spec = {**spec_of(chart), "datasets": datasets, "width": width}
    return vl_convert.vegalite_to_svg(spec, allowed_base_urls=[])
