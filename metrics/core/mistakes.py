"""The kinds of mistake that `why` and Practice can name. Each metric lists its own."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Generic, NamedTuple, TypeVar

from ..checks import InputError
from .explanation import Arguments, Explanation
from .terms import Operand

Detail = TypeVar("Detail")

# How surprising a cause would be. Those of several changes add up, and the lowest sum comes first.
COMMON, USUAL, RARE = 1, 2, 3


@dataclass(frozen=True)
class Mistake:
    """`effect` says what the mistake does to the input, where its description leaves that open."""

    description: str
    _: KW_ONLY
    effect: str = ""
    rarity: float = USUAL
    # Only a program makes this mistake, so Practice, which is done on paper, leaves it out.
    in_code: bool = False
    # The settings, the preset among them, that are tried together with it.
    goes_with: Sequence[str] = ()
    # How Practice names it. This holds no count or score, because the student gets another try.
    to_student: str = ""


@dataclass(frozen=True)
class InputMistake(Mistake, Generic[Detail]):
    """`changes` gives the arguments as they were fed in, or None if the mistake does not apply."""

    changes: Callable[[Explanation[Detail]], Arguments | None]


@dataclass(frozen=True)
class FormulaMistake(Mistake, Generic[Detail]):
    """`work` gives the wrong formula for one of `results`. `heavy` ones read all input again."""

    results: Sequence[str]
    work: Callable[[Explanation[Detail], str], Operand | None]
    heavy: bool = False
    # What it costs, in the units of `Metric.size`, if that is not one scoring of the input.
    cost: int = 0
    # With these, the input is scored again under them first, and `work` is given that.
    under: Arguments | None = None


AnyMistake = InputMistake[Detail] | FormulaMistake[Detail]
# A function stands for the mistakes that depend on the input, such as one for each of its classes.
Mistakes = Sequence[
    AnyMistake[Detail] | Callable[[Explanation[Detail]], Iterable[AnyMistake[Detail]]]
]


class WrongAnswer(NamedTuple):
    """The number that a mistake gives in an exercise, and what Practice says to the student."""

    says: str
    gives: Operand


def on_paper(
    e: Explanation[Detail], key: str, *mistakes: FormulaMistake[Detail]
) -> Iterator[WrongAnswer]:
    """Yield the answer that each of these mistakes gives for one result of an exercise."""
    for mistake in mistakes:
        try:
            gives = mistake.work(e, key)
        except InputError:
            continue  # The mistake cannot be made on this input.
        if gives is not None:
            yield WrongAnswer(mistake.to_student, gives)
