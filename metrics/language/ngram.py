"""An n-gram model small enough to count by hand, with add-k smoothing."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from .. import checks, limits
from ..checks import InputError, Numeric
from ..overlap.matching import Gram, each_ngram
from ..overlap.texts import Cutting
from ..working.explanation import Explanation
from ..working.terms import Step, Symbol, because, given, step, typed
from ..working.values import Number
from .ngram_story import tell_counts
from .surprise import Surprises, with_probability

START, END, UNKNOWN = "<s>", "</s>", "<UNK>"


class Preset(NamedTuple):
    meaning: str
    cut: Cutting
    # Whether a sentence ends with n − 1 end markers, not one.
    pads_end: bool
    counts_start: bool
    counts_unknown: bool


PRESETS = {
    "textbook": Preset(
        "V is the words and the end marker", Cutting("words", True), False, False, False
    ),
    "jurafsky-martin": Preset(
        "V counts the start marker too", Cutting("words", True), False, True, False
    ),
    "nltk": Preset(
        "V counts both markers and an unknown word", Cutting("whitespace", False), True, True, True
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
        return (
            sorted(words, key=lambda word: word in (START, END))
            + [UNKNOWN] * self.preset.counts_unknown
        )

    def probability(self, gram: Gram, k: Number) -> Step:
        count, context = (
            given("count", self.counts[gram]),
            given("context", self.contexts[gram[:-1]]),
        )
        if k:
            formula = (count + typed("k", k)) / (
                context + typed("k", k) * given("V", len(self.vocabulary))
            )
        else:
            formula = count / context if context.value else because(0, "its context was never seen")
        name = " | ".join(filter(None, [gram[-1], " ".join(gram[:-1])]))
        return step(f"P({name})", formula, Symbol("p", name))

    def surprises(self, sentences: Sequence[Gram], k: Number) -> Surprises:
        grams = [list(self.ngrams(sentence)) for sentence in sentences]
        texts = [
            [with_probability(g[-1].encode(), self.probability(g, k)) for g in text]
            for text in grams
        ]
        return Surprises(texts, Counted(self, sentences))


class Counted(NamedTuple):
    model: NgramModel
    sentences: Sequence[Gram]


def _sentences(lines: str | Sequence[str], name: str, cut: Cutting) -> list[Gram]:
    listed = checks.text(lines, name).split("\n") if isinstance(lines, str) else lines
    texts = [checks.text(line, name) for line in checks.listed(listed, name, limits.TOKENS)]
    checks.at_most(sum(map(len, texts)), limits.CHARACTERS, name, "characters")
    sentences = [words for text in texts if (words := cut(text))]
    checks.at_most(sum(map(len, sentences)), limits.TOKENS, name, "tokens")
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
) -> Explanation[Surprises]:
    """Count the sentences of `train`, then score `text`, in which each line is a sentence."""
    rules = PRESETS[checks.option(preset, "preset", PRESETS)]
    n, added = checks.whole(order, "order", 1, 3), checks.number(k, "k", 0, 10**6)
    model = NgramModel(_sentences(train, "The training text", rules.cut), n, rules)
    surprises = model.surprises(_sentences(text, "The text to score", rules.cut), added)
    return Explanation(
        metric="ngram_perplexity",
        title="Perplexity of an n-gram model",
        inputs={"train": train, "text": text},
        settings={"order": n, "k": added, "preset": preset},
        results=surprises.results,
        headline=surprises.headline,
        detail=surprises,
        tell=tell_counts,
    )


def across_k(counted: Counted) -> list[dict[str, float]]:
    ks = [10 ** (power / 4) for power in range(-12, 9)]
    each = [counted.model.surprises(counted.sentences, k) for k in ks]
    return [{"k": k, "perplexity": float(s.workings[0])} for k, s in zip(ks, each, strict=True)]
