"""The two kinds of slip that `why` can find. Each metric lists its own."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from .explanation import Arguments, Explanation
from .terms import Operand

Detail = TypeVar("Detail")


@dataclass(frozen=True)
class InputSlip(Generic[Detail]):
    """`changes` gives the arguments as they were fed in, or None if the slip does not apply."""

    description: str
    changes: Callable[[Explanation[Detail]], Arguments | None]


@dataclass(frozen=True)
class FormulaSlip(Generic[Detail]):
    """`work` gives the wrong formula for one of `results`. `heavy` ones read all input again."""

    description: str
    results: Sequence[str]
    work: Callable[[Explanation[Detail], str], Operand | None]
    heavy: bool = False


Slips = Sequence[InputSlip[Detail] | FormulaSlip[Detail]]
