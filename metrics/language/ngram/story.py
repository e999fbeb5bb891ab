"""The words that go with an n-gram model's counts."""

from ...checks import quoted
from ...working.evidence import MOST_ROWS, Cell, Piece, Row, Table, Tokens, first_rows
from ...working.explanation import Explanation, Stage, Story
from ...working.terms import Step
from ...working.values import as_typed, joined
from ..story import tell
from .model import MARKER, NgramSurprises

MOST_FORMULAS = 6


def tell_counts(e: Explanation[NgramSurprises]) -> Story:
    model, k = e.detail.model, e.settings["k"]
    grams = [gram for sentence in e.detail.sentences for gram in model.ngrams(sentence)]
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
            p.in_full,
        ]
        for gram, p in zip(grams[:MOST_ROWS], steps, strict=False)
    ]
    contexts = {1: "all training tokens", 2: "the word before it", 3: "the two words before it"}
    says = (
        "A word’s chance is how often training had it in this run of words (n-gram), "
        f"out of how often it had the context: {contexts[model.order]}."
    )
    if k:
        says += f" Adding k = {as_typed(k)} to every count keeps unseen ones possible."
    columns = "n-gram", "count", "context", "probability"
    table = Table(columns, rows, first_rows(len(grams), "n-grams"))
    counts = Stage("Count", says, steps[:MOST_FORMULAS], [table], "counts")

    unseen = [quoted(" ".join(gram)) for gram in dict.fromkeys(grams) if not model.counts[gram]]
    summary = ""
    if unseen and not k:
        summary = (
            f"Perplexity is infinite because training never had {joined(unseen, 'or', most=3)}. "
            "Any k above 0 fixes that."
        )
    known = set(model.vocabulary)
    new = {quoted(w): None for sentence in e.detail.sentences for w in sentence if w not in known}
    notes = []
    if new:
        notes.append(
            f"Not in the training text: {joined(list(new))}. An unseen word does not enlarge V."
        )
    if MARKER.search(f"{e.inputs['train']} {e.inputs['text']}"):
        notes.append(
            "The <s> and </s> that you typed mark where sentences start and end, once each."
        )
    return tell(e, [vocabulary, counts], notes, summary)
