"""The computation of perplexity from each token's probability.

It is the same for probabilities that are given, from an n-gram model or from a neural model.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from ..checks import InputError
from ..core.deferred import Mapped, chained
from ..core.progress import Progress, reporting
from ..core.terms import Given, Step, Symbol, Term, exp, geometric_mean, given, ln, step, total


class Token(NamedTuple):
    """One token, with its surprise (negative log-probability) unless it is only context.

    `piece` is bytes, because a token can be part of a character.
    """

    piece: bytes
    surprise: Term | None = None
    probability: Term | None = None
    # Only a neural model gives these: the token's rank, and the tokens that it found most likely.
    rank: int = 0
    likeliest: Sequence[tuple[bytes, float]] = ()

    @property
    def nats(self) -> float:
        return float(self.surprise.number) if self.surprise else 0.0

    @property
    def chance(self) -> float:
        return float(self.probability) if self.probability else math.exp(-self.nats)


def with_probability(piece: bytes, probability: Term) -> Token:
    return Token(piece, -ln(probability), probability)


class LongText(Mapped[Token]):
    """A long text. Past its `first` tokens it keeps plain lists, and makes each token on demand."""

    def __init__(self, first: list[Token], pieces: Sequence[bytes], nats: list[float]) -> None:
        def token(index: int) -> Token:
            later = index - len(first)
            return first[index] if later < 0 else Token(pieces[later], Given(None, nats[later]))

        super().__init__(token, len(first) + len(nats))
        self.first, self.later_pieces, self.later_nats = first, pieces, nats


def pieces_of(text: Sequence[Token]) -> list[bytes]:
    if isinstance(text, LongText):
        return [*pieces_of(text.first), *text.later_pieces]
    return [token.piece for token in text]


def scored_in(text: Sequence[Token]) -> Sequence[Token]:
    """Return a text without the tokens that are only context."""
    if isinstance(text, LongText):
        return LongText([*scored_in(text.first)], text.later_pieces, text.later_nats)
    return [token for token in text if token.surprise]


def least_likely_in(text: Sequence[Token]) -> int:
    """Return the index of a text's first scored token with the highest surprisal."""
    first, later = (text.first, text.later_nats) if isinstance(text, LongText) else (text, [])
    nats = [*(token.nats if token.surprise else -math.inf for token in first), *later]
    return nats.index(max(nats))


def _nats_of(text: Sequence[Token]) -> list[float]:
    if isinstance(text, LongText):
        return _nats_of(text.first) + text.later_nats
    return [token.nats for token in text if token.surprise]


@dataclass(frozen=True, eq=False)
class Surprises:
    """The tokens of one or more texts, and the loss and the perplexity computed from them."""

    texts: Sequence[Sequence[Token]]

    def __post_init__(self) -> None:
        if not self.texts or not all(any(token.surprise for token in text) for text in self.texts):
            raise InputError("There is no token to score.")

    @property
    def _is_long(self) -> bool:
        return any(isinstance(text, LongText) for text in self.texts)

    @cached_property
    def scored(self) -> Sequence[Token]:
        each = list(map(scored_in, self.texts))
        return chained(each) if self._is_long else list(chain.from_iterable(each))

    @cached_property
    def nats(self) -> list[float]:
        """The surprisal of each scored token."""
        return list(chain.from_iterable(map(_nats_of, self.texts)))

    @cached_property
    def worst(self) -> Token:
        return self.scored[self.nats.index(max(self.nats))]

    @cached_property
    def loss(self) -> Step:
        if self._is_long:
            return step("Total surprisal", given("Σ surprisal", math.fsum(self.nats)), "L")
        surprises = [token.surprise for token in self.scored if token.surprise]
        return step("Total surprisal", total(surprises, "surprisal"), "L")

    @cached_property
    def cross_entropy(self) -> Step:
        return step("Cross-entropy, in nats", self.loss / given("N", len(self.scored)), "H")

    @cached_property
    def workings(self) -> list[Step]:
        """The steps that give the perplexity.

        The first is exp(H). If the result is an exact fraction, a second step computes it from the
        probabilities themselves.
        """
        workings = [step("Perplexity", exp(self.cross_entropy))]
        if all(token.probability for token in self.scored):
            probabilities = [token.probability for token in self.scored if token.probability]
            mean = geometric_mean(probabilities, each=Symbol("p"))
            if mean.value and not isinstance(mean.value, float):
                workings.append(step("Perplexity", 1 / mean))
        return workings

    @cached_property
    def _apart(self) -> list["Surprises"]:
        return [Surprises([text]) for text in self.texts] if self.texts[1:] else [self]

    @cached_property
    def each(self) -> list[Step]:
        """The perplexity of each text on its own."""
        return [text.workings[-1] for text in self._apart]

    def work_out(self, progress: Progress | None) -> dict[str, Step]:
        """Return the results, and report progress while each text's own perplexity is computed."""
        for i in reporting(len(self.texts), progress):
            _ = self._apart[i].workings
        return self.results

    @cached_property
    def results(self) -> dict[str, Step]:
        share = given("largest", self.worst.nats) / self.loss
        results = {
            "perplexity": self.workings[-1],
            "cross_entropy": self.cross_entropy,
            "bits_per_token": step("Cross-entropy, in bits", self.cross_entropy / ln(2), "Bits"),
            "largest_share": step(
                "Largest share of the surprisal", share, undefined="every token has probability 1"
            ),
        }
        if len(self.texts) > 1:
            mean = total(self.each, "perplexity") / given("texts", len(self.texts))
            results["mean_perplexity"] = step("Mean of perplexities", mean, "Mean")
        return results

    @cached_property
    def by_length(self) -> dict[str, Step]:
        """The perplexity per word and the bits per byte, whose units need no tokenizer."""
        spelled = [b"".join(token.piece for token in text if token.surprise) for text in self.texts]
        words = given("words", sum(len(text.decode(errors="replace").split()) for text in spelled))
        size = given("bytes", sum(map(len, spelled)))
        per_word = step("Word perplexity", exp(self.loss / words), undefined="there is no word")
        per_byte = step("Bits per byte", self.loss / (size * ln(2)), undefined="there is no text")
        return {"word_perplexity": per_word, "bits_per_byte": per_byte}

    @property
    def headline(self) -> tuple[str, ...]:
        mean = ["mean_perplexity"] if len(self.texts) > 1 else []
        return "perplexity", *mean, "cross_entropy", "bits_per_token"
