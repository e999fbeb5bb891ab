"""Find what gives a reported number: recompute the input every way we know, and compare."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ..checks import InputError
from ..working.explanation import Arguments, Explanation
from ..working.metric import AnyMetric
from ..working.slips import FormulaSlip
from ..working.terms import Step, step
from ..working.values import Undefined, Value
from .reported import Reported
from .trials import PRESET, SLIP, Trial, arguments_of, trials

# Input size × recomputations. A pair of sentences gets every trial within it.
BUDGET = 30_000
# Up to this size an input still gets the first few, which are the library defaults.
LARGE, FEW = 100_000, 8


class Hit(NamedTuple):
    """`parts` are the things that were done differently; `settings` applies them, if it can."""

    parts: tuple[str, ...]
    key: str
    theirs: Step
    scale: int
    settings: Arguments
    mixed_up: bool = False


def same(a: Value, b: Value) -> bool:
    if isinstance(a, Undefined) or isinstance(b, Undefined):
        return isinstance(a, Undefined) and isinstance(b, Undefined)
    return math.isclose(a, b, rel_tol=1e-11)


@dataclass
class Search:
    e: Explanation[object]
    metric: AnyMetric
    number: Reported
    keys: Sequence[str]
    # How many things may be changed at once.
    most_changes: int = 2
    tried: Counter[str] = field(default_factory=Counter)
    skipped: int = 0
    _scored: dict[str, Explanation[object]] = field(default_factory=dict)

    def hits(self) -> list[Hit]:
        size = self.metric.size(self.e)
        allowed = max(BUDGET // max(size, 1), FEW if size <= LARGE else 0)
        every = [trial for trial in trials(self.e, self.metric) if len(trial) <= self.most_changes]
        self.skipped = max(len(every) - allowed, 0)
        found = list(self._look((), self.e, heavy=bool(allowed)))
        score = self.metric.rescore or self.metric.score
        for trial in every[:allowed]:
            try:
                other = score(**{**self.e.inputs, **self.e.settings, **arguments_of(trial)})
            except InputError:
                continue  # This library, or this slip, would have failed on the input.
            self.tried[trial[0].kind if len(trial) == 1 else "pairs of changes"] += 1
            found += self._look(trial, other, heavy=False)
        # A mix-up on top of something else is far-fetched: it is offered only as a last resort.
        likely = [hit for hit in found if not hit.mixed_up or len(hit.parts) == 1] or found
        likely.sort(key=lambda hit: (len(hit.parts), hit.mixed_up, not hit.settings))
        cut_off = [key for key in self.keys if self.number.is_cut_from(self.e[key].value)]
        reason = "the digits are cut off, not rounded"
        return likely + [Hit((reason,), key, self.e[key], 1, {}) for key in cut_off]

    def _matters(self, trial: Trial, key: str, value: Value) -> bool:
        """Whether every change in the trial is needed for this value."""
        singles = [self._scored.get(change.description) for change in trial if len(trial) > 1]
        without = filter(None, [self.e, *singles]) if trial else []
        return not any(key in e.results and same(e[key].value, value) for e in without)

    def _look(self, trial: Trial, other: Explanation[object], heavy: bool) -> Iterator[Hit]:
        parts = tuple(change.description for change in trial)
        if len(trial) == 1:
            self._scored[parts[0]] = other
        settings = arguments_of(trial) if all(change.kind != SLIP for change in trial) else {}
        for key, result in other.results.items():
            wanted = key in self.keys
            echo = any(k in other.results and same(other[k].value, result.value) for k in self.keys)
            # Two changes and a mix-up on top would explain almost any number.
            if not wanted and (len(trial) > 1 or echo):
                continue
            rescales = len(trial) == 1 and wanted and other.out_of_100 and not self.e.out_of_100
            if rescales or self._matters(trial, key, result.value):
                mix_up = () if wanted else (f"{result.title} taken for {self._wanted}",)
                about = key if wanted else self.keys[0]
                for hit in self._compare((*parts, *mix_up), about, result, other, settings):
                    yield hit._replace(mixed_up=not wanted)
        if not trial or (len(trial) == 1 and trial[0].kind == PRESET):
            for slip in self.metric.slips:
                if isinstance(slip, FormulaSlip) and (heavy or not slip.heavy):
                    if not trial:
                        self.tried[SLIP] += 1
                    yield from self._slipped(slip, parts, other)

    @property
    def _wanted(self) -> str:
        return self.e[self.keys[0]].title if len(self.keys) == 1 else "the score"

    def _slipped(
        self, slip: FormulaSlip[object], parts: tuple[str, ...], other: Explanation[object]
    ) -> Iterator[Hit]:
        for key in (key for key in slip.results if key in self.keys and key in other.results):
            try:
                formula, alone = slip.work(other, key), slip.work(self.e, key) if parts else None
            except InputError:
                continue
            if formula is not None:
                theirs = step(other[key].title, formula, other[key].symbol)
                idle = [other[key], *([] if alone is None else [step("", alone)])]
                if not any(same(theirs.value, result.value) for result in idle):
                    yield from self._compare((*parts, slip.description), key, theirs, other, {})

    def _compare(
        self,
        parts: tuple[str, ...],
        key: str,
        theirs: Step,
        other: Explanation[object],
        settings: Arguments,
    ) -> Iterator[Hit]:
        slack = self.metric.slack(other, theirs)
        may_be_scaled = self.metric.result(key).percent and not self.number.scaled
        if parts and self.number.fits(theirs.value, slack=slack):
            yield Hit(parts, key, theirs, 1, settings)
        elif may_be_scaled and self.number.fits(theirs.value, 100, slack):
            # A library whose custom is 0–100 needs no second cause for that.
            scale = () if other.out_of_100 and parts else ("the score is multiplied by 100",)
            yield Hit((*parts, *scale), key, theirs, 100, settings)
