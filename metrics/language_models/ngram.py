"""Perplexity under an n-gram model with add-k smoothing, small enough to count by hand.

This module holds the model, its explanation, its code snippet and its record.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from typing import NamedTuple

from .. import checks, limits
from ..checks import InputError, Numeric, quoted
from ..core.evidence import MOST_ROWS, Cell, Piece, Table, TableRow, Tokens, first_rows
from ..core.explanation import Explanation, Outline, Stage, Story
from ..core.exploration import Exploration
from ..core.metric import Practice
from ..core.progress import Progress, part, reporting
from ..core.routes import Link
from ..core.settings import Choice, Presets, Typed, values
from ..core.snippet import Files, Snippet
from ..core.source import Input, Read, Source
from ..core.terms import Step, Symbol, Term, because, given, step, typed
from ..core.values import Number, as_typed, joined
from ..reading.decoding import decode
from ..text.matching import Gram, each_ngram
from ..text.tokenizers import Tokenizer
from .explain import make_story
from .explain import outline as general_outline
from .formula import Surprises, Token, with_probability
from .perplexity import PERPLEXITY
from .sweeps import ngram_sweeps

START, END, UNKNOWN = "<s>", "</s>", "<UNK>"
# Textbooks print sentences with their markers. The model adds its own, so markers in the input only
# separate sentences.
MARKER = re.compile("</?s>", re.IGNORECASE)


class Preset(NamedTuple):
    meaning: str
    tokenizer: Tokenizer = Tokenizer("words", lowercase=True)
    # Whether a sentence ends with n − 1 end markers, not one.
    pads_end: bool = False
    counts_start: bool = False
    counts_unknown: bool = False


PRESETS = {
    "textbook": Preset("V counts the words and the end marker"),
    "jurafsky-martin": Preset("V counts the start marker too", counts_start=True),
    "nltk": Preset(
        "V counts both markers and an unknown word",
        Tokenizer("whitespace", lowercase=False),
        pads_end=True,
        counts_start=True,
        counts_unknown=True,
    ),
}


@dataclass(frozen=True, eq=False)
class NgramModel:
    train: list[Gram]
    order: int
    preset: Preset

    def padded(self, sentence: Gram) -> Gram:
        ends = self.order - 1 if self.preset.pads_end else 1
        return (START,) * (self.order - 1) + sentence + (END,) * ends

    def ngrams(self, sentence: Gram) -> Iterator[Gram]:
        return each_ngram(self.padded(sentence), self.order)

    @cached_property
    def counts(self) -> Counter[Gram]:
        return Counter(gram for sentence in self.train for gram in self.ngrams(sentence))

    @cached_property
    def contexts(self) -> Counter[Gram]:
        return Counter(gram[:-1] for gram in self.counts.elements())

    @cached_property
    def vocabulary(self) -> list[str]:
        seen = {word: None for sentence in self.train for word in self.padded(sentence)}
        words = [word for word in seen if word != START or self.preset.counts_start]
        words.sort(key=lambda word: word in (START, END))
        return [*words, UNKNOWN] if self.preset.counts_unknown else words

    def counted(self, gram: Gram) -> tuple[int, int]:
        """Return how often the n-gram and its context occur in the training text."""
        return self.counts[gram], self.contexts[gram[:-1]]

    def probability(self, times: int, times_in_context: int, k: Number) -> Term:
        count, context = given("count", times), given("context", times_in_context)
        if k:
            added, size = typed("k", k), given("V", len(self.vocabulary))
            return (count + added) / (context + added * size)
        return count / context if context.value else because(0, "its context was never seen")

    def surprises(
        self, sentences: Sequence[Gram], k: Number, progress: Progress | None
    ) -> "NgramSurprises":
        # There are few distinct pairs of counts, so most n-grams can share a cached formula.
        probability = cache(partial(self.probability, k=k))

        def token(gram: Gram) -> Token:
            name = " | ".join(filter(None, [gram[-1], " ".join(gram[:-1])]))
            named = step(f"P({name})", probability(*self.counted(gram)), Symbol("p", name))
            return with_probability(gram[-1].encode(), named)

        texts = [
            list(map(token, self.ngrams(sentences[i]))) for i in reporting(len(sentences), progress)
        ]
        return NgramSurprises(texts, self, sentences)


@dataclass(frozen=True, eq=False)
class NgramSurprises(Surprises):
    model: NgramModel
    sentences: Sequence[Gram]


MOST_FORMULAS = 6
_MOST_FOLLOWERS = 10


def _vocabulary_stage(model: NgramModel) -> Stage:
    unused = ", if a unigram model uses them" if model.order == 1 else ""
    says = (
        "The vocabulary lists each word of the training text once. The markers <s> and </s> stand "
        f"for the start and the end of a sentence. In this convention, {model.preset.meaning}"
        f"{unused}, so the vocabulary size is V = {len(model.vocabulary):,}."
    )
    words = Tokens([("Vocabulary", [Piece(word, True) for word in model.vocabulary])])
    return Stage("List the vocabulary", says, evidence=[words], key="vocabulary")


def _counts_table(model: NgramModel, grams: Sequence[Gram], steps: Sequence[Step]) -> Table:
    """Return each n-gram's counts, with the training words that add up to its context count."""
    followers = defaultdict(list)
    for gram, count in model.counts.items():
        followers[gram[:-1]].append(gram[-1] if count == 1 else f"{gram[-1]} ×{count:,}")

    def after(context: Gram) -> str:
        words = followers[context] or ["(nothing)"]
        return ", ".join(words[:_MOST_FOLLOWERS]) + (", …" if words[_MOST_FOLLOWERS:] else "")

    rows: list[TableRow] = [
        [
            " ".join(gram),
            Cell(f"{model.counts[gram]:,}", "matched" if model.counts[gram] else "faded"),
            " ".join(gram[:-1]) or "(none)",
            after(gram[:-1]),
            f"{model.contexts[gram[:-1]]:,}",
            p.in_full,
        ]
        for gram, p in zip(grams[:MOST_ROWS], steps, strict=False)
    ]
    columns = "n-gram", "count", "context", "followed in training by", "context count"
    return Table((*columns, "probability"), rows, first_rows(len(grams), "n-grams"), "words")


