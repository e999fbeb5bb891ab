"""Parsing of BIO and similar tags into spans, and the matching of predicted to actual spans."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import accumulate, chain
from operator import eq
from typing import NamedTuple

from ... import checks, limits
from ...checks import InputError, quoted
from ...core.progress import Progress, reporting

Sentences = Sequence[Sequence[str]]

OUTSIDE = "O"
NO_TYPE = "(no type)"
_TAG = re.compile(r"(?s)([BIESLU])(?:[-_](.+))?")
# BILOU is BIOES with two other letters: Last for End, and Unit for Single.
_IN_BIOES = {"L": "E", "U": "S"}
PREFIXES = {"BIO": "BI", "BIOES": "BIES", "BILOU": "BILU", "IOE": "IE"}
# What a tokenizer adds to a sentence, and the label id with which transformers hides a position.
SPECIAL = frozenset(["[CLS]", "[SEP]", "[PAD]", "<s>", "</s>", "<pad>", "<PAD>", "-100", -100])


class Tag(NamedTuple):
    """A parsed tag. `prefix` is B, I, E or S, whichever scheme the tag was written in."""

    prefix: str
    type: str


def _why_invalid(tag: str) -> str:
    if tag in SPECIAL:
        return "is a special token at a real word. Write O if the model found no entity there"
    if re.fullmatch(r"-?[\d.]+", tag):
        return "is a number. Turn label ids into their tags"
    if re.match(r"[MW]-", tag):
        return "is in the BMES or BMEWO scheme, which is not read. Write I- for M- and S- for W-"
    if re.search(r".-[BIESLU]$", tag):
        return "has its prefix at the end (the suffix style). Write B-PER for PER-B"
    if tag == "o" or re.match(r"[bieslu]-", tag):
        return "starts with a small letter. Write O, B- and I- in capitals"
    if tag.isalpha():
        return (
            "is a bare type name (the IO scheme), which does not say where an entity begins. "
            f"Write B-{tag[:40]} on its first token and I-{tag[:40]} on the others"
        )
    return "is not a tag. Write O, or a prefix and a type, such as B-PER or I-PER"


def parse(tag: str) -> Tag:
    if not (parts := _TAG.fullmatch(tag)):
        raise InputError(f"{quoted(tag)} {_why_invalid(tag)}.")
    checks.at_most(len(tag), limits.NAME, quoted(tag), "characters")
    return Tag(_IN_BIOES.get(parts[1], parts[1]), parts[2] or NO_TYPE)


def parse_all(sentences: Sentences, side: str) -> dict[str, Tag]:
    """Parse each distinct tag except O. An error names the first sentence with an invalid tag."""
    try:
        different = set[str]().union(*sentences) - {OUTSIDE}
        checks.at_most(len(different), limits.CLASSES, f"The {side} side", "different tags")
        return {tag: parse(tag) for tag in different}
    except (InputError, TypeError):
        _name_the_first_bad_tag(sentences, side)
        raise


def _name_the_first_bad_tag(sentences: Sentences, side: str) -> None:
    good = {OUTSIDE}
    for number, sentence in enumerate(sentences, 1):
        for tag in sentence:
            try:
                if not isinstance(tag, str) or tag not in good:
                    parse(str(tag))
                    good.add(checks.text(tag, "A tag"))
            except InputError as error:
                raise InputError(f"In sentence {number:,}, the {side} tag {error}") from None


def scheme_of(tags: Collection[str]) -> str:
    used = {tag[0] for tag in tags}
    if scheme := next((x for x in ("BIO", "IOE", "BIOES", "BILOU") if used <= {*PREFIXES[x]}), ""):
        return scheme
    raise InputError("The tags mix BIOES (E- and S-) with BILOU (L- and U-). Use one scheme.")


# A span's start, exclusive end and type. Positions are counted across all the sentences.
Span = tuple[int, int, str]

FOUND, WRONG_TYPE, WRONG_BOUNDARY = "correct", "wrong type", "wrong boundary"
MISSED, SPURIOUS, DROPPED = "missed", "spurious", "dropped"


class Side(NamedTuple):
    """The tags and the spans of one side, either the actual or the predicted one.

    `tags` holds the tags of all sentences in one list, and `spans` is their lenient reading.
    """

    tags: list[str]
    spans: list[Span]
    # The spans that break the rules of the tagging scheme. A strict reading drops them.
    ill_formed: set[Span]

    def counted(self, strict: bool) -> list[Span]:
        if strict and self.ill_formed:
            return [span for span in self.spans if span not in self.ill_formed]
        return self.spans


def _lenient_spans(
    sentences: Sentences, parsed: Mapping[str, Tag], progress: Progress | None
) -> list[Span]:
    """Return the spans as conlleval reads them.

    Any tag except O begins a span, unless it can continue the previous one.
    """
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
    """Return "IOB1" or "IOE1" if the actual tags follow that older scheme, and otherwise "".

    Those schemes use B- or E- only to separate two adjacent entities of the same type.
    """
    if not gold.ill_formed or scheme not in ("BIO", "IOE"):
        return ""
    own, neighbours = (0, 1) if scheme == "BIO" else (1, 0)
    edges = {(span[neighbours], span[2]) for span in gold.spans}
    if all((span[own], span[2]) in edges for span in gold.counted(strict=True)):
        return "IOB1" if scheme == "BIO" else "IOE1"
    return ""


def marks(ours: Sequence[Span], theirs: Sequence[Span], alone: str) -> list[str]:
    """Return a mark for each span of `ours`, which says how it compares with the spans of `theirs`.

    `alone` is the mark for a span that overlaps none of them.
    """
    same = set(theirs)

    def fault(start: int, end: int) -> str:
        # The spans of `theirs` are disjoint, so only the last one that starts before `end` needs to
        # be checked for an overlap.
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
    """Count TP, FP and FN without marking each span, for a mode that is not drawn."""
    found = len(set(gold).intersection(predicted))
    return Counts(found, len(predicted) - found, len(gold) - found)


class Marked(NamedTuple):
    """The spans of one side that are scored, each with its mark."""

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
        Marked(predicted, guessed, marks(guessed, true, SPURIOUS)),
        [0, *accumulate(lengths)],
        scheme,
        older_scheme(gold, scheme),
    )
