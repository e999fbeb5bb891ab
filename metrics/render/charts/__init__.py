"""The Altair charts. A page, an export and a notebook all draw a chart from the same spec.

Each module holds functions that build a chart on named datasets. A `Chart` names one of them and
supplies the rows. Altair is slow to import and to build with, so it is loaded only when a chart is
first drawn, and each spec is built once for each process.
"""

import re
from collections.abc import Hashable
from functools import lru_cache
from importlib import import_module
from typing import Any

from ...core.evidence import Chart

Spec = dict[str, Any]
EXPORT_WIDTH = 440
# vl-convert measures text as XML, and aborts the whole process on a character that XML forbids.
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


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


def _convert(chart: Chart, width: int, unsafe: re.Pattern[str]) -> str:
    """Return a chart as SVG, with each `unsafe` character of its rows replaced."""
    import vl_convert

    def safe(value: object) -> object:
        return unsafe.sub("\N{REPLACEMENT CHARACTER}", value) if isinstance(value, str) else value

    datasets = {
        name: [{key: safe(value) for key, value in row.items()} for row in rows]
        for name, rows in chart.datasets.items()
    }
    spec = {**spec_of(chart), "datasets": datasets, "width": width}
    return vl_convert.vegalite_to_svg(spec, allowed_base_urls=[])


def to_svg(chart: Chart, width: int = EXPORT_WIDTH) -> str:
    """Return a chart as SVG, which takes its text colour from the document around it."""
    try:
        return _convert(chart, width, _NOT_IN_XML)
    except ValueError:
        # Vega may shorten a label in the middle of an emoji, and vl-convert rejects the half.
        return _convert(chart, width, re.compile(f"{_NOT_IN_XML.pattern}|[^\\x00-\\uffff]"))
