"""Mistakes with padding and other special tokens, which one scoring counts and another does not."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from ..text.special import PADDING, SPECIAL
from ..working.explanation import Explanation
from ..working.slips import COMMON, RARE, USUAL, FormulaSlip
from ..working.terms import Term, exp, given
from .surprise import Surprises, Token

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
