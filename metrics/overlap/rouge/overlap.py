"""What every ROUGE variant finds in one reference."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ...text.texts import Text
from ...working.evidence import Evidence
from ...working.terms import Step, Symbol, Term, given


class Finding(NamedTuple):
    """A sentence and its evidence; the first piece of evidence is the variant's picture."""

    says: str
    evidence: Sequence[Evidence]


@dataclass(frozen=True)
class Overlap:
    """The units that both texts hold, and how many each text has."""

    hits: Term
    in_reference: Term
    in_candidate: Term
    unit: str
    describe: Callable[[], Finding]
    # Steps that lead up to the three terms, where they are more than counts.
    steps: Sequence[Step] = ()


def subscript(reference: Text) -> str:
    return reference.label.removeprefix("Reference").strip()


def counted(
    reference: Text, hits: int, m: int, n: int, unit: str, describe: Callable[[], Finding]
) -> Overlap:
    sub = subscript(reference)
    h = given(Symbol("shared", sub), hits, "matched")
    return Overlap(
        h, given(Symbol("in reference", sub), m), given("in candidate", n), unit, describe
    )
