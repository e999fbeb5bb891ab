"""What a student may do wrong on paper. Each metric with an exercise lists its own."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ..checks import InputError
from .explanation import Explanation
from .f1 import harmonic_mean
from .slips import Detail, FormulaSlip, Slips
from .terms import Operand, Term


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


def f1_mistakes(precision: Term, recall: Term) -> Iterator[Mistake]:
    harmonic = harmonic_mean(precision, recall)
    yield Mistake("You stopped at the precision. F1 takes in the recall too.", precision)
    yield Mistake("You stopped at the recall. F1 takes in the precision too.", recall)
    yield Mistake(
        "You took the ordinary mean of precision and recall. F1 is another kind of mean.",
        (precision + recall) / 2,
    )
    yield Mistake("A factor is missing from your formula for F1.", harmonic / 2)
    yield Mistake("The factor in your formula for F1 is upside down.", harmonic / 4)
