"""From tags to spans, and each span's mark against the other side."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import accumulate, chain
from operator import eq
from typing import NamedTuple

from ...working.progress import Progress, reporting
from .tags import OUTSIDE, Sentences, Tag

# Start, end and type. Positions run on through all the sentences, and the end is exclusive.
Span = tuple[int, int, str]

FOUND, WRONG_TYPE, WRONG_BOUNDARY = "found", "wrong type", "wrong boundary"
MISSED, INVENTED, DROPPED = "missed", "invented", "dropped"


class Side(NamedTuple):
    """`tags` holds those of all sentences in a row, and `spans` is their lenient reading."""

    tags: list[str]
    spans: list[Span]
    # Those of the spans that break the scheme's rule, which a strict reading drops.
    ill_formed: set[Span]

    def counted(self, strict: bool) -> list[Span]:
        if strict and self.ill_formed:
            return [span for span in self.spans if span not in self.ill_formed]
        return self.spans


def _lenient_spans(
    sentences: Sentences, parsed: Mapping[str, Tag], progress: Progress | None
) -> list[Span]:
    """As in conlleval: any tag but O begins a span, unless it can continue the one before."""
    spans, position = [], 0
    for number in reporting(len(sentences), progress):
        start, open_type = position, ""
        for tag in sentences[number]:
            if tag != OUTSIDE:
                prefix, kind = parsed[tag]
                if kind != open_type or prefix in "BS":
                    if open_type:
                        spans.append((start, position, open_type))
                    start, open_type = position, kind
                if prefix in "ES":
                    spans.append((start, position + 1, kind))
                    open_type = ""
            elif open_type:
                spans.append((start, position, open_type))
                open_type = ""
            position += 1
        if open_type:
            spans.append((start, position, open_type))
    return spans


def read_side(
    sentences: Sentences, parsed: Mapping[str, Tag], scheme: str, progress: Progress | None = None
) -> Side:
    tags, spans = list(chain.from_iterable(sentences)), _lenient_spans(sentences, parsed, progress)
    may_start = "IE" if scheme == "IOE" else "BSU"
    may_end = "BI" if scheme == "BIO" else "ESLU"
    ill_formed = {
        span
        for span in spans
        if tags[span[0]][0] not in may_start or tags[span[1] - 1][0] not in may_end
    }
    return Side(tags, spans, ill_formed)


def older_scheme(gold: Side, scheme: str) -> str:
    """IOB1 and IOE1 use B- or E- only to part two neighbours of one type. Otherwise, nothing."""
    if not gold.ill_formed or scheme not in ("BIO", "IOE"):
        return ""
    own, neighbours = (0, 1) if scheme == "BIO" else (1, 0)
    edges = {(span[neighbours], span[2]) for span in gold.spans}
    if all((span[own], span[2]) in edges for span in gold.counted(strict=True)):
        return "IOB1" if scheme == "BIO" else "IOE1"
    return ""


def marks(ours: Sequence[Span], theirs: Sequence[Span], alone: str) -> list[str]:
    """A mark for each of our spans. `alone` is that of one which touches none of theirs."""
    same = set(theirs)

    def fault(start: int, end: int) -> str:
        # Their spans do not overlap, so if any touches ours, the last to start before its end does.
        before = bisect_left(theirs, (end,))
        if not before or theirs[before - 1][1] <= start:
            return alone
        return WRONG_TYPE if theirs[before - 1][:2] == (start, end) else WRONG_BOUNDARY

    return [FOUND if span in same else fault(span[0], span[1]) for span in ours]


class Counts(NamedTuple):
    tp: int
    fp: int
    fn: int


def count(gold: Sequence[Span], predicted: Sequence[Span]) -> Counts:
    """Without the marks, for a reading that is not drawn."""
    found = len(set(gold).intersection(predicted))
    return Counts(found, len(predicted) - found, len(gold) - found)


class Marked(NamedTuple):
    """The spans of one side that count, each with its mark."""

    side: Side
    spans: list[Span]
    marks: list[str]


class Tagging(NamedTuple):
    gold: Marked
    predicted: Marked
    # Where each sentence starts, and then where the last one ends.
    starts: list[int]
    scheme: str
    older_scheme: str

    @property
    def counts(self) -> Counts:
        found = self.gold.marks.count(FOUND)
        return Counts(found, len(self.predicted.marks) - found, len(self.gold.marks) - found)

    @property
    def right_tags(self) -> int:
        return sum(map(eq, self.gold.side.tags, self.predicted.side.tags))

    def by_type(self) -> dict[str, Counts]:
        pairs = zip(self.gold.spans, self.gold.marks, strict=True)
        found = Counter([span[2] for span, mark in pairs if mark == FOUND])
        gold, predicted = (Counter([s[2] for s in x.spans]) for x in (self.gold, self.predicted))
        return {
            kind: Counts(found[kind], predicted[kind] - found[kind], gold[kind] - found[kind])
            for kind in sorted(gold | predicted)
        }


def compare(gold: Side, predicted: Side, lengths: list[int], scheme: str, strict: bool) -> Tagging:
    true, guessed = gold.counted(strict), predicted.counted(strict)
    return Tagging(
        Marked(gold, true, marks(true, guessed, MISSED)),
        Marked(predicted, guessed, marks(guessed, true, INVENTED)),
        [0, *accumulate(lengths)],
        scheme,
        older_scheme(gold, scheme),
    )
