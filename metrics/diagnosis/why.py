"""Name the convention or slip behind a number that differs from ours."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from .. import checks
from ..working.terms import Step, step, walk
from ..working.values import decimal, joined, plural
from .family import Arguments, Family, Scored
from .reported import Reported, read_number
from .search import Hit, Search, same
from .slips import FAMILIES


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


def why(number: str, explanation: Scored, *, result: str | None = None) -> Diagnosis:
    """Explain `number`, as typed, as a value of `result` or else of any headline result."""
    e, reported = explanation, read_number(number)
    if result is not None:
        checks.option(result, "result", e.results)
    if e.metric == "compare" and result and not result.startswith("leads"):
        measure, _, candidate = result.partition("_")
        e = e.detail.explanations[measure][int(candidate) - 1]
        result = "bleu" if e.metric == "bleu" else "f1"
    family = FAMILIES.get(e.metric) or Family(
        lambda **_: e, usual=[k for k in e.results if not k.startswith("leads")]
    )
    result = result or ("bleu" if reported.is_bleu and "bleu" in e.results else None)
    keys = [result] if result else [key for key in family.usual or e.headline if key in e.results]
    notes = ["A number this coarse fits many causes, so a match proves little."] * reported.coarse

    scales = (1, 100) if e.out_of_100 and not reported.scaled else (1,)
    if right := [
        e[key].title for key in keys if any(reported.fits(e[key].value, s) for s in scales)
    ]:
        exact = [e[key].title for key in keys if same(e[key].value, reported.value)]
        right = exact or right
        verdict = f"{reported.typed} is right, to the digits typed: it is {joined(right)}."
        return Diagnosis("right", verdict, notes=notes)

    search = Search(e, family, reported, keys)
    hits = search.hits()
    hits += [
        Hit(("the digits are cut off, not rounded",), k, e[k], 1, {})
        for k in keys
        if reported.is_cut_from(e[k].value)
    ]
    tried = [f"{count:,} {kind}" for kind, count in search.tried.items() if count]
    tried += ["one result taken for another", "the 0–100 scale"]
    narrowed = (
        "The input is large, so the search was narrowed: "
        f"it left out {plural(search.skipped, 'recomputation')}."
    )
    notes = notes * bool(hits) + [narrowed] * bool(search.skipped)
    if causes := _grouped(e, hits):
        which = "One cause gives" if len(causes) == 1 else f"{len(causes)} different causes give"
        rounded = "a number that rounds to " * (
            not same(causes[0].value, reported.value) and reported.coarse
        )
        return Diagnosis(
            "explained", f"{which} {rounded}{reported.typed} on this input.", causes, tried, notes
        )
    return _nothing_fits(e, family, reported, keys, tried, notes)


def _nothing_fits(
    e: Scored,
    family: Family,
    reported: Reported,
    keys: Sequence[str],
    tried: list[str],
    notes: list[str],
) -> Diagnosis:
    values = [value for value, _ in reported.readings if not math.isnan(value)]
    reasons = [family.rules_out(key, value) for key in keys for value in values]
    if reasons and all(reasons):
        return Diagnosis(
            "impossible", f"{reported.typed} is impossible: {reasons[0]}.", [], tried, notes
        )
    if "bleu" in keys and values and 0 < values[0] < 1e-70:
        notes.append(
            "A value this tiny is nltk’s stand-in for 0: about e-78, e-155 or e-231 for one, "
            "two or three unmatched orders."
        )
    ours = joined([f"{e[key].title} is {decimal(e[key].value)}" for key in keys], most=5)
    verdict = (
        f"Nothing we know gives {reported.typed} on this input, where {ours}. "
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


def _grouped(e: Scored, hits: Sequence[Hit]) -> list[Cause]:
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
