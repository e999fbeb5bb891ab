"""Slips with perplexity, wherever its probabilities came from."""

import math
from collections.abc import Callable

from ..working.explanation import Explanation
from ..working.slips import FormulaSlip, Slips
from ..working.terms import Term, as_term, exp, geometric_mean, given, ln
from .batches import batches
from .padding import padding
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


def _in_code(
    description: str, formula: Callable[[Surprises], Term], effect: str = ""
) -> FormulaSlip[Surprises]:
    return FormulaSlip(
        description, ["perplexity"], lambda e, _: formula(e.detail), effect=effect, in_code=True
    )


def _in_base_10(s: Surprises) -> Term:
    return s.cross_entropy / ln(10)


def _as_logits(s: Surprises) -> Term:
    """The softmax needs the other probabilities too, and only with two words are they known."""
    loss = math.fsum(math.log1p(math.exp(1 - 2 * token.chance)) for token in s.scored)
    return exp(given("L after a second softmax", loss) / given("N", len(s.scored)))


SLIPS: Slips[Surprises] = [
    *map(_slip, _FORMULAS),
    _in_code(
        "mixed log bases: 2 to the power of a base-10 loss", lambda s: as_term(2) ** _in_base_10(s)
    ),
    _in_code(
        "mixed log bases: 10 to the power of the loss in bits",
        lambda s: as_term(10) ** s.results["bits_per_token"],
    ),
    _in_code("the loss in base 10, not raised to any power", _in_base_10),
    _in_code(
        "probabilities are passed as logits, with a vocabulary of two",
        _as_logits,
        "a second softmax flattens them, so every word looks about as likely",
    ),
    FormulaSlip(
        "mixed log bases: the loss is in base 10",
        ["cross_entropy", "bits_per_token"],
        lambda e, _: _in_base_10(e.detail),
        in_code=True,
    ),
    padding,
    batches,
]


def hint(e: Explanation[Surprises], number: float) -> str:
    """Under a second softmax, a word gets e^p out of about the size of the vocabulary plus 1."""
    if not 5 * float(e["perplexity"]) < number < 1e7:
        return ""
    mean_chance = math.fsum(token.chance for token in e.detail.scored) / len(e.detail.scored)
    return (
        "Probabilities passed as logits give a value this high: a second softmax flattens them. "
        f"That fits if your vocabulary has about {number * math.exp(mean_chance) - 1:,.0f} entries."
    )
