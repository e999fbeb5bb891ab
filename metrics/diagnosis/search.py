"""Find what gives a reported number: recompute the input the likeliest ways first, and compare."""

import heapq
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, count
from typing import NamedTuple

from ..core.budget import Budget, OverBudgetError
from ..core.explanation import Arguments, Explanation
from ..core.mistakes import RARE, USUAL
from ..core.progress import Progress
from ..core.terms import Step
from ..core.values import Undefined, Value
from .question import Inquiry
from .scoring import Outcome, Scorer
from .trials import MISTAKE, Trial, Trials, arguments_of, described, formula_of, rarity_of

# In the units of `Metric.size`: a few seconds, or the likely trials on a few hundred segments.
BUDGET = 700_000
# About a third of a second, for a search that a mere link can start.
QUICK_BUDGET = 70_000
TIMES_100 = "the score is multiplied by 100"
# Using a scale that is not the library's own is a small surprise; taking a result for another is
# a larger one, though not as large as a rare setting.
_OTHER_SCALE, _MIX_UP = 1.25, (USUAL + RARE) / 2


class Finding(NamedTuple):
    """A trial that gives the number: `theirs` is result `found` of it, taken for result `key`."""

    scorer: Scorer
    trial: Trial
    other: Explanation[object]
    key: str
    found: str
    theirs: Step
    rarity: float
    scale: int = 1
    # What else was done to the number, after the trial.
    then: tuple[str, ...] = ()

    @property
    def parts(self) -> tuple[str, ...]:
        return *described(self.trial), *self.then

    @property
    def mixed_up(self) -> bool:
        return self.found != self.key

    @property
    def settings(self) -> Arguments:
        """What applies the trial, if it is made of settings alone."""
        return {} if any(x.kind == MISTAKE for x in self.trial) else arguments_of(self.trial)


def same(a: Value, b: Value) -> bool:
    if isinstance(a, Undefined) or isinstance(b, Undefined):
        return isinstance(a, Undefined) and isinstance(b, Undefined)
    return math.isclose(a, b, rel_tol=1e-11)


class _Waiting(NamedTuple):
    """`borne_out` is how many clues the trial that this one extends agreed with."""

    priority: float
    place: int
    scorer: Scorer
    trial: Trial
    borne_out: int = 0


