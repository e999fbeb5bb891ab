"""Estimates with their confidence intervals, as words and as the rows of a chart."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..core.evidence import Chart, Rows, Table
from ..core.terms import Step
from ..core.values import decimal

_MOST_PLACES = 8
_BINS_BEYOND_A_LIMIT = 6


def decimals_alike(numbers: Sequence[float], places: int = 4) -> list[str]:
    """Format numbers to the same number of decimals, with enough that none rounds to 0 or 1."""
    sizes = [abs(x) for x in numbers if abs(x) not in (0, 1)]
    for shown in range(places, _MOST_PLACES + 1):
        if all(round(size, shown) not in (0, 1) for size in sizes):
            return [f"{x + 0.0:,.{shown}f}".replace("-", "−") for x in numbers]
    return [decimal(x, places) for x in numbers]


def histogram_bins(low: float, high: float, inside: int) -> tuple[NDArray[np.float64], range]:
    """Return the edges of equal bins around an interval, and the positions of the bins inside it.

    Both limits fall on an edge, so no bin holds resamples from both sides of a limit.
    """
    beyond = _BINS_BEYOND_A_LIMIT
    steps = np.arange(-beyond, inside + beyond + 1, dtype=float)
    return low + (high - low) * steps / inside, range(beyond, beyond + inside)


class Estimate(NamedTuple):
    """A named value with the limits of its confidence interval. `role` selects its colour."""

    name: str
    value: Step
    low: Step
    high: Step
    role: str = "own"
    places: int = 4

    @property
    def _written(self) -> list[str]:
        return decimals_alike([float(x) for x in (self.value, self.low, self.high)], self.places)

    @property
    def limits(self) -> str:
        """The interval in words, such as "0.7177 to 0.8318"."""
        if not self.low.defined:
            return "undefined"
        return " to ".join(self._written[1:])

    @property
    def figure(self) -> str:
        return self._written[0] if self.low.defined else decimal(self.value.value, self.places)

    @property
    def row(self) -> dict[str, object]:
        return {
            "name": self.name,
            "role": self.role,
            "value": float(self.value),
            "low": self.low.float_or_none,
            "high": self.high.float_or_none,
            "label": f"{self.figure} ({self.limits})" if self.low.defined else self.figure,
        }


def _chart(
    design: str, estimates: Sequence[Estimate], options: tuple[str | bool, ...], **more: Rows
) -> Chart:
    rows = [(x.name, x.figure, x.limits) for x in estimates]
    each = "; ".join(f"{name} is {figure}, from {limits}" for name, figure, limits in rows)
    table = Table(("estimate", "value", "confidence interval"), rows)
    datasets = {"estimates": [x.row for x in estimates], **more}
    return Chart(f"intervals.{design}", datasets, f"{options[0]}: {each}.", table, options)


def scores_chart(estimates: Sequence[Estimate], is_from_0_to_1: bool = False) -> Chart:
    """Return a chart of scores with their 95% confidence intervals."""
    return _chart("scores", estimates, ("Score, with 95% confidence interval", is_from_0_to_1))


def differences_chart(
    estimates: Sequence[Estimate], title: str, ends: tuple[str, str] = ("", "")
) -> Chart:
    """Return a chart of differences, with zero in the middle of its axis.

    `ends` says what a negative and a positive difference mean.
    """
    reach = 1.2 * max(abs(float(limit)) for x in estimates for limit in (x.low, x.high))
    rows = [{"value": sign * reach, "label": end} for sign, end in zip((-1, 1), ends, strict=True)]
    return _chart("differences", estimates, (title, len(estimates) == 1), ends=rows)
