"""The Explanation of one scored input: its results, and the steps that lead to them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from .evidence import Evidence
from .outline import Dial, Tile
from .terms import Step, walk
from .values import as_typed

if TYPE_CHECKING:
    import altair as alt
    import pandas as pd

LOCAL_DASHBOARD = "http://127.0.0.1:8501"
Detail = TypeVar("Detail", covariant=True)
# The keyword arguments of a metric's function. Each function checks its own.
Arguments = Mapping[str, Any]


@dataclass(frozen=True)
class Stage:
    """A numbered step as people read it: a title, a sentence, formulas and their evidence."""

    title: str
    says: str
    steps: Sequence[Step] = ()
    evidence: Sequence[Evidence] = ()
    key: str = ""

    @property
    def formulas(self) -> Iterator[Step]:
        """Yield the steps, each preceded by any raw step that it overrules."""
        for step in self.steps:
            chain = [step]
            while raw := chain[0].replaces:
                chain.insert(0, raw)
            yield from chain


@dataclass(frozen=True)
class Story:
    """The full text of an explanation: a one-sentence summary, the stages, and any notes."""

    summary: str
    stages: Sequence[Stage]
    notes: Sequence[str] = ()


@dataclass(frozen=True)
class Outline:
    """The short form of an explanation: one picture, at most four results, and a few stages.

    `given` holds the parts of the input that the picture leaves out. A handout needs it, whereas a
    page shows the input in its form fields. `summary` replaces the story's, if that speaks of
    results that the outline leaves out.
    """

    tiles: Sequence[Tile]
    stages: Sequence[Stage]
    picture: Sequence[Evidence] = ()
    given: Sequence[Evidence] = ()
    dial: Dial | None = None
    summary: str = ""

    @property
    def stages_under_picture(self) -> list[Stage]:
        """Return the stages without any evidence that the picture or the input already shows."""
        shown = [*self.picture, *self.given]
        return [
            replace(stage, evidence=[x for x in stage.evidence if x not in shown])
            for stage in self.stages
        ]


def whole_story(e: Explanation[object]) -> Outline:
    """Return the default outline, which has the headline results and every stage."""
    return Outline([Tile(e[key]) for key in e.headline], e.stages)


@dataclass(frozen=True, eq=False)
class Explanation(Generic[Detail]):
    """The results of a metric on one input, with the steps that lead to them.

    `e["f1"]` is a result, and `print(e)` shows the steps. Calling
    `metrics.<metric>(**inputs, **settings)` gives the same explanation again. `detail` holds the
    metric's intermediate counts. The story is built only when it is first read.
    """

    metric: str
    title: str
    inputs: Arguments = field(repr=False)
    settings: Arguments
    results: Mapping[str, Step]
    headline: Sequence[str] = field(repr=False)
    detail: Detail = field(repr=False)
    make_story: Callable[[Any], Story] = field(repr=False)
    out_of_100: bool = field(default=False, repr=False)
    input_notes: Sequence[str] = field(default=(), repr=False)
    make_outline: Callable[[Any], Outline] = field(default=whole_story, repr=False)

    def __getitem__(self, key: str) -> Step:
        return self.results[key]

    def keys_like(self, patterns: Sequence[str]) -> list[str]:
        """Return the keys of the results that match these patterns, or else the headline keys."""
        patterns = patterns or self.headline
        return [key for pattern in patterns for key in self.results if re.fullmatch(pattern, key)]

    def read_as(self, notes: Sequence[str]) -> Explanation[Detail]:
        """Return a copy with these notes on how the input was read, ahead of its existing notes."""
        return replace(self, input_notes=[*notes, *self.input_notes])

    @cached_property
    def story(self) -> Story:
        return self.make_story(self)

    @cached_property
    def outline(self) -> Outline:
        return self.make_outline(self)

    def stage(self, key: str) -> Stage:
        return next(stage for stage in self.stages if stage.key == key)

    def stages_behind(self, key: str) -> list[Stage]:
        """Return the stages that lead to one result.

        They are the stages that hold its formulas, and any earlier stages that have no formula
        because they only count. If no stage holds its formulas, all are returned.
        """
        used = set(walk(self[key]))
        leading = [stage for stage in self.stages if used.intersection(stage.steps)]
        last = self.stages.index(leading[-1]) if leading else len(self.stages)
        return [x for x in self.stages[: last + 1] if x in leading or not x.steps or not leading]

    @property
    def summary(self) -> str:
        return self.story.summary

    @property
    def stages(self) -> Sequence[Stage]:
        return self.story.stages

    @property
    def notes(self) -> list[str]:
        return [*self.input_notes, *self.story.notes]

    @property
    def signature(self) -> str:
        """Every setting that the numbers depend on, in one line."""
        chosen = [f"{k}={spell(v)}" for k, v in self.settings.items() if v is not None]
        return " | ".join([self.metric, *chosen])

    # The renderers import this module, so these methods can import them only when they are called.
    def __str__(self) -> str:
        from ..render import to_text

        return to_text(self)

    def _repr_html_(self) -> str:
        from ..render import to_fragment

        return to_fragment(self)

    def to_frame(self) -> pd.DataFrame:
        """Return the results as a DataFrame, with a row for each key."""
        from ..render import to_frame

        return to_frame(self)

    def chart(self, figure: int | str = 1) -> alt.TopLevelMixin:
        """Return the page's main chart, or another by its number or by words from its title."""
        from ..render import figure_of, to_altair

        return to_altair(figure_of(self, figure))

    def link(self, base: str = LOCAL_DASHBOARD) -> str:
        """Return the address of the same working on the dashboard that runs at `base`."""
        from ..render.link import to_link

        return to_link(self, base)


def spell(setting: object) -> str:
    """Return a setting's value as it is written in a signature, a link or a command."""
    if setting is None:
        return ""
    if isinstance(setting, bool):
        return str(setting).lower()
    if isinstance(setting, Fraction | float):
        return as_typed(setting)
    if isinstance(setting, tuple | list):
        return " ".join(map(spell, setting))
    return str(setting)