class Search:
    """One search, over one question or several. Unless it is `thorough`, its work is bounded."""

    def __init__(
        self, questions: Sequence[Inquiry], thorough: bool = False, quick: bool = False
    ) -> None:
        self.budget = Budget(0)
        self.scorers = [Scorer(question, self.budget) for question in questions]
        self._allowance = math.inf if thorough else QUICK_BUDGET if quick else BUDGET
        self.tried: Counter[str] = Counter()
        self.skipped = 0
        # Every value that was held against the number.
        self.compared: set[float] = set()
        self._trials = {scorer: Trials(scorer.e, scorer.metric) for scorer in self.scorers}
        self._waiting: list[_Waiting] = []
        self._done: set[tuple[Scorer, tuple[str, ...]]] = set()
        self._places = count()

    def on_paper(self) -> list[Finding]:
        """For Practice: one change at a time, and none that only a program would make."""
        for scorer, trials in self._trials.items():
            single = [trial for trial in trials.single() if not trial[0].in_code]
            single.sort(key=lambda trial: not formula_of(trial))
            for trial in (), *single:
                self._queue(scorer, trial, 0)
        return self._run(None)

    def hits(self, progress: Progress | None = None) -> list[Finding]:
        """The likeliest first."""
        for scorer, trials in self._trials.items():
            if given := trials.given(scorer.question.clues.settings):
                self._queue(scorer, given, -1, borne_out=-1)
            for trial in (), *trials.every():
                self._queue(scorer, trial, rarity_of(trial))
        found = self._run(progress)
        # If the library that printed the number explains it, the others are beside the point.
        found = [hit for hit in found if any(change.is_given for change in hit.trial)] or found
        # A mix-up on top of something else is far-fetched: it is offered only as a last resort.
        likely = [hit for hit in found if not hit.mixed_up or len(hit.parts) == 1] or found
        likely = _without_coincidences(likely)
        likely += [hit for scorer in self.scorers for hit in _cut_off(scorer)]
        return sorted(likely, key=lambda hit: (hit.rarity, len(hit.parts)))

    def _is_another_question(self, scorer: Scorer, trial: Trial) -> bool:
        """Whether the trial only turns one column of a comparison into another."""
        own, changes = scorer.e.settings.items(), arguments_of(trial).items()
        columns = scorer.metric.criteria if len(self.scorers) > 1 else ()
        others = [x.settings.items() for x in columns if not x.settings.items() <= own]
        return any(settings <= changes for settings in others)

    def _queue(self, scorer: Scorer, trial: Trial, priority: float, borne_out: int = 0) -> None:
        question, mistake = scorer.question, formula_of(trial)
        if mistake and not {*question.keys, *question.spare}.intersection(mistake.results):
            return
        if not self._is_another_question(scorer, trial):
            waiting = _Waiting(priority, next(self._places), scorer, trial, borne_out)
            heapq.heappush(self._waiting, waiting)

    def _run(self, progress: Progress | None) -> list[Finding]:
        self.budget.refill(self._allowance)
        found: list[Finding] = []

        def still_here(share_of_a_trial: float) -> None:
            if progress:
                progress(len(self._done) / (len(self._done) + len(self._waiting)))

        self.budget.progress = still_here
        while self._waiting:
            _, _, scorer, trial, borne_out = heapq.heappop(self._waiting)
            if (scorer, described(trial)) in self._done:
                continue
            self._done.add((scorer, described(trial)))
            still_here(0)
            try:
                outcome = scorer.outcome(trial)
            except OverBudgetError:
                self.skipped += 1
                continue
            if not outcome:
                continue
            if trial:
                self.tried[trial[0].kind if len(trial) == 1 else "several changes at once"] += 1
            checked = scorer.question.checked(outcome.explanation, outcome.results)
            if all(checked):
                found += self._look(scorer, trial, outcome)
            if trial and trial[0].is_given and sum(checked) > borne_out:
                self._follow(scorer, trial, sum(checked))
        # Finding out which changes mattered has an allowance of its own.
        self.budget.refill(self._allowance)
        return _without_idle_changes(found)

    def _follow(self, scorer: Scorer, trial: Trial, borne_out: int) -> None:
        """The trial bears out more of a printout than the one before, so its options come next."""
        for option in self._trials[scorer].options(trial):
            self._queue(scorer, (*trial, option), -borne_out, borne_out)

    def _look(self, scorer: Scorer, trial: Trial, outcome: Outcome) -> Iterator[Finding]:
        question, is_formula = scorer.question, formula_of(trial) is not None
        keys, results = question.keys, outcome.mistaken if is_formula else outcome.results
        wanted = scorer.e[keys[0]].title if len(keys) == 1 else "the score"
        asked = [results[key].value for key in keys if key in results]
        for key, result in results.items():
            hit = Finding(scorer, trial, outcome.explanation, key, key, result, rarity_of(trial))
            if key in keys:
                yield from self._compare(hit)
            elif is_formula:
                if key in question.spare:
                    yield from self._compare(hit._replace(rarity=hit.rarity + _OTHER_SCALE))
            # Two changes and a mix-up on top would explain almost any number.
            elif len(trial) < 2 and scorer.metric.result(key).checkable:
                if any(same(result.value, value) for value in asked):
                    continue
                mix_up = (f"{result.title} taken for {wanted}",)
                yield from self._compare(
                    hit._replace(key=keys[0], rarity=hit.rarity + _MIX_UP, then=mix_up)
                )

    def _compare(self, hit: Finding) -> Iterator[Finding]:
        metric, number, value = hit.scorer.metric, hit.scorer.question.number, hit.theirs.value
        slack = metric.diagnostics.slack(hit.other, hit.theirs)
        may_be_scaled = metric.result(hit.key).percent and not number.scaled
        is_out_of_100 = hit.other.out_of_100 and hit.key == hit.other.headline[0]
        if hit.theirs.defined:
            self.compared.add(float(hit.theirs))
            if may_be_scaled:
                self.compared.add(100 * float(hit.theirs))
        if hit.parts and number.fits(value, slack=slack):
            is_divided = is_out_of_100 and may_be_scaled and not hit.scorer.e.out_of_100
            yield hit._replace(rarity=hit.rarity + _OTHER_SCALE) if is_divided else hit
        elif may_be_scaled and number.fits(value, 100, slack):
            # A library whose custom is 0–100 needs no second cause for that.
            if not (is_out_of_100 and hit.parts):
                hit = hit._replace(rarity=hit.rarity + _OTHER_SCALE, then=(*hit.then, TIMES_100))
            yield hit._replace(scale=100)


def _without_idle_changes(hits: Sequence[Finding]) -> list[Finding]:
    """Drop a hit if some of its changes give the same value, and are at least as likely."""
    by_changes = {(x.scorer, x.found, frozenset(described(x.trial))): x for x in hits}

    def is_needed(hit: Finding) -> bool:
        changes, ours = described(hit.trial), hit.scorer.e.results.get(hit.found)
        if changes and hit.scale == 1 and ours and same(ours.value, hit.theirs.value):
            return False
        fewer = (part for size in range(len(changes)) for part in combinations(changes, size))
        simpler = (by_changes.get((hit.scorer, hit.found, frozenset(part))) for part in fewer)
        return not any(
            x and x.rarity <= hit.rarity and same(x.theirs.value, hit.theirs.value) for x in simpler
        )

    return list(filter(is_needed, hits))


def _without_coincidences(hits: Sequence[Finding]) -> list[Finding]:
    """Put a mix-up after any one change that gives the very same value, and needs no program.

    A part of the working, which no one sets out to report, is dropped instead: the change is how
    they came to stop there.
    """
    single = [hit for hit in hits if len(hit.trial) == 1 and not hit.mixed_up]
    kept = []
    for hit in hits:
        rivals = [x for x in single if hit.mixed_up and _is_the_same_number(x, hit)]
        if rivals and not hit.scorer.metric.result(hit.found).better:
            continue
        ahead = min((x.rarity for x in rivals if not x.trial[0].in_code), default=-math.inf)
        kept.append(hit._replace(rarity=max(hit.rarity, math.nextafter(ahead, math.inf))))
    return kept


def _is_the_same_number(a: Finding, b: Finding) -> bool:
    return a.scale == b.scale and same(a.theirs.value, b.theirs.value)


def _cut_off(scorer: Scorer) -> Iterator[Finding]:
    e, reason = scorer.e, "the digits are cut off, not rounded"
    for key in scorer.question.keys:
        if scorer.question.number.is_cut_from(e[key].value):
            yield Finding(scorer, (), e, key, key, e[key], _MIX_UP, then=(reason,))
