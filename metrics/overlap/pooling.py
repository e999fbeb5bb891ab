"""Scoring a test set by adding up the statistics of its segments.

Each segment gives a few numbers, and one formula scores any sum of them. This module also holds the
mean of the segments' own scores.
"""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from typing import Any, TypeVar

from .. import checks, limits
from ..checks import InputError
from ..core.explanation import Arguments
from ..core.progress import Progress, reporting
from ..core.terms import Step, given, step
from ..core.values import plural
from ..text.texts import References, one_text, reference_list
from ..text.tokenizers import Tokenizer

# The numbers that a segment adds to the total. They are counts, except that ROUGE adds its score.
Statistics = Sequence[Any]
Prepared = TypeVar("Prepared")
# A batch is large enough to make counting in bulk worthwhile, and small enough to save memory.
_CHARACTERS_IN_A_BATCH = 50_000


@dataclass(frozen=True, eq=False)
class Pooled:
    """A test set, with the statistics of each segment and the formula that scores them.

    `statistics` has a row for each segment. `formula` gives the results of one row or of a sum of
    rows. `shortcuts` compute exactly the same values for some results, without building the steps,
    which is slow.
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
        """Each segment as a list of its candidate followed by its references."""
        pairs = zip(self.candidates, self.references, strict=True)
        return ([candidate, *references] for candidate, references in pairs)

    @cached_property
    def total(self) -> Statistics:
        return [sum(column) for column in zip(*self.statistics, strict=True)]

    def value(self, key: str, statistics: Statistics) -> float | None:
        """Return the result `key` for one row or a sum of rows, or None if it is undefined."""
        if key in self.shortcuts:
            return self.shortcuts[key](statistics)
        return self.formula(statistics)[key].float_or_none

    def each(self, key: str, progress: Progress | None = None) -> list[float | None]:
        """Return the result `key` for every segment, each scored on its own."""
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
    """Check a test set and collect its statistics, calling `count` on one segment at a time."""
    return pool_in_batches(candidates, references, count, list, formula, progress)


def pool_in_batches(
    candidates: Sequence[str],
    references: Sequence[References],
    prepare: Callable[[str, list[str]], Prepared],
    count: Callable[[list[Prepared]], Sequence[Statistics]],
    formula: Callable[[Statistics], Mapping[str, Step]],
    progress: Progress | None,
) -> Pooled:
    """Check a test set and collect its statistics, a batch of segments at a time.

    `prepare` takes one segment and may raise an InputError. `count` takes a batch of prepared
    segments and returns a row of statistics for each.
    """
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
    """Return the scores for a mean, with 0 for each candidate that is too short to have a score.

    Leaving such a candidate out would reward saying nothing. Only an exact copy of a reference
    stays undefined.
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
        verb = "is" if zeros == 1 else "are"
        yield (
            f"Mean {name} counts 0 for {plural(zeros, 'candidate')} that {verb} too short to score."
        )
    if left_out:
        yield (
            f"Mean {name} leaves out {plural(left_out, 'segment')} in which the candidate "
            "equals its reference, but is too short to have a score."
        )


def mean_step(name: str, total: float, segments: int) -> Step:
    mean = given(f"sum of {name}", total) / given("segments", segments)
    return step(f"Mean {name}", mean, undefined="no segment has a score")


def segment_mean(name: str, scores: Sequence[float | None]) -> Step:
    defined = [score for score in scores if score is not None]
    return mean_step(name, math.fsum(defined), len(defined))
