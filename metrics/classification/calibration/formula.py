"""The probabilities that a model gave, and their log loss, Brier score and calibration error."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...core.terms import Step, Term, given, in_decimals, ln, step, total, typed
from ...reading.cells import Floats

# Up to this many cases, each is a term of the sums. More are summed as floats.
MOST_TRACED = 12
# A smaller gap is only the rounding error of floating point.
_NO_GAP = 1e-14


def minus_ln(probabilities: Floats) -> Floats:
    """Return −ln of each probability, which is infinite at 0."""
    with np.errstate(divide="ignore"):
        return 0 - np.log(probabilities)


class Bin(NamedTuple):
    """The cases whose probabilities lie between two edges. `hits` of them came true."""

    low: float
    high: float
    size: int
    hits: int
    mean: float

    @property
    def share(self) -> float:
        return self.hits / self.size

    @property
    def gap(self) -> float:
        gap = abs(self.mean - self.share)
        return gap if gap > _NO_GAP else 0


@dataclass(frozen=True, eq=False)
class Forecasts:
    """For each case, the probability that the model stated for an event, and whether it came true.

    With two classes, the event is that the case is positive. With more, it is that the likeliest
    class is the actual one, and `rows` holds the probabilities of all classes.
    """

    stated: Floats
    came_true: NDArray[np.bool_]
    # The probability that each case's actual class was given.
    of_actual: Floats
    rows: Floats | None = None

    def __len__(self) -> int:
        return len(self.stated)

    @property
    def classes(self) -> int:
        return 2 if self.rows is None else int(self.rows.shape[1])

    @property
    def penalties(self) -> Floats:
        return minus_ln(self.of_actual)

    @property
    def squared_errors(self) -> Floats:
        if self.rows is None:
            return np.square(self.stated - self.came_true)
        others = np.einsum("ij,ij->i", self.rows, self.rows) - np.square(self.of_actual)
        return np.asarray(np.maximum(others, 0) + np.square(1 - self.of_actual))

    @cached_property
    def in_order(self) -> tuple[Floats, Floats]:
        """All the stated probabilities, and those that came true, each in ascending order."""
        return np.sort(self.stated), np.sort(self.stated[self.came_true])

    def between(self, edges: Floats, on_edge: Literal["lower", "upper"] = "lower") -> list[Bin]:
        """Return the bins that hold a case. `on_edge` is the bin that takes a value on an edge."""
        side: Literal["left", "right"] = "right" if on_edge == "lower" else "left"
        ends, hits = (
            [0, *x.searchsorted(edges[1:-1], side).tolist(), len(x)] for x in self.in_order
        )
        bins = []
        for i, (low, high) in enumerate(pairwise(edges.tolist())):
            if len(held := self.in_order[0][ends[i] : ends[i + 1]]):
                bins.append(Bin(low, high, len(held), hits[i + 1] - hits[i], float(held.mean())))
        return bins

    def bins(self, count: int) -> list[Bin]:
        return self.between(equal_widths(count))


def equal_widths(count: int) -> Floats:
    """Return the edges of `count` bins from 0 to 1, as scikit-learn computes them."""
    return np.linspace(0, 1, count + 1)


def of_two_classes(stated: Floats, is_positive: NDArray[np.bool_]) -> Forecasts:
    return Forecasts(stated, is_positive, np.abs(~is_positive - stated))


def of_rows(rows: Floats, actual: NDArray[np.integer], positive: int) -> Forecasts:
    """Return the forecasts in rows of probabilities. `actual` and `positive` are columns."""
    cases = np.arange(len(rows))
    if rows.shape[1] == 2:
        return Forecasts(rows[:, positive], actual == positive, rows[cases, actual])
    top = rows.argmax(axis=1)
    return Forecasts(rows[cases, top], top == actual, rows[cases, actual], rows)


def tempered(probabilities: Floats, temperature: float) -> Floats:
    """Return the probabilities that result if the logits are divided by `temperature`."""
    if temperature == 1:
        return probabilities
    powers = probabilities ** (1 / temperature)
    if probabilities.ndim == 1:
        return np.asarray(powers / (powers + (1 - probabilities) ** (1 / temperature)))
    return np.asarray(powers / powers.sum(axis=1, keepdims=True))


def _written(name: str, probability: float) -> Term:
    """Return a probability as the short decimal that it stands for: 1 − 0.9 is 0.1."""
    short = f"{probability:.6g}"
    is_short = abs(float(short) - probability) <= 1e-13 * probability
    return typed(name, Fraction(short)) if is_short else given(name, float(probability))


def _mean_over_cases(values: Floats, each: str, term: Callable[[int], Term]) -> Term:
    size = given("N", len(values))
    if len(values) > MOST_TRACED:
        return given(f"Σ {each}", float(values.sum())) / size
    return total([term(i) for i in range(len(values))], each) / size


def log_loss(forecasts: Forecasts) -> Step:
    def penalty(i: int) -> Term:
        return -ln(_written(f"q of case {i + 1}", forecasts.of_actual[i]))

    return in_decimals(step("Log loss", _mean_over_cases(forecasts.penalties, "(−ln q)", penalty)))


def brier(forecasts: Forecasts) -> Step:
    errors = forecasts.squared_errors
    each = "(p − y)²" if forecasts.rows is None else "squared error"
    formula = _mean_over_cases(
        errors, each, lambda i: _written(f"{each} of case {i + 1}", errors[i])
    )
    return in_decimals(step("Brier score", formula, "Brier"))


def ece(bins: list[Bin]) -> Step:
    weighted = [given("n", x.size) * _written("gap", x.gap) for x in bins]
    formula = total(weighted, "(n × gap)") / given("N", sum(x.size for x in bins))
    return in_decimals(step("Expected calibration error", formula, "ECE"))
