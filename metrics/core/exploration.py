"""What a metric's record declares so that visitors can explore how the metric behaves."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Generic, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .explanation import Arguments, Explanation
from .mistakes import Detail
from .values import Number

MOST_POINTS = 41
# "whole" is linear with whole-number ticks, and "share" is logarithmic with percentages as ticks.
Scale = Literal["linear", "whole", "log", "share"]
LOGARITHMIC = "log", "share"


@dataclass(frozen=True, kw_only=True)
class Sweep:
    """One numeric input or setting, and the values that it takes along a chart's x axis.

    `arguments` returns the arguments that differ from the explanation's at one of the `values`.
    The metric's own function is called on them, so a sweep holds no formula.
    """

    # The sweep's spelling in a link, and its name on a button, which holds no visitor's text.
    key: str
    label: str
    axis: str
    # Says what changes along the axis, and what stays the same.
    says: str
    present: Number
    values: Sequence[Number]
    arguments: Callable[[Number], Arguments]
    # The results that are drawn until the visitor picks others.
    results: Sequence[str]
    # Names for the results whose titles change along the axis, as "pass@5" does along k.
    names: Mapping[str, str] = field(default_factory=dict)
    scale: Scale = "whole"


def setting_of(name: str) -> Callable[[Number], Arguments]:
    """Return the `arguments` of a sweep whose values are those of one argument."""
    return lambda value: {name: value}


def whole_numbers(low: int, high: int) -> list[int]:
    """Return the whole numbers from `low` to `high`, evenly thinned to at most MOST_POINTS."""
    gaps = MOST_POINTS - 1
    return sorted({low + (high - low) * i // gaps for i in range(MOST_POINTS)})


def decades(low: int, high: int) -> list[Fraction]:
    """Return round numbers from 10**low to 10**high, spaced about evenly on a logarithmic axis."""
    steps = 10, 12, 15, 20, 25, 30, 40, 50, 60, 80
    between = [n * Fraction(10) ** (power - 1) for power in range(low, high) for n in steps]
    return [*between, Fraction(10) ** high]


class Verdicts(NamedTuple):
    """The cases of an input, in order. `actual` holds each one's index into `classes`."""

    classes: Sequence[str]
    actual: NDArray[np.integer]
    is_correct: NDArray[np.bool_]


@dataclass(frozen=True, kw_only=True)
class Exploration(Generic[Detail]):
    sweeps: Callable[[Explanation[Detail]], Iterable[Sweep]] = lambda e: ()
    # Patterns for the results on which two inputs are compared, if those are not the headline ones.
    # The first leads: it is the one by which a word or an edit is judged.
    compared: Sequence[str] = ()
    # Returns a result's name, for a metric whose results' own titles do not name their variant.
    name_of: Callable[[Explanation[Detail], str], str] = lambda e, key: e[key].title
    # Returns each case's actual class and whether it is predicted correctly, if those are known.
    verdicts: Callable[[Explanation[Detail]], Verdicts | None] = lambda e: None
    # The cost of scoring the input once, where that is more than `Diagnostics.size` counts.
    size: Callable[[Explanation[Detail]], int] | None = None
    # True if the metric's function opens a file or a model that an argument names. Anyone can write
    # a link, so a link never supplies the arguments of such a function.
    opens_files: bool = False
