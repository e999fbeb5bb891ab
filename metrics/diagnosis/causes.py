"""From the trials that give a number to its causes: one for each mechanism."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from ..core.explanation import Arguments, Explanation
from ..core.terms import Step, step, walk
from .mechanism import Effect, effects
from .search import TIMES_100, Finding, same
from .trials import formula_of


@dataclass(frozen=True)
class Cause:
    """`ways` all work alike on this input, and `mechanism` says how, if the first does not.

    `ours` and `theirs` are the first step where the workings part. `settings` are those of
    `origin`, which is the explanation asked about or, in a comparison, one of its parts.
    """

    ways: list[str]
    result: str
    value: float
    ours: Step
    theirs: Step
    settings: Arguments
    mechanism: str = ""
    origin: Explanation[object] | None = field(default=None, repr=False, compare=False)

    @property
    def description(self) -> str:
        first = _one_after_another([self.ways[0], self.mechanism], ": ")
        return _one_after_another([first, *self.ways[1:]], "; or ")


def as_clause(phrase: str) -> str:
    """Return a phrase for use inside a sentence, although it may be a sentence itself."""
    return phrase[0].lower() + phrase[1:-1] if phrase.endswith(".") else phrase


def _one_after_another(phrases: Sequence[str], between: str) -> str:
    present = list(filter(None, phrases))
    return between.join(map(as_clause, present)) if present[1:] else present[0]


def _parting(ours: Step, theirs: Step) -> tuple[Step, Step]:
    """The first step that both workings have, with different values."""
    mine, other = (
        {(part.title, part.symbol.sub): part for part in walk(end) if isinstance(part, Step)}
        for end in (ours, theirs)
    )
    differing = (
        name for name in mine if name in other and not same(mine[name].value, other[name].value)
    )
    name = next(differing, None)
    return (mine[name], other[name]) if name else (ours, theirs)


def _cause(hit: Finding, value: float, found: Sequence[Effect]) -> Cause:
    e = hit.scorer.e
    ours, theirs = _parting(e[hit.key], hit.theirs)
    unsaid = [str(effect) for effect in found if effect.says not in hit.parts]
    if hit.scale != 1 and same(ours.value, theirs.value):
        theirs = step(theirs.title, hit.scale * theirs, "On 0–100")
    is_scaled = hit.scale != 1 or hit.scorer.question.number.scaled
    if is_scaled and hit.other.out_of_100 and not e.out_of_100:
        unsaid.append("it prints the score on 0–100")
    result = hit.scorer.question.name(hit.key)
    return Cause([], result, value, ours, theirs, hit.settings, "; ".join(unsaid), e)


def grouped(hits: Sequence[Finding]) -> list[Cause]:
    """In the order of the hits. Two mechanisms that happen to give one number stay apart."""
    causes: dict[object, Cause] = {}
    by_formula: dict[object, object] = {}
    for hit in hits:
        found = effects(hit)
        phrases = [effect.says for effect in found]
        value = float(hit.theirs) * hit.scale if hit.theirs.defined else math.nan
        mechanism: object = frozenset([*phrases, *hit.then]) - {TIMES_100}, f"{value:.10g}"
        # A wrong formula may be the very formula of another result, which is then no second cause.
        numbers = hit.scale, *(part.value for part in walk(hit.theirs))
        if hit.mixed_up:
            mechanism = by_formula.get(numbers, mechanism)
        elif formula_of(hit.trial):
            by_formula.setdefault(numbers, mechanism)
        if mechanism not in causes:
            causes[mechanism] = _cause(hit, value, found)
        ways, way = causes[mechanism].ways, _one_after_another(hit.parts, ", and ")
        if way not in ways:
            ways.append(way)
    return list(causes.values())
