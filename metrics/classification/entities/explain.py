"""The explanation of entity F1: every step in words, and the shorter outline for a page."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ...checks import quoted
from ...core.evidence import MOST_ROWS, Cell, Picture, Table, TableRow, first_rows
from ...core.explanation import Explanation, Outline, Stage, Story
from ...core.outline import Tile
from ...core.values import decimal, joined, plural
from ..zero_f1 import why_f1_is_zero
from .formula import f1_forms, f1_read, scores
from .spans import (
    DROPPED,
    FOUND,
    MISSED,
    NO_TYPE,
    OUTSIDE,
    PREFIXES,
    SPURIOUS,
    WRONG_BOUNDARY,
    WRONG_TYPE,
    Marked,
    Tagging,
)

# A second sentence is drawn if both fit in the usual number of tokens. One long sentence is cut.
USUAL_TOKENS, MOST_TOKENS = 24, 150
MOST_TYPES_OFFERED = 20
_USUAL_TYPES = {"PER": "a person", "ORG": "an organization", "LOC": "a location"}


class Bar(NamedTuple):
    """A span, drawn as a bar along its tokens.

    `role` is the count that the span adds to (tp, fp or fn), or tn if the span was dropped.
    """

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
    """A group of tokens that spans tie together, so that no line break may fall between them."""

    tokens: Sequence[Token]
    gold: Sequence[Bar]
    predicted: Sequence[Bar]


class DrawnSentences(NamedTuple):
    """The data for the picture of tagged sentences.

    `choices` are the tags that a user can pick from, if the picture is editable.
    """

    sentences: Sequence[Sequence[Block]]
    scheme: str
    caption: str
    choices: Sequence[str]

    @property
    def usual_types(self) -> list[str]:
        """What each of the usual types that are drawn stands for, such as "PER is a person"."""
        blocks = [block for sentence in self.sentences for block in sentence]
        drawn = {bar.type for block in blocks for bar in (*block.gold, *block.predicted)}
        return [f"{kind} is {meaning}" for kind, meaning in _USUAL_TYPES.items() if kind in drawn]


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


def _rows(number: int, blocks: Sequence[Block]) -> Iterator[TableRow]:
    for tokens, gold, predicted in blocks:
        for side, bars in ("actual", gold), ("predicted", predicted):
            for bar in bars:
                words = " ".join(x.word for x in tokens if bar.start <= x.position < bar.end)
                yield f"{side}, sentence {number:,}", words, bar.type, bar.mark


def _choices(tagging: Tagging) -> list[str]:
    types = {span[2] for side in (tagging.gold.side, tagging.predicted.side) for span in side.spans}
    offered = sorted(types - {NO_TYPE})[:MOST_TYPES_OFFERED]
    # The three usual types are always offered, so that one can be restored after its last use.
    offered += [kind for kind in sorted(_USUAL_TYPES) if kind not in offered]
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
    table = Table(("side", "tokens", "type", "verdict"), rows, caption.strip(), "words")
    choices = _choices(e.detail) if editable else ()
    return Picture(
        "spans.sentences", DrawnSentences(sentences, e.detail.scheme, caption, choices), table
    )


# What the prefixes mean in each tagging scheme.
_LETTERS = {
    "BIO": "B- begins an entity, I- continues it",
    "BIOES": "B- begins an entity, I- continues it, E- ends it, S- is a one-token entity",
    "BILOU": "B- begins an entity, I- continues it, L- ends it, U- is a one-token entity",
    "IOE": "I- is inside an entity, E- ends it",
}
# What makes a span ill-formed in each tagging scheme.
_BROKEN = {
    "BIO": "starts with I- and not B-",
    "BIOES": "lacks its B- or its E-",
    "BILOU": "lacks its B- or its L-",
    "IOE": "lacks its E-",
}


def _summary(e: Explanation[Tagging]) -> str:
    tp, fp, fn = e.detail.counts
    if not e["f1"].defined:
        return "F1 is undefined, because there are no actual or predicted entities."
    return (
        f"The model finds {tp:,} of the {plural(tp + fn, 'actual entity', 'actual entities')} "
        f"exactly, and has {plural(fp, 'false positive')}. It gives the correct tag to "
        f"{e.detail.right_tags:,} of {plural(e.detail.starts[-1], 'token')}."
    )


def _spans_stage(e: Explanation[Tagging]) -> Stage:
    scheme = e.detail.scheme
    says = (
        "In named-entity recognition (NER), a model finds the names in a text. An entity is a span "
        "of one or more tokens (words) with a type, such as person (PER), organization (ORG) or "
        f"location (LOC). The spans are written as {scheme} tags, one for each token: "
        f"{_LETTERS[scheme]}, and O is outside any entity."
    )
    return Stage(f"Join the {scheme} tags into entities", says, evidence=[picture(e)], key="spans")


def _marks_stage(tagging: Tagging) -> Stage:
    gold, predicted = Counter(tagging.gold.marks), Counter(tagging.predicted.marks)
    tp, fp, fn = tagging.counts
    says = (
        "A predicted entity is a true positive (TP) only if its start, end and type all match an "
        "actual entity. Every other predicted entity is a false positive (FP), and every other "
        "actual entity is a false negative (FN). A wrong type or boundary therefore counts as both "
        "a false positive and a false negative. A missed entity has no prediction on its tokens, "
        "and a spurious one is predicted where there is no entity."
    )
    rows: list[TableRow] = [(FOUND, Cell(f"TP = {tp:,}", "tp"), Cell(f"TP = {tp:,}", "tp"))]
    rows += [(x, f"{gold[x]:,}", f"{predicted[x]:,}") for x in (WRONG_TYPE, WRONG_BOUNDARY)]
    rows += [
        (MISSED, f"{gold[MISSED]:,}", ""),
        (SPURIOUS, "", f"{predicted[SPURIOUS]:,}"),
        ("all mistakes", Cell(f"FN = {fn:,}", "fn"), Cell(f"FP = {fp:,}", "fp")),
    ]
    table = Table(("verdict", "actual entities", "predicted entities"), rows)
    return Stage(
        "Match the predicted entities to the actual ones", says, evidence=[table], key="marks"
    )


def _scores_stage(e: Explanation[Tagging]) -> Stage:
    says = (
        "Precision is the share of predicted entities that are correct, and recall is the share of "
        "actual entities that are found. F1 is their harmonic mean, an average that stays close "
        "to the lower of the two. It can also be computed directly from the counts."
    )
    precision, recall = e["precision"], e["recall"]
    says += why_f1_is_zero(precision, recall)
    steps = [precision, recall, *f1_forms(e.detail.counts, precision, recall, e["f1"])]
    return Stage("Compute precision, recall and F1", says, steps, key="f1")


def _tokens_stage(e: Explanation[Tagging]) -> Stage:
    says = (
        "Token accuracy is the share of tokens with the correct tag, including O. Most tokens are "
        "usually outside any entity, so it can be high even for a model that finds no entities."
    )
    return Stage("Compare with token accuracy", says, [e["token_accuracy"]], key="token_accuracy")


def _types_stage(e: Explanation[Tagging]) -> Stage:
    types = e.detail.by_type()
    scored = {kind: scores(counts) for kind, counts in list(types.items())[:MOST_ROWS]}
    rows = [
        (kind, *(f"{n:,}" for n in types[kind]), *(decimal(x.value) for x in each.values()))
        for kind, each in scored.items()
    ]
    says = (
        "Entity F1 adds up the counts of all types, so it is a micro average. The macro average is "
        "the unweighted mean of each type’s own F1, which gives a rare type as much weight as a "
        "common one."
    )
    reasons = (why_f1_is_zero(x["precision"], x["recall"], quoted(k)) for k, x in scored.items())
    says += next(filter(None, reasons), "")
    columns = "type", "TP", "FP", "FN", "precision", "recall", "F1"
    tables = [Table(columns, rows, first_rows(len(types), "types"))] if rows else []
    return Stage("Score each type", says, [e["macro_f1"]], tables, "types")


def _modes_stage(e: Explanation[Tagging]) -> Stage:
    gold, predicted = (len(x.side.ill_formed) for x in (e.detail.gold, e.detail.predicted))
    says = (
        f"A span that {_BROKEN[e.detail.scheme]} breaks the tagging scheme. Lenient mode still "
        "counts it as an entity. Strict mode drops it, so it is not even a false positive. "
    )
    if gold or predicted:
        says += f"This input has {gold:,} actual and {predicted:,} predicted spans of that kind."
    else:
        says += "This input has no such span, so the two modes agree."
    both = [f1_read(e.detail, mode) for mode in ("lenient", "strict")]
    return Stage("Compare lenient and strict mode", says, both, key="modes")


def _notes(e: Explanation[Tagging]) -> Iterator[str]:
    gold, predicted, _, scheme, older_scheme = e.detail
    if undefined := [key for key in ("precision", "recall", "f1") if not e[key].defined]:
        titles = joined([e[key].title for key in undefined])
        still = " F1 is still 0, because there are mistakes and no true positives."
        yield (
            f"{titles} would be 0/0, which is undefined. seqeval, the usual library, prints 0."
            f"{still if e['f1'].defined else ''}"
        )
    if older_scheme or scheme != "BIO":
        yield f"The tags were read in the {older_scheme or scheme} scheme."
    if scheme == "BILOU" and not e.settings["strict"]:
        yield "seqeval’s default mode does not know L- and U-, and can give another number."
    if scheme in ("BIOES", "BILOU"):
        for name, side in ("actual", gold.side), ("predicted", predicted.side):
            if side.spans and all(tag[0] in "BIO" for tag in set(side.tags)):
                yield (
                    f"The {name} tags look like plain BIO, unlike the other side’s. Only the "
                    "lenient scores compare two schemes fairly; token accuracy does not."
                )
    true, guessed = ({span[2] for span in x.spans} for x in (gold, predicted))
    if min(len(true), len(guessed)) > 1 and true.isdisjoint(guessed):
        yield (
            f"No predicted type, such as {quoted(min(guessed))}, is among the actual types, such "
            f"as {quoted(min(true))}. Check that these are the right columns, spelled alike."
        )


def make_story(e: Explanation[Tagging]) -> Story:
    stages = [
        _spans_stage(e),
        _marks_stage(e.detail),
        _scores_stage(e),
        _tokens_stage(e),
        _types_stage(e),
        _modes_stage(e),
    ]
    return Story(_summary(e), stages, list(_notes(e)))


def outline(e: Explanation[Tagging], first: int = 0, editable: bool = False) -> Outline:
    """Return the outline for a page. Its picture starts at the sentence with index `first`."""
    tiles = [
        Tile(e["f1"], "Combines precision and recall", detail="whole entities only"),
        Tile(e["precision"], "Predictions that are correct"),
        Tile(e["recall"], "Actual entities that are found"),
        Tile(e["token_accuracy"], "Tokens with the correct tag"),
    ]
    drawn = [picture(e, first, editable)]
    stages = [replace(e.stage("spans"), evidence=drawn)]
    stages += map(e.stage, ("marks", "f1", "token_accuracy"))
    if e.detail.gold.side.ill_formed or e.detail.predicted.side.ill_formed:
        stages.append(e.stage("modes"))
    return Outline(tiles, stages, drawn)
