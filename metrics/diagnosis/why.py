"""Name the convention or mistake behind a number that differs from ours."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from ..core.explanation import Explanation
from ..core.metric import Result
from ..core.progress import Progress
from ..core.values import decimal, joined, plural
from ..render.documents import verdict_fragment
from .causes import Cause, grouped
from .inquiry import Inquiry, inquiries, is_ours
from .reported import Reported
from .search import TIMES_100, Search, same

__all__ = ["Cause", "Diagnosis", "rules_out", "why"]

_COARSE = "A number with so few digits fits many causes, so a match proves little."
_MAYBE_ANOTHER = "If yours is another score, this is a coincidence: say which score it is."
_BY_CHANCE = (
    "We tried so many causes that one could match these few digits by coincidence. "
    "More digits would settle it."
)
# _BY_CHANCE is shown if a nearby number would match some trial with more than this probability.
_COINCIDENCE_LEVEL = 0.05


@dataclass(frozen=True)
class Diagnosis:
    """The outcome of checking a reported number, with the causes that were found.

    `kind` is "right", "explained", "unexplained" or "impossible", and `verdict` says so in a
    sentence. `untried` is the number of recomputations that a bounded search left out.
    """

    kind: str
    verdict: str
    causes: list[Cause] = field(default_factory=list)
    tried: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    untried: int = 0

    @property
    def what_was_tried(self) -> list[str]:
        return [f"We checked {joined(self.tried, most=9)}."] if self.tried else []

    def __repr__(self) -> str:
        return f"<Diagnosis ({self.kind}): {self.verdict}>"

    def __str__(self) -> str:
        causes = [f"{n}. {cause.sentence}" for n, cause in enumerate(self.causes, 1)]
        return "\n".join([self.verdict, *causes, *self.notes, *self.what_was_tried])

    def _repr_html_(self) -> str:
        causes = [cause.sentence for cause in self.causes]
        return verdict_fragment(self.verdict, causes, [*self.notes, *self.what_was_tried])


def why(
    number: str,
    explanation: Explanation[object],
    *,
    result: str | None = None,
    thorough: bool = False,
    quick: bool = False,
    progress: Progress | None = None,
) -> Diagnosis:
    """Explain `number`, as typed or printed, as a value of `result` or else of any main result.

    On a large input only the likeliest causes are tried, unless the search is `thorough`. A
    `quick` one has a tenth of the usual allowance.
    """
    e, asked = explanation, inquiries(number, explanation, result)
    reported = asked[0].number
    titles, clues = _right_results(e, asked), asked[0].clues
    if titles and clues.is_a_report and result is None:
        shown = [e[key].title for key in [*asked[0].keys, *asked[0].beside] if key in e.results]
        verdict = f"Your report is right, to the digits printed, in {joined(shown, most=10)}."
        return Diagnosis("right", verdict, notes=list(filter(None, [clues.hint()])))
    if titles:
        verdict = f"{reported.typed} is right, to the digits typed: it is {joined(titles)}."
        notes = [_COARSE] if reported.coarse else []
        if reported.coarse and result is None and sum(len(x.keys) for x in asked) > 1:
            notes.append(_MAYBE_ANOTHER)
        return Diagnosis("right", verdict, notes=notes)

    search = Search(asked, thorough, quick)
    causes = grouped(search.findings(progress))
    # An exact match is better evidence than a value that only rounds to the number.
    causes.sort(key=lambda cause: not same(cause.value, reported.value))
    tried = [plural(count, kind) for kind, count in search.tried.items()]
    tried.append("whether your number is one of the other results here")
    if any(x.metric.result(key).percent for x in asked for key in x.keys):
        tried.append("whether it is a percentage")
    if causes:
        kind, verdict = "explained", _causes_give(causes, reported)
        notes = [] if asked[0].beside else _doubts(reported, causes[0], search)
    else:
        kind, verdict, notes = _nothing_fits(e, asked, is_complete=not search.skipped)
    if search.skipped:
        notes.append(
            "The search was narrowed to the likeliest causes, to keep it quick: "
            f"it left out {plural(search.skipped, 'recomputation')}."
        )
    return Diagnosis(kind, verdict, causes, tried, notes, search.skipped)


def _right_results(e: Explanation[object], asked: Sequence[Inquiry]) -> list[str]:
    right = [x.name(key) for x in asked for key in x.keys if is_ours(x.number, x.e, key)]
    exact = [key for key in right if same(e[key].value, asked[0].number.value)]
    return [e[key].title for key in exact or right]


def _causes_give(causes: Sequence[Cause], number: Reported) -> str:
    if TIMES_100 in causes[0].ways and not number.coarse:
        return f"{number.typed} agrees with our score: it is the same, on a scale of 0–100."
    which = "One cause gives" if len(causes) == 1 else f"{len(causes)} different causes give"
    if number.coarse and not same(causes[0].value, number.value):
        which += " a number that rounds to"
    verdict = f"{which} {number.typed} on this input."
    return verdict if len(causes) == 1 else f"{verdict} The likeliest comes first."


def _doubts(number: Reported, likeliest: Cause, search: Search) -> list[str]:
    """Return a warning if the match could be a coincidence.

    That is so if the number has few digits, or if many of the values tried lie close to it.
    """
    if number.coarse:
        return [_COARSE]
    # Our own score on the other scale is the first thing tried, so that match is no coincidence.
    if TIMES_100 in likeliest.ways:
        return []
    at, tolerance = number.meanings[0]
    reach = abs(at) / 10
    near = sum(tolerance < abs(value - at) < reach for value in search.compared)
    return [_BY_CHANCE] if near * tolerance > _COINCIDENCE_LEVEL * reach else []


def rules_out(result: Result, value: float) -> str:
    """Return the reason why the value is outside this result's range, or "" if it is inside."""
    scale = 100 if result.percent else 1
    if result.low * scale <= value <= result.high * scale:
        return ""
    if result.high == math.inf:
        return f"the score is never below {result.low:g}"
    runs = f"the score runs from {result.low:g} to {result.high:g}"
    return f"{runs}, or {100 * result.low:g} to {100 * result.high:g}" if result.percent else runs


def _nothing_fits(
    e: Explanation[object], asked: Sequence[Inquiry], is_complete: bool
) -> tuple[str, str, list[str]]:
    """Return the kind, the verdict and the notes of a diagnosis that found no cause."""
    number = asked[0].number
    values = [value for value, _ in number.meanings if not math.isnan(value)]
    results = [x.metric.result(key) for x in asked for key in x.keys]
    reasons = [rules_out(result, value) for result in results for value in values]
    if reasons and all(reasons):
        return "impossible", f"{number.typed} is impossible: {reasons[0]}.", []
    steps = [e[x.name(key)] for x in asked for key in x.keys]
    ours = joined([f"{step.title} is {decimal(step.value)}" for step in steps], most=5)
    typed = f"{number.typed} and the numbers beside it" if asked[0].beside else number.typed
    verdict = (
        f"Nothing tried so far gives {typed} on this input, where {ours}. "
        "The search is not finished."
    )
    if is_complete:
        verdict = (
            f"No cause that we know gives {typed} on this input, where {ours}. It may come from a "
            "convention that we do not know. Also check that the input is the same."
        )
    hints = asked[0].metric.diagnostics.hint(asked[0].e, number.value), asked[0].clues.hint()
    return "unexplained", verdict, list(filter(None, hints))
