"""The mistakes that people make with perplexity, wherever its probabilities came from."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from ..core.explanation import Explanation
from ..core.mistakes import COMMON, RARE, USUAL, FormulaSlip, Slips
from ..core.terms import Term, as_term, exp, geometric_mean, given, ln
from ..formulas.batches import batch_slips
from ..text.special import PADDING, SPECIAL
from .formula import Surprises, Token


def _batch_losses(e: Explanation[Surprises], _: str, size: int) -> Iterator[float]:
    """The rows of several texts are the texts; those of one text are its tokens."""
    texts = e.detail.texts
    rows = texts if len(texts) > 1 else [[token] for token in e.detail.scored]
    for start in range(0, len(rows), size):
        nats = [token.nats for row in rows[start : start + size] for token in row if token.surprise]
        yield math.fsum(nats) / len(nats)


def _batch_perplexities(e: Explanation[Surprises], key: str, size: int) -> Iterator[float]:
    return (float(exp(loss)) for loss in _batch_losses(e, key, size))


def _exp_of(slip: FormulaSlip[Surprises]) -> FormulaSlip[Surprises]:
    def work(e: Explanation[Surprises], key: str) -> Term | None:
        loss = slip.work(e, key)
        return None if loss is None else exp(loss)

    return replace(
        slip, description=f"exp of {slip.description}", results=["perplexity"], work=work
    )


def batches(e: Explanation[Surprises]) -> Iterator[FormulaSlip[Surprises]]:
    texts, tokens = len(e.detail.texts), len(e.detail.scored)
    rows, noun = (texts, "texts") if texts > 1 else (tokens, "tokens")
    of_losses = [
        replace(slip, description=slip.description.replace("the mean", "the mean loss"))
        for slip in batch_slips(rows, ["cross_entropy"], _batch_losses, 1, noun)
    ]
    of_perplexities = batch_slips(rows, ["perplexity"], _batch_perplexities, 2, noun)
    for slip in *of_losses, *map(_exp_of, of_losses), *of_perplexities:
        yield replace(slip, cost=slip.cost + tokens // 4)


Text = Sequence[Token]
_RESULTS = "perplexity", "cross_entropy", "bits_per_token", "mean_perplexity"


def _name(token: Token) -> str:
    return token.piece.decode(errors="replace").strip()


def _without_padding(text: Text) -> Text:
    """Return the text without padding. A model that has no such token repeats its end token."""
    names = list(map(_name, text))
    return [
        token
        for token, name, before in zip(text, names, ["", *names], strict=False)
        if not (PADDING.fullmatch(name) or (name == before and SPECIAL.fullmatch(name)))
    ]


def _without_special(text: Text) -> Text:
    return [token for token in text if not SPECIAL.fullmatch(_name(token))]


def _rescored(kept: Surprises, e: Explanation[Surprises], key: str) -> Term:
    return kept.results[key].formula


def _over_all_places(loss: Callable[[], Term], places: int, e: object, key: str) -> Term:
    mean = loss() / given("N with padding", places)
    return exp(mean) if key == "perplexity" else mean


def _padding_in_n(loss: Callable[[], Term], places: int) -> FormulaSlip[Surprises]:
    return FormulaSlip(
        "the padding adds no loss, but is counted in N",
        ["perplexity", "cross_entropy"],
        partial(_over_all_places, loss, places),
        effect=f"the loss is divided by all {places:,} positions of the padded batch",
        rarity=RARE,
        in_code=True,
    )


def _left_out(
    e: Explanation[Surprises], keep: Callable[[Text], Text]
) -> tuple[Surprises, int] | None:
    """Return the texts that remain and how many scored tokens went, if some go and some remain."""
    texts = [kept for kept in map(keep, e.detail.texts) if any(x.surprise for x in kept)]
    if len(texts) < len(e.detail.texts):
        return None
    kept = Surprises(texts)
    gone = len(e.detail.scored) - len(kept.scored)
    return (kept, gone) if gone else None


def padding(e: Explanation[Surprises]) -> Iterator[FormulaSlip[Surprises]]:
    unpadded, plain = _left_out(e, _without_padding), _left_out(e, _without_special)
    ways = [
        ("the padding tokens are left out, as with ignore_index=-100", unpadded, COMMON),
        ("all special tokens are left out", plain, USUAL),
    ]
    for description, found, rarity in ways:
        if found:
            yield FormulaSlip(
                description,
                _RESULTS,
                partial(_rescored, found[0]),
                effect=f"the input here scores {found[1]:,} of them as if they were text",
                heavy=True,
                rarity=rarity,
                in_code=True,
            )
    lengths = [sum(bool(token.surprise) for token in text) for text in e.detail.texts]
    if unpadded:
        yield _padding_in_n(lambda: unpadded[0].loss, sum(lengths))
    elif len(set(lengths)) > 1:
        yield _padding_in_n(lambda: e.detail.loss, len(lengths) * max(lengths))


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
