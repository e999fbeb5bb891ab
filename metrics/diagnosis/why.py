"""Name the convention or slip behind a number that differs from ours."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from .. import checks
from ..lookup import record_of
from ..working.explanation import Arguments, Explanation
from ..working.metric import Result
from ..working.terms import Step, step, walk
from ..working.values import decimal, joined, plural
from .reported import read_number
from .search import Hit, Search, same

_COARSE = "A number this coarse fits many causes, so a match proves little."


@dataclass(frozen=True)
class Cause:
    """`ways` all give the same working; `ours` and `theirs` are the first step where it parts."""

    ways: list[str]
    result: str
    value: float
    ours: Step
    theirs: Step
    settings: Arguments

    @property
    def description(self) -> str:
        return "; or ".join(self.ways)


@dataclass(frozen=True)
class Diagnosis:
    """`kind` is right, explained, unexplained or impossible; `verdict` says so in a sentence."""

    kind: str
    verdict: str
    causes: list[Cause] = field(default_factory=list)
    tried: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def why(number: str, explanation: Explanation[object], *, result: str | None = None) -> Diagnosis:
    """Explain `number`, as typed, as a value of `result` or else of any headline result."""
    e, reported = explanation, read_number(number)
    if result is not None:
        checks.option(result, "result", e.results)
        if origin := record_of(e).origin:
            e, result = origin(e, result)
    metric = record_of(e)
    named = [result] if result else [word for word in reported.label if word in e.results]
    keys = named[:1] or metric.usual_results(e)
    notes = [_COARSE] if reported.coarse else []

    scales = (1, 100) if e.out_of_100 and not reported.scaled else (1,)
    right = [key for key in keys if any(reported.fits(e[key].value, s) for s in scales)]
    if right:
        exact = [key for key in right if same(e[key].value, reported.value)]
        titles = joined([e[key].title for key in exact or right])
        verdict = f"{reported.typed} is right, to the digits typed: it is {titles}."
        return Diagnosis("right", verdict, notes=notes)

    search = Search(e, metric, reported, keys)
    causes = _grouped(e, search.hits())
    tried = [f"{count:,} {kind}" for kind, count in search.tried.items()]
    tried.append("one result taken for another")
    if any(metric.result(key).percent for key in keys):
        tried.append("the 0–100 scale")
    if not causes:
        notes = []
    if search.skipped:
        left_out = plural(search.skipped, "recomputation")
        notes.append(f"The input is large, so the search was narrowed: it left out {left_out}.")
    if not causes:
        return _nothing_fits(search, tried, notes)

    which = "One cause gives" if len(causes) == 1 else f"{len(causes)} different causes give"
    if reported.coarse and not same(causes[0].value, reported.value):
        which += " a number that rounds to"
    return Diagnosis("explained", f"{which} {reported.typed} on this input.", causes, tried, notes)


def rules_out(result: Result, value: float) -> str:
    """Why the value cannot be this result at all, if it cannot."""
    scale = 100 if result.percent else 1
    if result.low * scale <= value <= result.high * scale:
        return ""
    if result.high == math.inf:
        return f"the score is never below {result.low:g}"
    runs = f"the score runs from {result.low:g} to {result.high:g}"
    return f"{runs}, or {100 * result.low:g} to {100 * result.high:g}" if result.percent else runs


def _nothing_fits(search: Search, tried: list[str], notes: list[str]) -> Diagnosis:
    e, metric, typed = search.e, search.metric, search.number.typed
    values = [value for value, _ in search.number.meanings if not math.isnan(value)]
    reasons = [rules_out(metric.result(key), value) for key in search.keys for value in values]
    if reasons and all(reasons):
        return Diagnosis("impossible", f"{typed} is impossible: {reasons[0]}.", [], tried, notes)
    if hint := metric.hint(search.number.value):
        notes.append(hint)
    ours = joined([f"{e[key].title} is {decimal(e[key].value)}" for key in search.keys], most=5)
    verdict = (
        f"Nothing we know gives {typed} on this input, where {ours}. "
        "Such a score is possible, so check that the input is the same."
    )
    return Diagnosis("unexplained", verdict, [], tried, notes)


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


def _grouped(e: Explanation[object], hits: Sequence[Hit]) -> list[Cause]:
    causes: dict[object, Cause] = {}
    for hit in hits:
        ours, theirs = _parting(e[hit.key], hit.theirs)
        if hit.scale != 1 and same(ours.value, theirs.value):
            theirs = step(theirs.title, hit.scale * theirs, "On 0–100")
        value = float(hit.theirs) * hit.scale if hit.theirs.defined else math.nan
        working = hit.key, ours.title, theirs.title, decimal(theirs.value, 10), f"{value:.10g}"
        cause = causes.setdefault(working, Cause([], hit.key, value, ours, theirs, hit.settings))
        cause.ways.append(", and ".join(hit.parts))
    return list(causes.values())
