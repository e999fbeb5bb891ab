"""Charts that also draw a pinned input, A, beside the present one, B.

A's rows are in the datasets whose names start with "pinned_". Each function takes the options of
the design that it extends.
"""

from typing import Any

import altair as alt

from . import precision_recall, score_bars, score_curves, thresholds
from .base import COLOURS, Layers, layer, numbered_layer, tip
from .precision_recall import PRECISION, RECALL

_A = COLOURS["side-a"]
_SCORES = [tip("precision", "Precision of A"), tip("recall", "Recall of A")]


def _point(rows: alt.Chart, x: alt.X, y: alt.Y) -> list[alt.Chart]:
    """Return the layers that draw A as a ring, which stays visible around B, and its label."""
    point, across, up = rows.encode(x, y), x.shorthand[:-2], y.shorthand[:-2]
    label = point.mark_text(
        text="A",
        color=_A,
        fontSize=14,
        fontWeight=700,
        dx=alt.ExprRef(f"datum.{across} > 0.8 ? -15 : 15"),
        dy=alt.ExprRef(f"datum.{up} < 0.2 ? -15 : 16"),
    )
    ring = point.mark_point(size=260, color=_A, strokeWidth=2.5, opacity=1)
    return [ring.encode(tooltip=_SCORES).properties(name="pinned_point"), label]


def plane(title: str) -> Layers:
    chart = precision_recall.plane(title, "B")
    return chart.add_layers(*_point(layer("pinned_point"), RECALL, PRECISION))


def cut_or_padded() -> Layers:
    chart = score_curves.cut_or_padded()
    return chart.add_layers(*_point(layer("pinned_point"), *score_curves.ROOMY_AXES))


def _curve(chart: Layers, x: alt.X, y: alt.Y, interpolate: Any) -> Layers:
    line = layer("pinned_curve").mark_line(
        color=_A, strokeWidth=2, strokeDash=[5, 2], interpolate=interpolate
    )
    now = layer("pinned_stops").transform_filter("datum.is_now")
    drawn = line.encode(x, y, order="rank:Q").properties(name="pinned_curve")
    return chart.add_layers(drawn, *_point(now, x, y)).properties(
        title=alt.Title(chart.title.text, subtitle="A: dashed. B: solid.", limit=0)
    )


def pr_curve() -> Layers:
    return _curve(thresholds.pr_curve(), RECALL, PRECISION, "step-before")


def roc_curve() -> Layers:
    return _curve(thresholds.roc_curve(), *thresholds.ROC_AXES, "linear")


def bars(title: str, step: int) -> Layers:
    """Return two bars for each row: A's above B's."""
    layers = []
    for side, name, role in ("A", "pinned_bars", "side-a"), ("B", "bars", "own"):
        rows = numbered_layer(name).transform_calculate(
            member=f"'{side}'", role=f"'{role}'", text=f"'{side}: ' + datum.text"
        )
        layers += score_bars.in_groups(rows, title)
    return alt.layer(*layers).properties(height=alt.Step(17))


large_bars = bars
