"""An n-gram model small enough to count by hand, with add-k smoothing."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ...text.matching import Gram, each_ngram
from ...text.tokenizers import Tokenizer
from ...working.terms import Step, Symbol, because, given, step, typed
from ...working.values import Number
from ..surprise import Surprises, with_probability

START, END, UNKNOWN = "<s>", "</s>", "<UNK>"
# Textbooks print sentences with their markers. The model adds its own, so these only split.
MARKER = re.compile("</?s>", re.IGNORECASE)


class Preset(NamedTuple):
    meaning: str
    tokenizer: Tokenizer = Tokenizer("words", lowercase=True)
    # Whether a sentence ends with n − 1 end markers, not one.
    pads_end: bool = False
    counts_start: bool = False
    counts_unknown: bool = False


PRESETS = {
    "textbook": Preset("V is the words and the end marker"),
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

    def probability(self, gram: Gram, k: Number) -> Step:
        count = given("count", self.counts[gram])
        context = given("context", self.contexts[gram[:-1]])
        if k:
            added, size = typed("k", k), given("V", len(self.vocabulary))
            formula = (count + added) / (context + added * size)
        else:
            formula = count / context if context.value else because(0, "its context was never seen")
        name = " | ".join(filter(None, [gram[-1], " ".join(gram[:-1])]))
        return step(f"P({name})", formula, Symbol("p", name))

    def surprises(self, sentences: Sequence[Gram], k: Number) -> "NgramSurprises":
        texts = [
            [with_probability(g[-1].encode(), self.probability(g, k)) for g in self.ngrams(text)]
            for text in sentences
        ]
        return NgramSurprises(texts, self, sentences)


@dataclass(frozen=True, eq=False)
class NgramSurprises(Surprises):
    model: NgramModel
    sentences: Sequence[Gram]

    def across_k(self) -> list[dict[str, float]]:
        ks = [10 ** (power / 4) for power in range(-12, 9)]
        each = {k: self.model.surprises(self.sentences, k) for k in ks}
        return [{"k": k, "perplexity": float(s.workings[0])} for k, s in each.items()]