def counts_story(e: Explanation[NgramSurprises]) -> Story:
    model, k = e.detail.model, e.settings["k"]
    grams = [gram for sentence in e.detail.sentences for gram in model.ngrams(sentence)]
    steps = [token.probability for token in e.detail.scored if isinstance(token.probability, Step)]
    contexts = {
        1: "all training tokens",
        2: "its context (the word before it)",
        3: "its context (the two words before it)",
    }
    says = (
        "An n-gram is a sequence of n words. The model estimates a word’s probability as the count "
        f"of its n-gram in the training text, divided by the count of {contexts[model.order]}."
    )
    if k:
        says += f" Add-k smoothing adds k = {as_typed(k)} to every count, so no probability is 0."
    table = _counts_table(model, grams, steps)
    counts = Stage(
        "Estimate each probability from counts", says, steps[:MOST_FORMULAS], [table], "counts"
    )

    unseen = [quoted(" ".join(gram)) for gram in dict.fromkeys(grams) if not model.counts[gram]]
    summary = ""
    if unseen and not k:
        summary = (
            f"Perplexity is infinite because the training text does not contain "
            f"{joined(unseen, 'or', most=3)}. Smoothing with any k above 0 makes it finite."
        )
    known = set(model.vocabulary)
    new = {quoted(w): None for sentence in e.detail.sentences for w in sentence if w not in known}
    notes = []
    if new:
        notes.append(
            f"The training text does not contain {joined(list(new), 'or')}. "
            "An unseen word does not add to the vocabulary size V."
        )
    if MARKER.search(f"{e.inputs['train']} {e.inputs['text']}"):
        notes.append(
            "The <s> and </s> that you typed mark where sentences start and end, once each."
        )
    return make_story(e, [_vocabulary_stage(model), counts], notes, summary)


def outline(e: Explanation[NgramSurprises]) -> Outline:
    usual, counts = general_outline(e), e.stage("counts")
    stages = [e.stage("vocabulary"), replace(counts, steps=counts.steps[:1]), *usual.stages]
    texts = {"Training text": e.detail.model.train, "Scored text": e.detail.sentences}
    rows = [(name, " / ".join(map(" ".join, lines))[:2_000]) for name, lines in texts.items()]
    return replace(usual, stages=stages, given=[Table(("", "text"), rows, kind="words")])


