"""Slips with perplexity."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ...language.given import BASES, perplexity
from ...language.neural.score import model_perplexity
from ...language.ngram import PRESETS, ngram_perplexity
from ...language.surprise import Surprises
from ...working.terms import Term, as_term, exp, geometric_mean, given, ln
from ..family import Family, Formula, Scored, unexplained


def _slip(description: str, work: Callable[[Scored], Term | None]) -> Formula:
    return Formula(description, ["perplexity"], lambda e, _: work(e))


def _without(e: Scored, part: slice) -> Term:
    texts = [[token for token in text if token.surprise][part] for text in e.detail.texts]
    return Surprises(texts).workings[0].formula


def _bytes(e: Scored) -> Term:
    return given("bytes", sum(len(token.piece) for token in e.detail.scored))


def _with_markers(e: Scored) -> Term:
    return exp(
        e.detail.loss / given("N with start markers", len(e.detail.scored) + len(e.detail.texts))
    )


SLIPS = [
    _slip(
        "mixed log bases: 2 to the power of the loss in nats",
        lambda e: as_term(2) ** e["cross_entropy"],
    ),
    _slip(
        "mixed log bases: 10 to the power of the loss in nats",
        lambda e: as_term(10) ** e["cross_entropy"],
    ),
    _slip("mixed log bases: exp of the loss in bits", lambda e: exp(e["bits_per_token"])),
    _slip("mixed log bases: exp of a base-10 loss", lambda e: exp(e["cross_entropy"] / ln(10))),
    _slip("the total loss itself", lambda e: e.detail.loss),
    _slip("the reciprocal: the minus sign is missing", lambda e: exp(-e["cross_entropy"])),
    _slip("no division by N", lambda e: exp(e.detail.loss)),
    _slip("the first token is not counted", lambda e: _without(e, slice(1, None))),
    _slip("the last token, or the end marker, is not counted", lambda e: _without(e, slice(-1))),
    _slip("the start marker is counted in N", _with_markers),
    _slip("per word, not per token", lambda e: e.detail.by_length["word_perplexity"].formula),
    _slip("per byte, not per token", lambda e: exp(e.detail.loss / _bytes(e))),
    _slip("the geometric mean of the texts’ perplexities", lambda e: geometric_mean(e.detail.each)),
]


def _rules_out(key: str, value: float) -> str:
    if "perplexity" in key:
        return "a perplexity is never below 1" * (value < 1)
    return "a loss is never negative" * (value < 0)


_GIVEN = Family(
    perplexity,
    SLIPS,
    settings=lambda e: {"base": BASES} if "base" in e.settings else {},
    usual=["perplexity"],
    size=lambda e: len(e.detail.scored),
    rules_out=_rules_out,
)
FAMILIES = {
    "perplexity": _GIVEN,
    "ngram_perplexity": replace(
        _GIVEN,
        score=ngram_perplexity,
        presets={name: {} for name in PRESETS},
        settings=lambda e: {"k": unexplained([0, 1]), "order": unexplained([1, 2, 3])},
    ),
    "model_perplexity": replace(
        _GIVEN,
        score=partial(model_perplexity, download=False),
        settings=lambda e: {"start_token": unexplained([True, False])},
    ),
}
