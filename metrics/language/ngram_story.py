"""The words that go with an n-gram model's counts."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..checks import quoted
from ..working.evidence import MOST_ROWS, Cell, Piece, Row, Table, Tokens, first_rows
from ..working.explanation import Explanation, Stage, Story
from ..working.terms import Step
from ..working.values import as_typed, in_full, joined
from .story import tell
from .surprise import Surprises

if TYPE_CHECKING:
    from .ngram import Counted

MOST_FORMULAS = 6


def tell_counts(e: Explanation[Surprises]) -> Story:
    counted: Counted = e.detail.source
    model, k = counted.model, e.settings["k"]
    grams = [gram for sentence in counted.sentences for gram in model.ngrams(sentence)]
    steps = [token.probability for token in e.detail.scored if isinstance(token.probability, Step)]
    vocabulary = Stage(
        "List the vocabulary",
        f"The markers <s> and </s> stand for the start and end of a sentence. In this preset, "
        f"{model.preset.meaning}, as far as this order uses them: V = {len(model.vocabulary):,}.",
        evidence=[Tokens([("Vocabulary", [Piece(word, True) for word in model.vocabulary])])],
        key="vocabulary",
    )
    rows: list[Row] = [
        [
            " ".join(gram),
            Cell(f"{model.counts[gram]:,}", "matched" if model.counts[gram] else "faded"),
            f"{model.contexts[gram[:-1]]:,}",
            in_full(p.value),
        ]
        for gram, p in zip(grams[:MOST_ROWS], steps, strict=False)
    ]
    context = ["all training tokens", "the word before it", "the two words before it"][
        model.order - 1
    ]
    says = (
        "Each word’s probability is how often its n-gram occurs in training, "
        f"out of its context: {context}."
    )
    says += f" Adding k = {as_typed(k)} to every count keeps unseen ones possible." * bool(k)
    table = Table(
        ("n-gram", "count", "context", "probability"), rows, first_rows(len(grams), "n-grams")
    )
    counts = Stage("Count", says, steps[:MOST_FORMULAS], [table], "counts")

    unseen = [quoted(" ".join(gram)) for gram in dict.fromkeys(grams) if not model.counts[gram]]
    reading = ""
    if unseen and not k:
        reading = (
            f"Perplexity is infinite because training never had {joined(unseen, 'or', most=3)}. "
            "Any k above 0 fixes that."
        )
    known = set(model.vocabulary)
    new = list(
        {quoted(w): None for sentence in counted.sentences for w in sentence if w not in known}
    )
    notes = [f"Not in the training text: {joined(new)}. An unseen word does not enlarge V."] * bool(
        new
    )
    return tell(e, [vocabulary, counts], notes, reading)
