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
from .inquiry import Inquiry
from .scoring import Outcome, Scorer
from .trials import MISTAKE, Trial, Trials, arguments_of, described, formula_of, rarity_of

# The budget is in the units of `Diagnostics.size`. It allows a few seconds of work, which covers
# the likely trials on a few hundred segments.
BUDGET = 700_000
# About a third of a second, for a search that a mere link can start.
QUICK_BUDGET = 70_000
TIMES_100 = "the score is multiplied by 100"
# The rarities of two further causes. Using a scale that is not the library's own is slightly
# unlikely. Taking one result for another is less likely, but likelier than a rare setting.
_OTHER_SCALE, _MIX_UP = 1.25, (USUAL + RARE) / 2


class Finding(NamedTuple):
    """A trial that gives the reported number.

    `theirs` is the trial's result with the key `found`, which was reported as the result `key`.
    """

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
        """The arguments that apply the trial, or an empty dict if it includes a mistake."""
        return {} if any(x.kind == MISTAKE for x in self.trial) else arguments_of(self.trial)


def same(a: Value, b: Value) -> bool:
    if isinstance(a, Undefined) or isinstance(b, Undefined):
        return isinstance(a, Undefined) and isinstance(b, Undefined)
    return math.isclose(a, b, rel_tol=1e-11)


class _Waiting(NamedTuple):
    """A trial in the queue.

    `borne_out` is the number of clues that agreed with the trial that this one extends.
    """

    priority: float
    place: int
    scorer: Scorer
    trial: Trial
    borne_out: int = 0


class Search:
    """A search for the trials that give a reported number, over one inquiry or several.

    Its work is limited by a budget unless it is `thorough`.
    """

    def __init__(
        self, questions: Sequence[Inquiry], thorough: bool = False, quick: bool = False
    ) -> None:
        self.budget = Budget(0)
        self.scorers = [Scorer(inquiry, self.budget) for inquiry in questions]
        self._allowance = math.inf if thorough else QUICK_BUDGET if quick else BUDGET
        self.tried: Counter[str] = Counter()
        self.skipped = 0
        # Every value that was compared with the reported number.
        self.compared: set[float] = set()
        self._trials = {scorer: Trials(scorer.e, scorer.metric) for scorer in self.scorers}
        self._waiting: list[_Waiting] = []
        self._done: set[tuple[Scorer, tuple[str, ...]]] = set()
        self._places = count()

    def on_paper(self) -> list[Finding]:
        """Return the findings for Practice: single changes, but none that only a program makes."""
        for scorer, trials in self._trials.items():
            single = [trial for trial in trials.single() if not trial[0].in_code]
            single.sort(key=lambda trial: not formula_of(trial))
            for trial in (), *single:
                self._queue(scorer, trial, 0)
        return self._run(None)

    def findings(self, progress: Progress | None = None) -> list[Finding]:
        """Run the search and return its findings, the likeliest first."""
        for scorer, trials in self._trials.items():
            if given := trials.given(scorer.inquiry.clues.settings):
                self._queue(scorer, given, -1, borne_out=-1)
            for trial in (), *trials.every():
                self._queue(scorer, trial, rarity_of(trial))
        found = self._run(progress)
        # If the settings shown in the printout explain the number, drop the other findings.
        found = [
            finding for finding in found if any(change.is_given for change in finding.trial)
        ] or found
        # A mix-up on top of something else is far-fetched: it is offered only as a last resort.
        likely = [
            finding for finding in found if not finding.mixed_up or len(finding.parts) == 1
        ] or found
        likely = _without_coincidences(likely)
        likely += [finding for scorer in self.scorers for finding in _truncations(scorer)]
        return sorted(likely, key=lambda finding: (finding.rarity, len(finding.parts)))

    def _is_another_column(self, scorer: Scorer, trial: Trial) -> bool:
        """Whether the trial only turns one column of a comparison into another."""
        own, changes = scorer.e.settings.items(), arguments_of(trial).items()
        columns = scorer.metric.criteria if len(self.scorers) > 1 else ()
        others = [x.settings.items() for x in columns if not x.settings.items() <= own]
        return any(settings <= changes for settings in others)

    def _queue(self, scorer: Scorer, trial: Trial, priority: float, borne_out: int = 0) -> None:
        inquiry, mistake = scorer.inquiry, formula_of(trial)
        if mistake and not {*inquiry.keys, *inquiry.spare}.intersection(mistake.results):
            return
        if not self._is_another_column(scorer, trial):
            waiting = _Waiting(priority, next(self._places), scorer, trial, borne_out)
            heapq.heappush(self._waiting, waiting)

    def _run(self, progress: Progress | None) -> list[Finding]:
        self.budget.refill(self._allowance)
        found: list[Finding] = []

        def report_progress(share_of_a_trial: float) -> None:
            if progress:
                progress(len(self._done) / (len(self._done) + len(self._waiting)))

        self.budget.progress = report_progress
        while self._waiting:
            _, _, scorer, trial, borne_out = heapq.heappop(self._waiting)
            if (scorer, described(trial)) in self._done:
                continue
            self._done.add((scorer, described(trial)))
            report_progress(0)
            try:
                outcome = scorer.outcome(trial)
            except OverBudgetError:
                self.skipped += 1
                continue
            if not outcome:
                continue
            if trial:
                self.tried[trial[0].kind if len(trial) == 1 else "combination"] += 1
            checked = scorer.inquiry.checked(outcome.explanation, outcome.results)
            if all(checked):
                found += self._findings_in(scorer, trial, outcome)
            if trial and trial[0].is_given and sum(checked) > borne_out:
                self._follow(scorer, trial, sum(checked))
        # Finding out which changes mattered has an allowance of its own.
        self.budget.refill(self._allowance)
        return _without_idle_changes(found)

    def _follow(self, scorer: Scorer, trial: Trial, borne_out: int) -> None:
        """Queue a trial together with each option of its library, ahead of the ordinary trials.

        This is for a trial that agrees with more of a printout than the trial that it extends.
        """
        for option in self._trials[scorer].options(trial):
            self._queue(scorer, (*trial, option), -borne_out, borne_out)

    def _findings_in(self, scorer: Scorer, trial: Trial, outcome: Outcome) -> Iterator[Finding]:
        inquiry, is_formula = scorer.inquiry, formula_of(trial) is not None
        keys, results = inquiry.keys, outcome.mistaken if is_formula else outcome.results
        wanted = scorer.e[keys[0]].title if len(keys) == 1 else "the score"
        asked = [results[key].value for key in keys if key in results]
        for key, result in results.items():
            finding = Finding(
                scorer, trial, outcome.explanation, key, key, result, rarity_of(trial)
            )
            if key in keys:
                yield from self._compare(finding)
            elif is_formula:
                if key in inquiry.spare:
                    yield from self._compare(finding._replace(rarity=finding.rarity + _OTHER_SCALE))
            # Two changes and a mix-up on top would explain almost any number.
            elif len(trial) < 2 and scorer.metric.result(key).checkable:
                if any(same(result.value, value) for value in asked):
                    continue
                mix_up = (f"your number is {result.title}, not {wanted}",)
                yield from self._compare(
                    finding._replace(key=keys[0], rarity=finding.rarity + _MIX_UP, then=mix_up)
                )

    def _compare(self, finding: Finding) -> Iterator[Finding]:
        metric, number, value = (
            finding.scorer.metric,
            finding.scorer.inquiry.number,
            finding.theirs.value,
        )
        slack = metric.diagnostics.slack(finding.other, finding.theirs)
        may_be_scaled = metric.result(finding.key).percent and not number.scaled
        is_out_of_100 = finding.other.out_of_100 and finding.key == finding.other.headline[0]
        if finding.theirs.defined:
            self.compared.add(float(finding.theirs))
            if may_be_scaled:
                self.compared.add(100 * float(finding.theirs))
        if finding.parts and number.fits(value, slack=slack):
            is_divided = is_out_of_100 and may_be_scaled and not finding.scorer.e.out_of_100
            yield finding._replace(rarity=finding.rarity + _OTHER_SCALE) if is_divided else finding
        elif may_be_scaled and number.fits(value, 100, slack):
            # If the library itself prints on 0–100, the scale is not listed as a second cause.
            if not (is_out_of_100 and finding.parts):
                finding = finding._replace(
                    rarity=finding.rarity + _OTHER_SCALE, then=(*finding.then, TIMES_100)
                )
            yield finding._replace(scale=100)


