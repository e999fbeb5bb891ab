"""The parts of what a newcomer sees first: results as tiles, and a picture's dial."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from . import values
from .terms import Given, Step


class Tile(NamedTuple):
    """A result in large type. `means` says it in plain words, ahead of its name."""

    result: Step
    means: str = ""
    name: str = ""
    detail: str = ""
    # Under this key, a dial's stops say what the tile shows while the dial is held.
    key: str = ""

    @property
    def title(self) -> str:
        return self.name or self.result.title

    @property
    def figure(self) -> str:
        """A count as it is, and a score to four decimals."""
        result, value = self.result, self.result.value
        is_count = isinstance(value, int) and (value > 1 or isinstance(result.formula, Given))
        if is_count and not result.counts:
            return values.short(value)
        is_large = result.defined and abs(float(result)) >= 10_000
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
    """The smallest of 1, 2, 5, 10, 20 … at which the cases need no more marks than that."""
    sizes: list[int] = [factor * 10**power for power in range(13) for factor in (1, 2, 5)]
    return next(size for size in sizes if cases <= most_marks * size)


class Stop(NamedTuple):
    """One setting of a dial: where the picture's parts stand, from 0 to 1, and what they say.

    The place `x` is that of the handle, and the text `spoken` is for a screen reader.
    """

    value: str
    places: Mapping[str, float]
    texts: Mapping[str, str]


class Dial(NamedTuple):
    """An input that is set by dragging the picture. assets/scripts/dial.js only looks stops up."""

    input: str
    now: Stop
    stops: Sequence[Stop]
