"""Test sets whose counts add up: a segment gives a few numbers, and one formula scores any sum."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from typing import Any, NamedTuple, TypeVar

from .. import checks, limits
from ..checks import InputError
from ..core.evidence import Picture, Table
from ..core.explanation import Arguments
from ..core.progress import Progress, reporting
from ..core.terms import Step, given, step
from ..core.values import plural
from ..text.texts import References, one_text, reference_list
from ..text.tokenizers import Tokenizer

BINS = 20


class Distribution(NamedTuple):
    """The bins run from 0 to `top`. A line is a result's name and its place, from 0 to 1."""

    name: str
    bins: list[int]
    top: int
    lines: list[tuple[str, float]]


def distribution(name: str, scores: Sequence[float | None], results: Sequence[Step]) -> Picture:
    defined = [score for score in scores if score is not None]
    marked = {result.title: float(result) for result in results if result.defined}
    # An error rate can pass 1.
    top = math.ceil(max([1, *defined, *marked.values()]))
    counts = Counter(min(int(score * BINS / top), BINS - 1) for score in defined)
    lines = [(title, score / top) for title, score in marked.items()]
    rows = [(f"{n * top / BINS:g}", f"{count:,}") for n, count in sorted(counts.items())]
    drawn = Distribution(name, [counts[n] for n in range(BINS)], top, lines)
    return Picture("pictures.distribution", drawn, Table((f"{name} from", "segments"), rows))


# These are counts, except in ROUGE, where a segment gives its own score.
Statistics = Sequence[Any]
Segment = TypeVar("Segment")
# Enough text to make counting it together worthwhile, and little enough to need little memory.
_CHARACTERS_IN_A_BATCH = 50_000


@dataclass(frozen=True, eq=False)
class Pooled:
    """`statistics` has a row for each segment; `formula` gives the results of a row or a sum.

    `shortcuts` give the very same value for some of the results, where their working is slow.
    """

    candidates: list[str]
    references: list[list[str]]
    statistics: list[Statistics]
    formula: Callable[[Statistics], Mapping[str, Step]]
    shortcuts: Mapping[str, Callable[[Statistics], float | None]] = field(default_factory=dict)

    @property
    def inputs(self) -> Arguments:
        return {"candidates": self.candidates, "references": self.references}

    @property
    def first_references(self) -> list[str]:
        return [row[0] for row in self.references]

    @property
    def segments(self) -> Iterator[list[str]]:
        """Each candidate, followed by its references."""
        pairs = zip(self.candidates, self.references, strict=True)
        return ([candidate, *references] for candidate, references in pairs)

    @cached_property
    def total(self) -> Statistics:
        return [sum(column) for column in zip(*self.statistics, strict=True)]

    def value(self, key: str, statistics: Statistics) -> float | None:
        """One result of a row or a sum; None is undefined."""
        if key in self.shortcuts:
            return self.shortcuts[key](statistics)
        return self.formula(statistics)[key].float_or_none

    def each(self, key: str, progress: Progress | None = None) -> list[float | None]:
        """One result of every segment by itself."""
        # Short segments often have the same counts.
        value = cache(partial(self.value, key))
        return [value(tuple(self.statistics[i])) for i in reporting(len(self.statistics), progress)]


def pool(
    candidates: Sequence[str],
    references: Sequence[References],
    count: Callable[[str, list[str]], Statistics],
    formula: Callable[[Statistics], Mapping[str, Step]],
    progress: Progress | None,
) -> Pooled:
    """For a metric that counts one segment at a time."""
    return pool_in_batches(candidates, references, count, list, formula, progress)


def pool_in_batches(
    candidates: Sequence[str],
    references: Sequence[References],
    prepare: Callable[[str, list[str]], Segment],
    count: Callable[[list[Segment]], Sequence[Statistics]],
    formula: Callable[[Statistics], Mapping[str, Step]],
    progress: Progress | None,
) -> Pooled:
    """`prepare` takes one segment, and may refuse it. `count` takes many that were prepared."""
    ours = checks.listed(candidates, "The corpus", limits.SEGMENTS)
    theirs = checks.listed(references, "The list of references", limits.SEGMENTS)
    checks.same_length(len(ours), "candidates", len(theirs), "lists of references")
    statistics: list[Statistics] = []
    batch, characters = [], 0
    for i in reporting(len(ours), progress):
        try:
            theirs[i] = [one_text(text, "A reference") for text in reference_list(theirs[i])]
            batch.append(prepare(one_text(ours[i], "The candidate"), theirs[i]))
        except InputError as error:
            raise InputError(f"Segment {i + 1:,}: {error}") from None
        characters += len(ours[i]) + sum(map(len, theirs[i]))
        if characters >= _CHARACTERS_IN_A_BATCH or i == len(ours) - 1:
            statistics += count(batch)
            batch, characters = [], 0
    return Pooled(ours, theirs, statistics, formula)


def short_as_zero(
    scores: Sequence[float | None], inputs: Arguments, tokenizer: Tokenizer
) -> list[float | None]:
    """Return the scores for a mean, in which a candidate that is too short to have one counts as 0.

    To leave it out would reward saying nothing. Only an exact copy of a reference stays undefined.
    """
    counted = list(scores)
    for i, score in enumerate(scores):
        if score is None:
            references = map(tokenizer.tokens, inputs["references"][i])
            counted[i] = None if tokenizer.tokens(inputs["candidates"][i]) in references else 0
    return counted


def short_segment_notes(name: str, zeros: int, left_out: int) -> Iterator[str]:
    """Yield notes on the segments that `short_as_zero` counted as 0, and those that it left out."""
    if zeros:
        yield f"Mean {name} counts 0 for {plural(zeros, 'candidate')} too short to score."
    if left_out:
        yield (
            f"Mean {name} leaves out {plural(left_out, 'segment')} in which the candidate "
            "equals its reference, but is too short to have a score."
        )


def mean_step(name: str, total: float, segments: int) -> Step:
    mean = given(f"Σ {name}", total) / given("segments", segments)
    return step(f"Mean {name}", mean, undefined="no segment has a score")


def segment_mean(name: str, scores: Sequence[float | None]) -> Step:
    defined = [score for score in scores if score is not None]
    return mean_step(name, math.fsum(defined), len(defined))
