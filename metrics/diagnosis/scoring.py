"""Scoring the input again under a trial's changes, within a budget."""

from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from ..checks import InputError
from ..core.budget import FORMULA, Budget, Rescore
from ..core.explanation import Arguments, Explanation
from ..core.terms import Step, step
from ..core.values import Value
from .inquiry import Inquiry
from .trials import Trial, arguments_of, described, formula_of

# The number of recent explanations to cache, since the mistakes tried with a preset share one.
_KEPT = 8


class Outcome(NamedTuple):
    """The results of one trial.

    `results` are those of `explanation`, except where `mistaken` holds a wrong formula's result.
    """

    explanation: Explanation[object]
    results: Mapping[str, Step]
    mistaken: Mapping[str, Step]


class Scorer:
    def __init__(self, question: Inquiry, budget: Budget) -> None:
        self.inquiry, self.budget = question, budget
        self.e, self.metric = question.e, question.metric
        self.size = self.metric.diagnostics.size(self.e)
        self._latest: dict[tuple[str, ...], Explanation[object]] = {}
        self._values: dict[tuple[str, ...], dict[str, Value]] = {}

    @cached_property
    def _rescore(self) -> Rescore:
        if self.metric.diagnostics.rescorer:
            return self.metric.diagnostics.rescorer(self.e, self.inquiry.keys, self.budget)

        def afresh(changes: Arguments) -> Explanation[object]:
            self.budget.spend(FORMULA + self.size)
            arguments = {**self.e.inputs, **self.e.settings, **changes}
            return self.metric.score_reporting(self.budget.progress, **arguments)

        return afresh

    def _explanation(self, trial: Trial) -> Explanation[object]:
        changes = tuple(change for change in trial if change.rescores)
        if not changes:
            return self.e
        name = described(changes)
        if name not in self._latest:
            self.budget.check()
        found = self._latest.pop(name, None) or self._rescore(arguments_of(changes))
        self._latest = dict([*self._latest.items(), (name, found)][-_KEPT:])
        return found

    def outcome(self, trial: Trial) -> Outcome | None:
        """Score a trial. Return None if its library or its mistake would fail on this input."""
        inquiry, mistaken = self.inquiry, {}
        try:
            other = self._explanation(trial)
            if mistake := formula_of(trial):
                for key in [*inquiry.keys, *inquiry.spare, *inquiry.beside]:
                    if key in mistake.results and key in other.results:
                        self.budget.spend(mistake.cost or (self.size if mistake.heavy else 0))
                        if (formula := mistake.work(other, key)) is not None:
                            mistaken[key] = step(other[key].title, formula, other[key].symbol)
        except InputError:
            self._values[described(trial)] = {}
            return None
        results = {**other.results, **mistaken}
        self._values[described(trial)] = {key: result.value for key, result in results.items()}
        return Outcome(other, results, mistaken)

    def value(self, trial: Trial, key: str) -> Value | None:
        if described(trial) not in self._values:
            self.outcome(trial)
        return self._values[described(trial)].get(key)
