"""Grouping the trials that give a reported number into causes, one for each mechanism."""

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
    """One reason why a reported number differs from ours.

    `ways` describe the changes that all have this same effect on this input. `mechanism` says what
    the effect is, unless the first way already does.

    `ours` and `theirs` are the first step at which the two calculations differ. `settings` apply to
    `origin`, which is the explanation asked about or, in a comparison, one of its parts.
    """

    ways: list[str]
    result: str
    value: float
    ours: Step
    theirs: Step
    settings: Arguments
    mechanism: str = ""
    origin: Explanation[object] | None = field(default=None, compare=False)

    @property
    def description(self) -> str:
        first = _one_after_another([self.ways[0], self.mechanism], ": ")
        return _one_after_another([first, *self.ways[1:]], "; or ")

    @property
    def sentence(self) -> str:
        """The likeliest way and its effect, as a whole sentence."""
        phrase = _one_after_another([self.ways[0], self.mechanism], ": ")
        return f"{phrase[0].upper()}{phrase[1:].removesuffix('.')}."

    def __repr__(self) -> str:
        return f"<Cause: {self.sentence}>"


def as_clause(phrase: str) -> str:
    """Return a phrase for use inside a sentence, although it may be a sentence itself."""
    return phrase[0].lower() + phrase[1:-1] if phrase.endswith(".") else phrase


def _one_after_another(phrases: Sequence[str], between: str) -> str:
    present = list(filter(None, phrases))
    return between.join(map(as_clause, present)) if present[1:] else present[0]


def _first_difference(ours: Step, theirs: Step) -> tuple[Step, Step]:
    """Return the first step that both calculations have with different values, from each side.

    If there is no such step, return the two final steps.
    """
    mine, other = (
        {(part.title, part.symbol.sub): part for part in walk(end) if isinstance(part, Step)}
        for end in (ours, theirs)
    )
    differing = (
        name for name in mine if name in other and not same(mine[name].value, other[name].value)
    )
    name = next(differing, None)
    return (mine[name], other[name]) if name else (ours, theirs)


def _cause(finding: Finding, value: float, found: Sequence[Effect]) -> Cause:
    e = finding.scorer.e
    ours, theirs = _first_difference(e[finding.key], finding.theirs)
    unsaid = [str(effect) for effect in found if effect.says not in finding.parts]
    if finding.scale != 1 and same(ours.value, theirs.value):
        theirs = step(theirs.title, finding.scale * theirs, "On 0–100")
    is_scaled = finding.scale != 1 or finding.scorer.inquiry.number.scaled
    if is_scaled and finding.other.out_of_100 and not e.out_of_100:
        unsaid.append("it prints the score on 0–100")
    result = finding.scorer.inquiry.name(finding.key)
    return Cause([], result, value, ours, theirs, finding.settings, "; ".join(unsaid), e)


def grouped(findings: Sequence[Finding]) -> list[Cause]:
    """Group the findings into causes, and keep their order.

    Two mechanisms that happen to give the same number remain separate causes.
    """
    causes: dict[object, Cause] = {}
    by_formula: dict[object, object] = {}
    for finding in findings:
        found = effects(finding)
        phrases = [effect.says for effect in found]
        value = float(finding.theirs) * finding.scale if finding.theirs.defined else math.nan
        mechanism: object = frozenset([*phrases, *finding.then]) - {TIMES_100}, f"{value:.10g}"
        # A mistaken formula may be the correct formula of another result. Taking that result for
        # this one is then the same cause.
        numbers = finding.scale, *(part.value for part in walk(finding.theirs))
        if finding.mixed_up:
            mechanism = by_formula.get(numbers, mechanism)
        elif formula_of(finding.trial):
            by_formula.setdefault(numbers, mechanism)
        if mechanism not in causes:
            causes[mechanism] = _cause(finding, value, found)
        ways, way = causes[mechanism].ways, _one_after_another(finding.parts, ", and ")
        if way not in ways:
            ways.append(way)
    return list(causes.values())
