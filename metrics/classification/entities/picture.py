"""Sentences with their gold spans above and their predicted spans below."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...working.evidence import Picture, Row, Table
from ...working.explanation import Explanation
from .spans import DROPPED, FOUND, Marked, Tagging
from .tags import NO_TYPE, OUTSIDE, PREFIXES

# A second sentence is drawn if both fit in the usual number of tokens. One long sentence is cut.
USUAL_TOKENS, MOST_TOKENS = 24, 150
MOST_TYPES_OFFERED = 20


class Bar(NamedTuple):
    """`role` is the count that the span joins: tp, fp or fn, or tn if it was dropped."""

    start: int
    end: int
    type: str
    mark: str
    role: str


class Token(NamedTuple):
    position: int
    word: str
    gold: str
    predicted: str


class Block(NamedTuple):
    """Tokens that spans tie together, so that no line may break between them."""

    tokens: Sequence[Token]
    gold: Sequence[Bar]
    predicted: Sequence[Bar]


class Drawn(NamedTuple):
    """`choices` are the tags on offer, where the picture can be edited."""

    sentences: Sequence[Sequence[Block]]
    scheme: str
    caption: str
    choices: Sequence[str]


def _bars(marked: Marked, start: int, end: int, wrong: str) -> Iterator[Bar]:
    spans = marked.side.spans
    for span in spans[bisect_left(spans, (start,)) : bisect_left(spans, (end,))]:
        at = bisect_left(marked.spans, span)
        mark = marked.marks[at] if span in marked.spans[at : at + 1] else DROPPED
        role = {FOUND: "tp", DROPPED: "tn"}.get(mark, wrong)
        yield Bar(span[0], min(span[1], end), span[2], mark, role)


def _blocks(e: Explanation[Tagging], index: int) -> Iterator[Block]:
    gold, predicted, starts, *_ = e.detail
    start, end = starts[index], min(starts[index + 1], starts[index] + MOST_TOKENS)
    words = e.inputs["tokens"][index] if "tokens" in e.inputs else range(1, end - start + 1)
    sides = list(_bars(gold, start, end, "fn")), list(_bars(predicted, start, end, "fp"))
    inside = {at for side in sides for bar in side for at in range(bar.start + 1, bar.end)}
    tokens = []
    for at in range(start, end):
        word = str(words[at - start])[:40]
        tokens.append(Token(at, word, gold.side.tags[at], predicted.side.tags[at]))
        if at + 1 not in inside:
            above, below = (
                [x for x in bars if tokens[0].position <= x.start <= at] for bars in sides
            )
            yield Block(tokens, above, below)
            tokens = []


def _rows(number: int, blocks: Sequence[Block]) -> Iterator[Row]:
    for tokens, gold, predicted in blocks:
        for side, bars in ("gold", gold), ("predicted", predicted):
            for bar in bars:
                words = " ".join(x.word for x in tokens if bar.start <= x.position < bar.end)
                yield f"{side}, sentence {number:,}", words, bar.type, bar.mark


def _choices(tagging: Tagging) -> list[str]:
    types = {span[2] for side in (tagging.gold.side, tagging.predicted.side) for span in side.spans}
    offered = sorted(types - {NO_TYPE})[:MOST_TYPES_OFFERED]
    # The usual three stay on offer, so that a type can be brought back after its last use.
    offered += [kind for kind in ("LOC", "ORG", "PER") if kind not in offered]
    prefixes = PREFIXES[tagging.scheme]
    untyped = prefixes if NO_TYPE in types else ""
    return [OUTSIDE, *untyped, *(f"{prefix}-{kind}" for kind in offered for prefix in prefixes)]


def sentence_at(tagging: Tagging, position: int) -> int:
    return bisect_right(tagging.starts, position) - 1


def sentences_with_errors(tagging: Tagging) -> list[int]:
    wrong = {
        sentence_at(tagging, span[0])
        for side in (tagging.gold, tagging.predicted)
        for span, mark in zip(side.spans, side.marks, strict=True)
        if mark != FOUND
    }
    return sorted(wrong)


def sentences_drawn(tagging: Tagging, first: int) -> range:
    fitting = sentence_at(tagging, tagging.starts[first] + USUAL_TOKENS) - first
    return range(first, first + (2 if fitting > 1 else 1))


def picture(e: Explanation[Tagging], first: int = 0, editable: bool = False) -> Picture:
    starts, count = e.detail.starts, len(e.detail.starts) - 1
    shown = sentences_drawn(e.detail, first)
    caption = ""
    if len(shown) < count:
        which = f"Sentences {first + 1:,} and" if len(shown) > 1 else "Sentence"
        caption = f"{which} {shown.stop:,} of {count:,}."
    if starts[first + 1] - starts[first] > MOST_TOKENS:
        caption += f" Only the first {MOST_TOKENS} tokens are drawn."
    sentences = [list(_blocks(e, index)) for index in shown]
    rows = [row for n, blocks in enumerate(sentences, first + 1) for row in _rows(n, blocks)]
    table = Table(("side", "tokens", "type", "mark"), rows, caption.strip(), "words")
    choices = _choices(e.detail) if editable else ()
    return Picture("spans.sentences", Drawn(sentences, e.detail.scheme, caption, choices), table)
