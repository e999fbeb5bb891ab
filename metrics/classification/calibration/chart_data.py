"""The tables of the cases and the bins, and the rows of the charts that draw them."""

import math
from collections import Counter
from collections.abc import Iterable

import numpy as np

from ...core.evidence import Chart, Rows, Table
from ...core.outline import Dial, Stop, Tile
from ...core.terms import Step
from ...core.values import decimal, figure, plural
from .formula import MOST_TRACED, Bin, Forecasts, ece

MOST_DOTS = 200
# A drag chooses up to this many bins. Any other number can be typed.
MOST_DRAGGED = 20
# The axis of penalties always ends at the first height. Larger ones are drawn above its end.
_AXIS_END, _OFF_SCALE, _INFINITE = 6, 6.8, 8


def bins_table(bins: list[Bin], share: str) -> Table:
    rows = [
        (
            f"{x.low:.3g} to {x.high:.3g}",
            f"{x.size:,}",
            figure(x.mean),
            f"{x.hits:,}/{x.size:,}",
            figure(x.gap),
        )
        for x in bins
    ]
    return Table(("bin", "cases, n", "mean probability", share, "gap"), rows)


def _height(penalty: float) -> float:
    """Return the height at which a penalty is drawn."""
    if penalty <= _AXIS_END:
        return penalty
    return _INFINITE if math.isinf(penalty) else _OFF_SCALE


def penalty_chart(forecasts: Forecasts, loss: Step, table: Table) -> Chart:
    """Return the cases on the curve −ln q, against an axis that no edit changes."""
    values = np.sort(forecasts.of_actual)
    is_thinned = len(values) > MOST_DOTS
    if is_thinned:
        values = values[np.linspace(0, len(values) - 1, MOST_DOTS).round().astype(int)]
    dots: list[dict[str, object]] = []
    last_q, last_height, last_count = 0.0, 0.0, 0
    for q, count in Counter(float(f"{x:.10g}") for x in values).items():
        penalty = -math.log(q) if q else math.inf
        height, written = _height(penalty), figure(penalty) if q else "∞"
        # Where dots overlap, only the top one is labelled, with their total count.
        if dots and q - last_q < 0.02 and last_height - height < 0.2:
            count, dots[-1]["cases"] = count + last_count, ""
        last_q, last_height, last_count = q, height, count
        label, cases = "", str(count) if count > 1 and len(values) <= MOST_TRACED else ""
        if penalty > _AXIS_END:
            # Dots off the scale overlap, so only the largest at each height is labelled.
            is_first = not dots or dots[-1]["penalty"] != height
            label = f"{written}, off the scale" if is_first else ""
        dots.append({"q": q, "penalty": height, "written": written, "label": label, "cases": cases})
    heights = [_AXIS_END * (n / 50) ** 2 for n in range(51)]
    curve: Rows = [{"q": math.exp(-height), "penalty": height} for height in heights]
    mean = {
        "penalty": _height(float(loss)),
        "label": f"Their mean (dashed) is the log loss: {decimal(loss.value)}",
    }
    description = "Each case’s penalty, against the probability that its actual class was given"
    datasets = {"dots": dots, "curve": curve, "mean": [mean]}
    options = is_thinned, any(dot["cases"] for dot in dots), _AXIS_END, _INFINITE
    return Chart("calibration.penalties", datasets, description, table, options)


def ece_tile(error: Step, count: int) -> Tile:
    return Tile(error, name="Calibration error (ECE)", detail=plural(count, "bin"), key="ece")


def binned_charts(
    forecasts: Forecasts, now: int, others: Iterable[int], share: str
) -> tuple[list[Chart], Dial]:
    """Return the three charts of `now` bins, and a dial that also stops at the `others`."""
    most = max(MOST_DRAGGED, now)
    stops: dict[int, Stop] = {}
    bars: list[dict[str, object]] = []
    errors: list[dict[str, object]] = []
    table = []
    for count in sorted({now, *others}):
        bins = forecasts.bins(count)
        error, stop = ece(bins), {"value": str(count), "is_now": count == now}
        texts = ece_tile(error, count).texts
        texts["spoken"] = f"{plural(count, 'bin')}: calibration error {texts['ece']}"
        stops[count] = Stop(str(count), {"x": round(count / most, 4)}, texts)
        errors.append({**stop, "bins": count, "ece": float(error)})
        table.append((str(count), texts["ece"]))
        for x in bins:
            numbers = {"low": x.low, "high": x.high, "mean": x.mean, "share": x.share}
            bars.append({**stop, "size": x.size, **{k: round(v, 5) for k, v in numbers.items()}})
    filled = bins_table(forecasts.bins(now), share)
    charts = [
        Chart(
            "calibration.reliability", {"bins": bars}, "The reliability diagram", filled, (share,)
        ),
        Chart("calibration.sizes", {"bins": bars}, "The number of cases in each bin", filled),
        Chart(
            "calibration.by_bins",
            {"stops": errors},
            "The expected calibration error against the number of bins",
            Table(("bins", "ECE"), table),
            (most,),
        ),
    ]
    return charts, Dial("bins", stops[now], list(stops.values()), "Number of bins", is_linked=True)
