"""An n-gram model small enough to count by hand, with add-k smoothing."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from typing import NamedTuple

from ...text.matching import Gram, each_ngram
from ...text.tokenizers import Tokenizer
from ...working.progress import Progress, reporting
from ...working.terms import Symbol, Term, because, exp, given, ln, step, total, typed
from ...working.values import Number
from ..surprise import Surprises, Token, with_probability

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

    def counted(self, gram: Gram) -> tuple[int, int]:
        """How often training had the n-gram, and its context."""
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
        # Few pairs of counts differ, so most n-grams share their formula with others.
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

    def across_k(self) -> list[dict[str, float]]:
        """N-grams with the same counts are equally surprising, so each pair is worked out once."""
        grams = (gram for sentence in self.sentences for gram in self.model.ngrams(sentence))
        pairs = Counter(map(self.model.counted, grams))

        def perplexity(k: float) -> float:
            losses = [n * -ln(self.model.probability(*pair, k)) for pair, n in pairs.items()]
            return float(exp(total(losses, "surprise") / pairs.total()))

        ks = [10 ** (power / 4) for power in range(-12, 9)]
        return [{"k": k, "perplexity": perplexity(k)} for k in ks]
