"""The parts of an outline: tiles that show results, and the dial that makes a picture draggable."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from . import values
from .terms import Given, Step


class Tile(NamedTuple):
    """A result shown in large type. `means` describes it in plain words, ahead of its name."""

    result: Step
    means: str = ""
    name: str = ""
    detail: str = ""
    # The key under which a dial's stops hold the texts that this tile shows during a drag.
    key: str = ""
    # The result's value before the last edit, and its change, in words.
    change: str = ""

    @property
    def title(self) -> str:
        return self.name or self.result.title

    @property
    def figure(self) -> str:
        return self.written(self.result.value)

    def written(self, value: values.Value) -> str:
        """Return a value of this result: a count as a whole number, a score to four decimals."""
        result = self.result
        is_count = isinstance(value, int) and (value > 1 or isinstance(result.formula, Given))
        if is_count and not result.counts:
            return values.short(value)
        is_large = not isinstance(value, values.Undefined) and abs(float(value)) >= 10_000
        return values.decimal(value, 1 if is_large else 4)

    @property
    def small_print(self) -> str:
        if isinstance(self.result.value, values.Undefined):
            return self.result.value.reason
        fraction = "/".join(map(values.short, self.result.counts or ()))
        return " · ".join(filter(None, [fraction, self.detail]))

    @property
    def texts(self) -> dict[str, str]:
        return {self.key: self.figure, f"{self.key}-print": self.small_print}


def cases_per_mark(cases: int, most_marks: int) -> int:
    """Return how many cases one mark must stand for, so that at most `most_marks` are drawn.

    The answer is the smallest of 1, 2, 5, 10, 20 … that is large enough.
    """
    sizes: list[int] = [factor * 10**power for power in range(13) for factor in (1, 2, 5)]
    return next(size for size in sizes if cases <= most_marks * size)


@dataclass(frozen=True, eq=False)
class Stop:
    """One position of a dial, with the places (0 to 1) and the texts of the picture's parts.

    The place `x` is the position of the handle, and the text `spoken` is for a screen reader.
    """

    value: str
    places: Mapping[str, float]
    texts: Mapping[str, str]


class Dial(NamedTuple):
    """An input that is set by dragging the picture.

    Every stop is computed in advance, so assets/scripts/dial.js only has to look them up.
    """

    input: str
    now: Stop
    stops: Sequence[Stop]
    # If the dial is in charts, the name of the slider that takes its keys. An HTML picture draws
    # its own slider.
    chart_label: str = ""
    # Whether several charts follow it, which a page then arranges in a grid around the result.
    is_linked: bool = False
