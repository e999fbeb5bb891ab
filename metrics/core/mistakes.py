"""The kinds of mistake that `why` and Practice can name. Each metric lists its own."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Generic, NamedTuple, TypeVar

from ..checks import InputError
from .explanation import Arguments, Explanation
from .terms import Operand

Detail = TypeVar("Detail")

# How unlikely a cause is. The rarities of combined changes are added, and the lowest sum is first.
COMMON, USUAL, RARE = 1, 2, 3


@dataclass(frozen=True)
class Mistake:
    """A known way to get a metric wrong.

    `effect` says what the mistake does to the input, if the description does not make that clear.
    """

    description: str
    _: KW_ONLY
    effect: str = ""
    rarity: float = USUAL
    # Only a program makes this mistake, so Practice, which is done on paper, leaves it out.
    in_code: bool = False
    # The settings that `why` varies together with this mistake. The preset can be one of them.
    goes_with: Sequence[str] = ()
    # What Practice tells the student. It holds no count or score, as the student gets another try.
    to_student: str = ""


@dataclass(frozen=True)
class InputMistake(Mistake, Generic[Detail]):
    """A mistake in which the right formula is given the wrong input.

    `changes` returns the arguments that the mistake alters, or None if it does not apply.
    """

    changes: Callable[[Explanation[Detail]], Arguments | None]


@dataclass(frozen=True)
class FormulaMistake(Mistake, Generic[Detail]):
    """A mistake in which a result is computed with the wrong formula.

    `work` returns the wrong formula for one of `results`. A mistake is `heavy` if it reads the
    whole input again.
    """

    results: Sequence[str]
    work: Callable[[Explanation[Detail], str], Operand | None]
    heavy: bool = False
    # The cost in the units of `Diagnostics.size`, if it differs from scoring the input once.
    cost: int = 0
    # If set, the input is first rescored with these arguments, and `work` gets that explanation.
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