def _sentences(lines: str | Sequence[str], name: str, tokenizer: Tokenizer) -> list[Gram]:
    listed = checks.text(lines, name).split("\n") if isinstance(lines, str) else lines
    texts = [checks.text(line, name) for line in checks.listed(listed, name, limits.TOKENS)]
    checks.at_most(sum(map(len, texts)), limits.CHARACTERS, name, "characters")
    pieces = [piece for text in texts for piece in MARKER.split(text)]
    sentences = [words for piece in pieces if (words := tokenizer.tokens(piece))]
    checks.at_most(sum(map(len, sentences)), limits.TOKENS, name, "tokens", "Shorten it.")
    if not sentences:
        raise InputError(f"{name} has no words.")
    return sentences


def ngram_perplexity(
    train: str | Sequence[str],
    text: str,
    *,
    order: Numeric = 2,
    k: Numeric = 0,
    preset: str = "textbook",
    progress: Progress | None = None,
) -> Explanation[NgramSurprises]:
    """Train an n-gram model on `train`, and compute the perplexity of `text` under it.

    Each line is a sentence.
    """
    rules = PRESETS[checks.option(preset, "preset", PRESETS)]
    n, added = checks.whole(order, "order", 1, 3), checks.number(k, "k", 0, 10**6)
    model = NgramModel(_sentences(train, "The training text", rules.tokenizer), n, rules)
    sentences = _sentences(text, "The text to score", rules.tokenizer)
    surprises = model.surprises(sentences, added, part(progress, 0, 2))
    return Explanation(
        metric="ngram_perplexity",
        title="Perplexity of an n-gram model",
        inputs={"train": train, "text": text},
        settings={"order": n, "k": added, "preset": preset},
        results=surprises.work_out(part(progress, 1, 2)),
        headline=surprises.headline,
        detail=surprises,
        make_story=counts_story,
        make_outline=outline,
    )


def snippets(e: Explanation[NgramSurprises], files: Files | None) -> Iterator[Snippet]:
    if e.settings["preset"] != "nltk":
        return
    order, k = e.settings["order"], float(e.settings["k"])
    code = f"""\
from nltk.lm import MLE, Lidstone
from nltk.lm.preprocessing import pad_both_ends, padded_everygram_pipeline
from nltk.util import ngrams

train = {e.detail.model.train!r}
test = {e.detail.sentences!r}

model = {f"Lidstone({k}, {order})" if k else f"MLE({order})"}
model.fit(*padded_everygram_pipeline({order}, train))
grams = [gram for words in test for gram in ngrams(pad_both_ends(words, n={order}), {order})]
print(model.perplexity(grams))
"""
    yield Snippet("nltk", code, ["perplexity"], ["order", "k", "preset"])


def _read(file: bytes, train: bytes) -> Read:
    notes: list[str] = []
    return {"text": decode(file, notes).removesuffix("\n"), "train": decode(train, notes)}, notes


_ORDERS = {"1": "unigram model", "2": "bigram model", "3": "trigram model"}
_MEANINGS = {name: preset.meaning for name, preset in PRESETS.items()}
NGRAM_PERPLEXITY = replace(
    PERPLEXITY,
    score=ngram_perplexity,
    command="perplexity --train",
    source=Source(
        [*PERPLEXITY.source.inputs, Input("train", "train an n-gram model on these lines", "file")],
        example={"train": "we like tea\nwe like cake\nthey like tea", "text": "we like tea"},
        perfect={"train": "we like tea", "text": "we like tea"},
        read=_read,
    ),
    settings=[
        Choice("order", "N-gram order", _ORDERS, default=2, tries=values(1, 2, 3)),
        Typed("k", "Add-k smoothing: k", default=0, tries=values(0, 1)),
        Presets(
            "preset", "Convention", _MEANINGS, {name: {} for name in PRESETS}, default="textbook"
        ),
    ],
    practice=Practice(),
    snippets=snippets,
    exploration=Exploration(
        sweeps=ngram_sweeps,
        compared=["perplexity"],
        size=lambda e: 12 * len(e.detail.scored) + sum(map(len, e.detail.model.train)),
    ),
    link=Link("perplexity", lambda e: {"source": "ngram", **e.inputs}),
    intakes=(),
)
