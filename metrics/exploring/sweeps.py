"""Scoring an input at each value of a sweep, and laying the scores out as a chart."""

import math
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from ..checks import InputError
from ..core.evidence import Chart, Rows, Table
from ..core.explanation import Arguments, Explanation
from ..core.exploration import LOGARITHMIC, Scale, Sweep
from ..core.progress import Progress
from ..core.values import Number, Undefined, Value, decimal
from ..registry import record_of

# Amounts of work, in the units of `Diagnostics.size`. A link may start up to QUICK without a click.
# Past WORK, an input is scored at fewer points, though never at fewer than FEWEST_POINTS.
QUICK, WORK = 15_000, 500_000
FEWEST_POINTS = 7
# The share of the chart's height that the label of one line needs.
_LABEL_HEIGHT = 0.062
_WIDE_RANGE = 200

Results = Mapping[str, Value]


class Point(NamedTuple):
    x: Number
    results: Results


class Swept(NamedTuple):
    """The scores along a sweep. `is_thinned` says that a large input got fewer points."""

    points: list[Point]
    is_thinned: bool


def results_with(e: Explanation[object], changes: Arguments) -> Results:
    """Score the input again with these arguments changed, and return the value of each result.

    If the metric refuses the changed input, every result is undefined for that reason.
    """
    try:
        changed = record_of(e).score(**{**e.inputs, **e.settings, **changes})
    except InputError as error:
        return dict.fromkeys(e.results, Undefined(str(error)))
    absent = Undefined("the metric has no such result here")
    return {key: changed[key].value if key in changed.results else absent for key in e.results}


def work_of(e: Explanation[object], scorings: int = 1) -> int:
    """Return the work of scoring an input this many times."""
    record = record_of(e)
    return scorings * max(1, (record.exploration.size or record.diagnostics.size)(e))


def affordable(e: Explanation[object], wanted: int) -> int:
    """Return how many of the `wanted` scorings of this input fit within WORK."""
    return min(wanted, max(FEWEST_POINTS, WORK // work_of(e)))


def run_sweep(e: Explanation[object], sweep: Sweep, progress: Progress | None = None) -> Swept:
    """Score the input at each of the sweep's values, and at the present one."""
    values = sorted(set(sweep.values))
    count = affordable(e, len(values))
    kept = [values[i * (len(values) - 1) // max(1, count - 1)] for i in range(count)]
    points: dict[Number, Results] = {}
    # A logarithmic axis has no place for 0.
    if sweep.present > 0 or sweep.scale not in LOGARITHMIC:
        points[sweep.present] = {key: result.value for key, result in e.results.items()}
    for done, x in enumerate(kept):
        if progress:
            progress(done / count)
        if x not in points:
            points[x] = results_with(e, sweep.arguments(x))
    return Swept([Point(x, points[x]) for x in sorted(points)], count < len(values))


def result_names(e: Explanation[object], sweep: Sweep) -> dict[str, str]:
    """Return the name of each result that a sweep can draw, by its key."""
    return {key: sweep.names.get(key, result.title) for key, result in e.results.items()}


def height(value: Value) -> float | None:
    """Return where a value is drawn, or None if it is a gap."""
    return None if isinstance(value, Undefined) or math.isinf(value) else float(value)


def _written(value: Value) -> str:
    return f"undefined: {value.reason}" if isinstance(value, Undefined) else decimal(value)


def _position(x: float, scale: Scale) -> str:
    if scale == "share":
        return f"{100 * x:.3g}%"
    return f"{x:,.0f}" if x >= 1000 else f"{x:.4g}"


def _y_axis(e: Explanation[object], keys: Sequence[str], heights: list[float]) -> list[float]:
    """Return the ends of the y axis. Scores that cannot pass 1 are shown on their whole range."""
    low, high = min(heights, default=0), max(heights, default=1)
    if low > 0 and high > _WIDE_RANGE * low and high > 1:
        return [low, high]
    is_score = all(record_of(e).result(key).high == 1 for key in keys)
    return [min(low, 0), 1 if (is_score and high <= 1) or high <= 0 else high * 1.05]


def _labels(lines: Rows, ends: Sequence[float]) -> Rows:
    """Return a label for the right end of each line, moved apart where they would overlap."""
    scaled: Callable[[float], float] = math.log if ends[0] > 0 else float
    low, high = map(scaled, ends)
    last = {row["series"]: y for row in lines if isinstance(y := row["y"], float)}
    names = sorted(last, key=last.__getitem__)
    places, floor = [], 0.0
    for rank, name in enumerate(names):
        ceiling = 1 - (len(names) - 1 - rank) * _LABEL_HEIGHT
        places.append(min(max((scaled(last[name]) - low) / (high - low), floor), ceiling))
        floor = places[-1] + _LABEL_HEIGHT
    return [{"series": name, "place": place} for name, place in zip(names, places, strict=True)]


def _edges(xs: Sequence[float], scale: Scale) -> list[float]:
    """Return the borders of the strips in which each point is the nearest one."""
    between = [math.sqrt(a * b) if scale in LOGARITHMIC else (a + b) / 2 for a, b in pairwise(xs)]
    return [xs[0], *between, xs[-1]]


def sweep_chart(
    e: Explanation[object], sweep: Sweep, points: Sequence[Point], keys: Sequence[str]
) -> Chart:
    """Return the chart of these results along a sweep, with the present value marked."""
    names = {key: name for key, name in result_names(e, sweep).items() if key in keys}
    xs = [float(point.x) for point in points]
    at = [_position(x, sweep.scale) for x in xs]
    lines = [
        {
            "x": x,
            "series": name,
            "y": height(point.results[key]),
            "is_now": point.x == sweep.present,
        }
        for key, name in names.items()
        for x, point in zip(xs, points, strict=True)
    ]
    texts = [[_written(point.results[key]) for key in names] for point in points]
    edges = _edges(xs, sweep.scale)
    strips = [
        {"place": i, "x": x, "left": edges[i], "right": edges[i + 1], "at": at[i]}
        | {f"result{n}": text for n, text in enumerate(texts[i])}
        for i, x in enumerate(xs)
    ]
    now = [i for i, point in enumerate(points) if point.x == sweep.present]
    heights = [y for row in lines if isinstance(y := row["y"], float)]
    ends = _y_axis(e, list(names), heights)
    datasets: dict[str, Rows] = {
        "lines": lines,
        "strips": strips,
        "labels": _labels(lines, ends),
        "now": [{"x": xs[i], "label": f"now: {at[i]}"} for i in now],
        "ends": [{"y": float(end)} for end in ends],
    }
    return Chart(
        "sweeps.sweep",
        datasets,
        f"{', '.join(names.values())} against: {sweep.axis}",
        Table((sweep.axis, *names.values()), [(x, *row) for x, row in zip(at, texts, strict=True)]),
        (sweep.axis, sweep.scale, ends[0] > 0, *names.values()),
    )


def ends_table(chart: Chart) -> Table:
    """Return the numbers of a sweep's chart at its two ends, and at the present value."""
    rows, (axis, *names) = chart.table.rows, chart.table.columns
    now = [row for row, line in zip(rows, chart.datasets["lines"], strict=False) if line["is_now"]]
    kept = [row for row in rows if row in (rows[0], rows[-1], *now)]
    columns = [f"{row[0]} (now)" if row in now else str(row[0]) for row in kept]
    # The reason for an undefined value is left to the chart's tooltip.
    cells = [[str(cell).partition(":")[0] for cell in row[1:]] for row in kept]
    return Table((axis.partition(" (")[0], *columns), list(zip(names, *cells, strict=True)))
