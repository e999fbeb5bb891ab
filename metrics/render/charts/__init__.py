"""The Altair charts. A page, an export and a notebook all draw a chart from the same spec.

Each module holds functions that build a chart on named datasets. A `Chart` names one of them and
supplies the rows. Altair is slow to import and to build with, so it is loaded only when a chart is
first drawn, and each spec is built once for each process.
"""

import re
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from importlib import import_module
from typing import Any

from ...core.evidence import Chart, Evidence
from ...core.explanation import Outline

Spec = dict[str, Any]
EXPORT_WIDTH = 440
# The designs that pinned.py extends, each with the pinned input's datasets that it then draws.
_TAKES_PINNED = {
    "precision_recall.plane": ["point"],
    "score_curves.cut_or_padded": ["point"],
    "score_bars.bars": ["bars"],
    "score_bars.large_bars": ["bars"],
    "thresholds.pr_curve": ["curve", "stops"],
    "thresholds.roc_curve": ["curve", "stops"],
}
# vl-convert measures text as XML, and aborts the whole process on a character that XML forbids.
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_NOT_IN_XML_OR_ASTRAL = re.compile(rf"{_NOT_IN_XML.pattern}|[^\x00-\uffff]")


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


def with_pinned(evidence: Sequence[Evidence], pinned: Outline) -> list[Evidence]:
    """Return the evidence, with a pinned input drawn in each chart whose design can show one."""
    theirs = [*pinned.picture, *(piece for stage in pinned.stages for piece in stage.evidence)]
    twins = {(x.design, x.description): x for x in theirs if isinstance(x, Chart)}

    def paired(chart: Chart) -> Chart:
        twin = twins.get((chart.design, chart.description))
        if not twin or chart.design not in _TAKES_PINNED:
            return chart
        rows = {f"pinned_{name}": twin.datasets[name] for name in _TAKES_PINNED[chart.design]}
        return replace(
            chart,
            design=f"pinned.{chart.design.partition('.')[2]}",
            datasets={**chart.datasets, **rows},
            description=f"{chart.description}, beside the pinned input",
        )

    return [paired(piece) if isinstance(piece, Chart) else piece for piece in evidence]


def _replaced(part: object, unsafe: re.Pattern[str]) -> Any:
    """Return a copy of a spec, with each `unsafe` character in its texts replaced."""
    if isinstance(part, str):
        return unsafe.sub("\N{REPLACEMENT CHARACTER}", part)
    if isinstance(part, Mapping):
        return {key: _replaced(value, unsafe) for key, value in part.items()}
    if isinstance(part, Sequence):
        return [_replaced(item, unsafe) for item in part]
    return part


def with_data(chart: Chart, width: int = EXPORT_WIDTH) -> Spec:
    """Return a chart's whole spec, with its rows, and a width unless the design sets its own."""
    return {"width": width, **spec_of(chart), "datasets": chart.datasets}


def svg_of(spec: Spec) -> str:
    from vl_convert import vegalite_to_svg

    try:
        return vegalite_to_svg(_replaced(spec, _NOT_IN_XML), allowed_base_urls=[])
    except ValueError:
        # Vega may shorten a label in the middle of an emoji, and vl-convert rejects the half.
        return vegalite_to_svg(_replaced(spec, _NOT_IN_XML_OR_ASTRAL), allowed_base_urls=[])


def to_svg(chart: Chart) -> str:
    """Return a chart as SVG, which takes its text colour from the document around it."""
    return svg_of(with_data(chart))
