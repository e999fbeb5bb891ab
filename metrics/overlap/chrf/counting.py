"""The counts of many segments at once, each against its best reference."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from ..clipping import clipped_matches
from ..pooling import Statistics
from .formula import Tally, bare_score
from .settings import ChrfSettings

# A candidate and its references.
Segment = tuple[str, list[str]]


class Best(NamedTuple):
    """The index of the reference that scores highest, the first of equals, and its counts."""

    reference: int
    statistics: Statistics


@dataclass(frozen=True)
class Compared:
    """One candidate beside the reference that counts."""

    candidate: str
    references: list[str]
    best: int
    tally: Tally


def _counts(pairs: Sequence[tuple[Sequence[str], Sequence[str]]], orders: int) -> list[list[int]]:
    rows = []
    for (ours, theirs), matches in zip(pairs, clipped_matches(pairs, orders), strict=True):
        row: list[int] = []
        for shorter_by, shared in enumerate(matches):
            in_reference = max(len(theirs) - shorter_by, 0)
            # As in sacrebleu, n-grams that the reference is too short to hold are not counted.
            in_candidate = max(len(ours) - shorter_by, 0) if in_reference else 0
            row += in_candidate, in_reference, shared
        rows.append(row)
    return rows


def best_of_each(segments: Sequence[Segment], settings: ChrfSettings) -> list[Best]:
    pairs = [(ours, theirs) for ours, references in segments for theirs in references]
    characters = [(settings.characters(a), settings.characters(b)) for a, b in pairs]
    rows = _counts(characters, settings.char_order)
    if settings.word_order:
        words = [(settings.words(a), settings.words(b)) for a, b in pairs]
        for row, more in zip(rows, _counts(words, settings.word_order), strict=True):
            row += more
    found, left = [], iter(rows)
    for _, references in segments:
        own, best = list(islice(left, len(references))), 0
        if len(own) > 1:
            scores = [bare_score(row, settings.beta) for row in own]
            best = scores.index(max(scores))
        found.append(Best(best, own[best]))
    return found
