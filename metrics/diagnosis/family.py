"""What `why` needs to know about one kind of metric. The tables are in slips/."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..working.explanation import Explanation
from ..working.terms import Operand

Scored = Explanation[Any]
Arguments = dict[str, Any]


class Redo(NamedTuple):
    """A slip in what was fed in. `changes` gives the changed arguments, or None if it has none."""

    description: str
    changes: Callable[[Scored], Arguments | None]


class Formula(NamedTuple):
    """A slip in the arithmetic of some results. `heavy` ones go through the whole input again."""

    description: str
    results: Sequence[str]
    work: Callable[[Scored, str], Operand | None]
    heavy: bool = False


Slips = Sequence[Redo | Formula]


@dataclass(frozen=True)
class Family:
    score: Callable[..., Scored]
    slips: Slips = ()
    # Each preset's switches, which replace those of the explanation.
    presets: Mapping[str, Arguments] = field(default_factory=dict)
    # For each setting, its values, with what they mean where the name does not say.
    settings: Callable[[Scored], Mapping[str, Mapping[Any, str]]] = lambda e: {}
    # The results that people mean, if not the headline ones.
    usual: Sequence[str] = ()
    # The cost of scoring this input once, in tokens or the like.
    size: Callable[[Scored], int] = lambda e: 1
    # Why a value cannot be this result at all, if it cannot.
    rules_out: Callable[[str, float], str] = lambda key, value: (
        ""
        if 0 <= value <= 100 or key in {"mcc", "overall"}
        else "the score runs from 0 to 1, or 0 to 100"
    )


def unexplained(values: Iterable[Any]) -> dict[Any, str]:
    return dict.fromkeys(values, "")