def _without_idle_changes(findings: Sequence[Finding]) -> list[Finding]:
    """Drop each finding that has a change it does not need.

    That is so if our own result, or a finding with only some of its changes that is at least as
    likely, has the same value.
    """
    by_changes = {(x.scorer, x.found, frozenset(described(x.trial))): x for x in findings}

    def is_needed(finding: Finding) -> bool:
        changes, ours = described(finding.trial), finding.scorer.e.results.get(finding.found)
        if changes and finding.scale == 1 and ours and same(ours.value, finding.theirs.value):
            return False
        fewer = (part for size in range(len(changes)) for part in combinations(changes, size))
        simpler = (
            by_changes.get((finding.scorer, finding.found, frozenset(part))) for part in fewer
        )
        return not any(
            x and x.rarity <= finding.rarity and same(x.theirs.value, finding.theirs.value)
            for x in simpler
        )

    return list(filter(is_needed, findings))


def _without_coincidences(findings: Sequence[Finding]) -> list[Finding]:
    """Rank each mix-up of results after any single change that gives exactly the same value.

    A change that only a program would make does not move ahead in this way. If the mix-up is with
    an intermediate value, which no one sets out to report, it is dropped instead: the change
    explains why the calculation stopped there.
    """
    single = [finding for finding in findings if len(finding.trial) == 1 and not finding.mixed_up]
    kept = []
    for finding in findings:
        rivals = [x for x in single if finding.mixed_up and _is_the_same_number(x, finding)]
        if rivals and not finding.scorer.metric.result(finding.found).better:
            continue
        ahead = min((x.rarity for x in rivals if not x.trial[0].in_code), default=-math.inf)
        kept.append(finding._replace(rarity=max(finding.rarity, math.nextafter(ahead, math.inf))))
    return kept


def _is_the_same_number(a: Finding, b: Finding) -> bool:
    return a.scale == b.scale and same(a.theirs.value, b.theirs.value)


def _truncations(scorer: Scorer) -> Iterator[Finding]:
    e, reason = scorer.e, "the digits are cut off, not rounded"
    for key in scorer.inquiry.keys:
        if scorer.inquiry.number.is_cut_from(e[key].value):
            yield Finding(scorer, (), e, key, key, e[key], _MIX_UP, then=(reason,))
