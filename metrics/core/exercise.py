"""Exercises, and the random draws that generate them.

Changing a draw changes homework that teachers have already set.
"""

import random
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from .evidence import Table
from .explanation import Explanation

T = TypeVar("T")


class Exercise(NamedTuple):
    question: str
    given: Table
    explanation: Explanation[object]
    result: str

    # None of these three shows the explanation, which holds the answer.
    def __repr__(self) -> str:
        return f"<Exercise: {self.question}>"

    def __str__(self) -> str:
        from ..render import exercise_text

        return exercise_text(self)

    def _repr_html_(self) -> str:
        from ..render import exercise_fragment

        return exercise_fragment(self)


class StableRandom:
    """A seeded random generator that gives the same draws in every version of Python.

    Python promises that `random()` stays the same between versions, but not `choice()`.
    """

    def __init__(self, seed: str) -> None:
        self._random = random.Random(seed).random

    def choice(self, options: Sequence[T]) -> T:
        return options[int(self._random() * len(options))]

    def shuffled(self, options: Sequence[T]) -> list[T]:
        return sorted(options, key=lambda _: self._random())


class Worksheet(NamedTuple):
    """The `detail` of an explanation that is a worksheet or its answer key.

    Each stage of that explanation is an exercise, with its number in its title.
    """

    is_key: bool
