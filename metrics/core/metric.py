"""The record in which a metric declares itself. Shared code knows a metric only through this."""

from __future__ import annotations

import inspect
import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, NamedTuple

from .budget import Budget, Rescore
from .exercise import Exercise, StableRandom
from .explanation import Arguments, Explanation
from .mistakes import Detail, Mistakes, WrongAnswer
from .printout import Clues, Printout
from .progress import Progress
from .settings import Presets, Setting
from .snippet import Files, Snippet
from .source import Source
from .terms import Step


class Result(NamedTuple):
    """The values that a result can take. `percent` says that people also write it times 100."""

    low: float = 0
    high: float = 1
    better: Literal["higher", "lower"] | None = "higher"
    percent: bool = True
    # False for a result that `why` passes over: one of our own making, or a preset's score.
    checkable: bool = True


SCORE = Result()
PART = Result(better=None)
AMOUNT = Result(high=math.inf, better=None, percent=False)


class Column(NamedTuple):
    """One result, under these settings, as a metric by which candidates are compared."""

    key: str
    label: str
    result: str
    settings: Arguments


@dataclass(frozen=True, kw_only=True)
class Metric(Generic[Detail]):
    score: Callable[..., Explanation[Detail]]
    # What to call it inside a sentence, and a line for its command's help.
    title: str
    summary: str
    source: Source
    # By key. A key is a pattern, so that p\d stands for p1, p2 and so on.
    results: Mapping[str, Result]
    settings: Sequence[Setting] = ()
    # To share another metric's command: that command, then the flag that picks this one.
    command: str = ""
    # Code for the libraries that give these very numbers. Without any, the code calls `score`.
    snippets: Callable[[Explanation[Detail], Files | None], Iterable[Snippet]] = lambda e, files: ()
    exercise: Callable[[StableRandom], Exercise] | None = None
    # Level 2 of Practice. Its explanation may be that of another metric.
    harder: Callable[[StableRandom], Exercise] | None = None
    # What Practice can name in a wrong answer for this result, likeliest first.
    wrong_answers: Callable[[Explanation[Detail], str], Iterable[WrongAnswer]] = lambda e, key: ()
    columns: Sequence[Column] = ()
    # The same metric over a test set, where the counts of segments add up.
    test_set: AnyMetric | None = None
    # Says what parts two presets that agree on every switch. With it, libraries are compared.
    habit: Callable[[Explanation[Detail], Explanation[Detail]], str] | None = None

    # The rest is for `why`. First, the results that people mean, if not the headline ones.
    usual: Sequence[str] = ()
    mistakes: Mistakes[Detail] = ()
    # The cost of scoring this input once, in tokens or the like, and a cheaper way to do so.
    size: Callable[[Explanation[Detail]], int] = lambda e: 1
    rescore: Callable[..., Explanation[object]] | None = None
    # For one search, about these results: a way to score again that reuses what it has counted.
    rescorer: Callable[[Explanation[Detail], Sequence[str], Budget], Rescore] | None = None
    # Reads what this metric's libraries print. Without it, numbers go by the keys of `results`.
    clues: Callable[[Explanation[Detail], Printout], Clues | None] = lambda e, printout: None
    # Other names under which a result is printed, by its key.
    also_called: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # How far a library's own rounding can move a result.
    slack: Callable[[Explanation[Detail], Step], float] = lambda e, result: 0
    # A hint about a number that nothing explains.
    hint: Callable[[Explanation[Detail], float], str] = lambda e, number: ""
    # For a result that comes from another metric: that explanation, and its key there.
    origin: Callable[[Explanation[Detail], str], tuple[Explanation[object], str]] | None = None

    @property
    def name(self) -> str:
        """That of the public function. Its explanations carry it too."""
        return self.score.__name__

    @property
    def heading(self) -> str:
        """The title at the start of a line. A name such as chrF keeps its spelling."""
        return self.title.capitalize() if self.title.islower() else self.title

    @property
    def presets(self) -> Presets | None:
        return next((s for s in self.settings if isinstance(s, Presets)), None)

    def score_reporting(
        self, progress: Progress | None, *inputs: object, **arguments: object
    ) -> Explanation[Detail]:
        """`score`, with word of how far it has come if it gives any."""
        if progress and "progress" in inspect.signature(self.score).parameters:
            arguments["progress"] = progress
        return self.score(*inputs, **arguments)

    def result(self, key: str) -> Result:
        return next(kind for pattern, kind in self.results.items() if re.fullmatch(pattern, key))

    def usual_results(self, e: Explanation[object]) -> list[str]:
        patterns = self.usual or e.headline
        return [key for pattern in patterns for key in e.results if re.fullmatch(pattern, key)]


AnyMetric = Metric[Any]
