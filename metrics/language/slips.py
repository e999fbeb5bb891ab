"""Slips with perplexity, wherever its probabilities came from."""

from collections.abc import Callable

from ..working.slips import FormulaSlip
from ..working.terms import Term, as_term, exp, geometric_mean, given, ln
from .surprise import Surprises


def _without(s: Surprises, part: slice) -> Term:
    texts = [[token for token in text if token.surprise][part] for text in s.texts]
    return Surprises(texts).workings[0].formula


def _with_markers(s: Surprises) -> Term:
    return exp(s.loss / given("N with start markers", len(s.scored) + len(s.texts)))


def _per_byte(s: Surprises) -> Term:
    return exp(s.loss / given("bytes", sum(len(token.piece) for token in s.scored)))


_FORMULAS: dict[str, Callable[[Surprises], Term]] = {
    "mixed log bases: 2 to the power of the loss in nats": lambda s: as_term(2) ** s.cross_entropy,
    "mixed log bases: 10 to the power of the loss in nats": lambda s: (
        as_term(10) ** s.cross_entropy
    ),
    "mixed log bases: exp of the loss in bits": lambda s: exp(s.results["bits_per_token"]),
    "mixed log bases: exp of a base-10 loss": lambda s: exp(s.cross_entropy / ln(10)),
    "the total loss itself": lambda s: s.loss,
    "the reciprocal: the minus sign is missing": lambda s: exp(-s.cross_entropy),
    "no division by N": lambda s: exp(s.loss),
    "the first token is not counted": lambda s: _without(s, slice(1, None)),
    "the last token, or the end marker, is not counted": lambda s: _without(s, slice(-1)),
    "the start marker is counted in N": _with_markers,
    "per word, not per token": lambda s: s.by_length["word_perplexity"].formula,
    "per byte, not per token": _per_byte,
    "the geometric mean of the texts’ perplexities": lambda s: geometric_mean(s.each),
}


def _slip(description: str) -> FormulaSlip[Surprises]:
    return FormulaSlip(description, ["perplexity"], lambda e, _: _FORMULAS[description](e.detail))


SLIPS = list(map(_slip, _FORMULAS))
