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
from .exploration import Exploration
from .mistakes import Detail, Mistakes, WrongAnswer
from .printout import Clues, Printout
from .progress import Progress
from .routes import Intake, Link
from .settings import Presets, Setting
from .snippet import Files, Snippet
from .source import Source
from .terms import Step


class Result(NamedTuple):
    """The range of values that a result can take, and which direction is better.

    `percent` is true if people also write the result multiplied by 100.
    """

    low: float = 0
    high: float = 1
    better: Literal["higher", "lower"] | None = "higher"
    percent: bool = True
    # False for a result that `why` skips: one that only this project defines, or a preset's score.
    checkable: bool = True


SCORE = Result()
PART = Result(better=None)
AMOUNT = Result(high=math.inf, better=None, percent=False)


class Criterion(NamedTuple):
    """A result and the settings to compute it with, by which candidates are compared."""

    key: str
    label: str
    result: str
    settings: Arguments


@dataclass(frozen=True)
class Practice(Generic[Detail]):
    """The exercises and the known wrong answers that a metric supplies to Practice."""

    # The function that makes an exercise at each level. The exercise may be on another metric.
    levels: Sequence[Callable[[StableRandom], Exercise]] = ()
    # The wrong answers to an exercise on this metric and this result, the likeliest first.
    wrong_answers: Callable[[Explanation[Detail], str], Iterable[WrongAnswer]] = lambda e, key: ()


@dataclass(frozen=True, kw_only=True)
class Diagnostics(Generic[Detail]):
    """Optional aids that `why` can use besides a metric's settings and mistakes."""

    # The cost of scoring this input once, in tokens or a similar unit.
    size: Callable[[Explanation[Detail]], int] = lambda e: 1
    # Builds a function that scores the input again, under changes, and reuses earlier counts.
    rescorer: Callable[[Explanation[Detail], Sequence[str], Budget], Rescore] | None = None
    # A quicker function than `score`, which gives only the leading results.
    partial_score: Callable[..., Explanation[object]] | None = None
    # Parses the output of this metric's libraries. Without it, numbers are found by the result
    # keys.
    clues: Callable[[Explanation[Detail], Printout], Clues | None] = lambda e, printout: None
    # Other names under which libraries print a result, by its key.
    also_called: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # How far a library's own rounding can move a result.
    slack: Callable[[Explanation[Detail], Step], float] = lambda e, result: 0
    # Returns a hint about a number that no cause explains.
    hint: Callable[[Explanation[Detail], float], str] = lambda e, number: ""
    # For a result that another metric computes, returns that explanation and the key in it.
    origin: Callable[[Explanation[Detail], str], tuple[Explanation[object], str]] | None = None
    # Explains why two presets with the same settings still give different scores. A page compares
    # the libraries only for a metric that has this.
    preset_difference: Callable[[Explanation[Detail], Explanation[Detail]], str] | None = None


@dataclass(frozen=True, kw_only=True)
class Metric(Generic[Detail]):
    """Everything that shared code needs to know about one metric."""

    score: Callable[..., Explanation[Detail]]
    # The metric's name inside a sentence, and a line for its command's help.
    title: str
    summary: str
    source: Source
    # The range of each result. A key is a pattern, so that p\d stands for p1, p2 and so on.
    results: Mapping[str, Result]
    # The results that people mean by "the score", if those are not the headline ones.
    usual: Sequence[str] = ()
    settings: Sequence[Setting] = ()
    link: Link
    intakes: Sequence[Intake] = ()
    # Set this to share another metric's command: the command, then the flag that picks this metric.
    # The command must be a word of this metric's name, as `corpus` is of `corpus_bleu`.
    command: str = ""
    # Yields code for other libraries that gives the same numbers. By default, code calls `score`.
    snippets: Callable[[Explanation[Detail], Files | None], Iterable[Snippet]] = lambda e, files: ()
    mistakes: Mistakes[Detail] = ()
    diagnostics: Diagnostics[Detail] = field(default_factory=Diagnostics)
    practice: Practice[Detail] = field(default_factory=Practice)
    exploration: Exploration[Detail] = field(default_factory=Exploration)
    # The results by which /compare ranks candidates.
    criteria: Sequence[Criterion] = ()
    # The record of the same metric over a test set.
    test_set: AnyMetric | None = None

    @property
    def name(self) -> str:
        """The name of the metric's public function, which its explanations carry too."""
        return self.score.__name__

    @property
    def heading(self) -> str:
        """The title, capitalised to start a line. A name such as chrF keeps its spelling."""
        return self.title.capitalize() if self.title.islower() else self.title

    @property
    def presets(self) -> Presets | None:
        return next((s for s in self.settings if isinstance(s, Presets)), None)

    def score_reporting(
        self, progress: Progress | None, *inputs: object, **arguments: object
    ) -> Explanation[Detail]:
        """Call `score`, and pass it `progress` if it accepts that argument."""
        if progress and "progress" in inspect.signature(self.score).parameters:
            arguments["progress"] = progress
        return self.score(*inputs, **arguments)

    def read_and_score(
        self, inputs: Arguments, settings: Arguments, progress: Progress | None = None
    ) -> Explanation[Detail]:
        """Read the inputs of `source`, such as files, and score them under these settings."""
        arguments, notes = self.source.read(**inputs)
        fixed = {name: arguments[name] for name in self.source.fixes if name in arguments}
        return self.score_reporting(progress, **{**arguments, **settings, **fixed}).read_as(notes)

    def result(self, key: str) -> Result:
        return next(kind for pattern, kind in self.results.items() if re.fullmatch(pattern, key))

    def usual_results(self, e: Explanation[object]) -> list[str]:
        return e.keys_like(self.usual)


AnyMetric = Metric[Any]
