"""The rows of the labelled bar charts that many metrics share."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..core.evidence import Chart, Rows, Table
from ..core.values import Undefined, Value, decimal


class Bar(NamedTuple):
    """One bar, whose `value` is None if it is undefined. `role` names its colour.

    `text` is written at the end of the bar. In a chart of groups, `label` names the group and
    `member` the bar.
    """

    label: str
    value: float | None
    text: str
    role: str = "tn"
    is_bold: bool = False
    member: str = ""


def score_bar(label: str, score: Value, role: str = "tn") -> Bar:
    """Return the bar of a score, which may be undefined."""
    return Bar(label, None if isinstance(score, Undefined) else float(score), decimal(score), role)


def axis_top(values: Sequence[float | None]) -> int:
    """Return where an axis ends: at 1, or at the next whole number if a value passes 1."""
    return math.ceil(max([1, *filter(None, values)]))


def bar_row(bar: Bar, place: int, top: int = 1) -> dict[str, object]:
    """Return the row of a bar that stands at this place on the chart, counted from the top."""
    end = bar.value or 0.0
    where = {"key": f"{place:02} {bar.label}", "top": top, "end": end, "is_long": end > 0.55 * top}
    return bar._asdict() | where


def mark_rows(marks: Mapping[str, float], top: int) -> Rows:
    """Return the rows of the vertical lines that mark these results, by their names.

    All names stand on the same side of their lines, at levels that let no line cross a name.
    """
    is_late = sum(marks.values()) > 0.35 * len(marks) * top
    ordered = sorted(marks.items(), key=lambda mark: mark[1], reverse=not is_late)
    return [
        {"label": f"{name} = {decimal(x)}", "value": x, "level": level, "is_late": is_late}
        for level, (name, x) in enumerate(ordered)
    ]


def bar_table(bars: Sequence[Bar], axis: str) -> Table:
    return Table(("", axis), [(bar.label, bar.text) for bar in bars])


def bar_chart(
    bars: Sequence[Bar],
    axis: str,
    description: str,
    marks: Mapping[str, float] | None = None,
    step: int = 24,
) -> Chart:
    """Return a chart of labelled bars. `axis` is the axis's title, and `step` a row's height."""
    top = axis_top([*(bar.value for bar in bars), *(marks or {}).values()])
    datasets: dict[str, Rows] = {"bars": [bar_row(bar, i, top) for i, bar in enumerate(bars)]}
    if marks:
        datasets["marks"] = mark_rows(marks, top)
    design = "score_bars.marked_bars" if marks else "score_bars.bars"
    return Chart(design, datasets, description, bar_table(bars, axis), (axis, step))
