"""The kinds of mistake that `why` and Practice can name. Each metric lists its own."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Generic, NamedTuple, TypeVar

from ..checks import InputError
from .explanation import Arguments, Explanation
from .terms import Operand

Detail = TypeVar("Detail")

# How surprising a cause would be. Those of several changes add up, and the lowest sum comes first.
COMMON, USUAL, RARE = 1, 2, 3


@dataclass(frozen=True)
class Slip:
    """`effect` says what the slip does to the input, where its description leaves that open."""

    description: str
    _: KW_ONLY
    effect: str = ""
    rarity: float = USUAL
    # Only a program makes this slip, so Practice, which is worked on paper, does not look for it.
    in_code: bool = False
    # The settings, the preset among them, that are tried together with it.
    goes_with: Sequence[str] = ()


@dataclass(frozen=True)
class InputSlip(Slip, Generic[Detail]):
    """`changes` gives the arguments as they were fed in, or None if the slip does not apply."""

    changes: Callable[[Explanation[Detail]], Arguments | None]


@dataclass(frozen=True)
class FormulaSlip(Slip, Generic[Detail]):
    """`work` gives the wrong formula for one of `results`. `heavy` ones read all input again."""

    results: Sequence[str]
    work: Callable[[Explanation[Detail], str], Operand | None]
    heavy: bool = False
    # What it costs, in the units of `Metric.size`, if that is not one scoring of the input.
    cost: int = 0
    # With these, the input is scored again under them first, and `work` is given that.
    under: Arguments | None = None


AnySlip = InputSlip[Detail] | FormulaSlip[Detail]
# A function stands for the slips that depend on the input, such as one for each of its classes.
Slips = Sequence[AnySlip[Detail] | Callable[[Explanation[Detail]], Iterable[AnySlip[Detail]]]]


class Mistake(NamedTuple):
    """`says` names the slip to the student. It holds no count or score: they get another try."""

    says: str
    gives: Operand


def reworded(
    slips: Slips[Detail], e: Explanation[Detail], key: str, words: Mapping[str, str]
) -> Iterator[Mistake]:
    """Slips that `why` knows too. `words` has a sentence for each, under its description."""
    formulas = {slip.description: slip for slip in slips if isinstance(slip, FormulaSlip)}
    for description, says in words.items():
        try:
            gives = formulas[description].work(e, key)
        except InputError:
            continue  # The slip cannot be made on this input.
        if gives is not None:
            yield Mistake(says, gives)
