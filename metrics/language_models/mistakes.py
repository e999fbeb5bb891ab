"""The mistakes that people make with perplexity, wherever its probabilities came from."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from ..core.explanation import Explanation
from ..core.mistakes import COMMON, RARE, USUAL, FormulaMistake, Mistakes, WrongAnswer, on_paper
from ..core.terms import Term, as_term, exp, geometric_mean, given, ln, mean
from ..formulas.batches import batch_mistakes
from ..text.special import PADDING, SPECIAL
from .formula import Surprises, Token


def _batch_losses(e: Explanation[Surprises], _: str, size: int) -> Iterator[float]:
    """Yield each batch's mean loss.

    A batch holds texts or, if there is only one text, its tokens.
    """
    texts = e.detail.texts
    rows = texts if len(texts) > 1 else [[token] for token in e.detail.scored]
    for start in range(0, len(rows), size):
        nats = [token.nats for row in rows[start : start + size] for token in row if token.surprise]
        yield math.fsum(nats) / len(nats)


def _batch_perplexities(e: Explanation[Surprises], key: str, size: int) -> Iterator[float]:
    return (float(exp(loss)) for loss in _batch_losses(e, key, size))


def _exp_of(mistake: FormulaMistake[Surprises]) -> FormulaMistake[Surprises]:
    def work(e: Explanation[Surprises], key: str) -> Term | None:
        loss = mistake.work(e, key)
        return None if loss is None else exp(loss)

    return replace(
        mistake, description=f"exp of {mistake.description}", results=["perplexity"], work=work
    )


def batches(e: Explanation[Surprises]) -> Iterator[FormulaMistake[Surprises]]:
    texts, tokens = len(e.detail.texts), len(e.detail.scored)
    rows, noun = (texts, "texts") if texts > 1 else (tokens, "tokens")
    of_losses = [
        replace(mistake, description=mistake.description.replace("the mean", "the mean loss"))
        for mistake in batch_mistakes(rows, ["cross_entropy"], _batch_losses, 1, noun)
    ]
    of_perplexities = batch_mistakes(rows, ["perplexity"], _batch_perplexities, 2, noun)
    for mistake in *of_losses, *map(_exp_of, of_losses), *of_perplexities:
        yield replace(mistake, cost=mistake.cost + tokens // 4)


Text = Sequence[Token]
_RESULTS = "perplexity", "cross_entropy", "bits_per_token", "mean_perplexity"


def _name(token: Token) -> str:
    return token.piece.decode(errors="replace").strip()


def _without_padding(text: Text) -> Text:
    """Return the text without padding. A model that has no padding token repeats its end token."""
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


def _padding_in_n(loss: Callable[[], Term], places: int) -> FormulaMistake[Surprises]:
    return FormulaMistake(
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
    """Filter each text with `keep`, and return the result and the number of scored tokens removed.

    Return None if no scored token is removed, or if a text is left without any.
    """
    texts = [kept for kept in map(keep, e.detail.texts) if any(x.surprise for x in kept)]
    if len(texts) < len(e.detail.texts):
        return None
    kept = Surprises(texts)
    gone = len(e.detail.scored) - len(kept.scored)
    return (kept, gone) if gone else None


def padding(e: Explanation[Surprises]) -> Iterator[FormulaMistake[Surprises]]:
    unpadded, plain = _left_out(e, _without_padding), _left_out(e, _without_special)
    ways = [
        ("the padding tokens are left out, as with ignore_index=-100", unpadded, COMMON),
        ("all special tokens are left out", plain, USUAL),
    ]
    for description, found, rarity in ways:
        if found:
            yield FormulaMistake(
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


def _perplexity_of_slice(s: Surprises, part: slice) -> Term:
    texts = [[token for token in text if token.surprise][part] for text in s.texts]
    return Surprises(texts).workings[0].formula


def _with_markers(s: Surprises) -> Term:
    return exp(s.loss / given("N with start markers", len(s.scored) + len(s.texts)))


def _in_base_10(s: Surprises) -> Term:
    return s.cross_entropy / ln(10)


def _per_byte(s: Surprises) -> Term:
    return exp(s.loss / given("bytes", sum(len(token.piece) for token in s.scored)))


def _mistake(
    description: str, formula: Callable[[Surprises], Term], to_student: str = ""
) -> FormulaMistake[Surprises]:
    return FormulaMistake(
        description, ["perplexity"], lambda e, _: formula(e.detail), to_student=to_student
    )


_ONE_BASE = "Keep to one base."
_MIXED_BASES = [
    _mistake(
        "mixed log bases: 2 to the power of the loss in nats",
        lambda s: as_term(2) ** s.cross_entropy,
        f"You took natural logarithms and undid them with 2. {_ONE_BASE}",
    ),
    _mistake(
        "mixed log bases: 10 to the power of the loss in nats",
        lambda s: as_term(10) ** s.cross_entropy,
        f"You took natural logarithms and undid them with 10. {_ONE_BASE}",
    ),
    _mistake(
        "mixed log bases: exp of the loss in bits",
        lambda s: exp(s.results["bits_per_token"]),
        f"You undid base-2 logarithms with e. {_ONE_BASE}",
    ),
    _mistake(
        "mixed log bases: exp of a base-10 loss",
        lambda s: exp(_in_base_10(s)),
        f"You undid base-10 logarithms with e. {_ONE_BASE}",
    ),
]
_TOTAL_LOSS = _mistake(
    "the total loss is reported, not the perplexity",
    lambda s: s.loss,
    "You stopped at the sum of the logarithms.",
)
_RECIPROCAL = _mistake(
    "the reciprocal: the minus sign is missing",
    lambda s: exp(-s.cross_entropy),
    "You dropped a minus sign, or did not take the reciprocal. Perplexity is never below 1.",
)
_UNDIVIDED = _mistake(
    "the loss is not divided by N, the number of tokens",
    lambda s: exp(s.loss),
    "You did not average over the tokens, so your number grows with the length of the text.",
)
_TOKEN_LEFT_OUT = [
    _mistake(
        "the first token is not counted",
        lambda s: _perplexity_of_slice(s, slice(1, None)),
        "You left out the first token. Here every token counts.",
    ),
    _mistake(
        "the last token, or the end marker, is not counted",
        lambda s: _perplexity_of_slice(s, slice(-1)),
        "You left out the last token. Here every token counts.",
    ),
]
_MEAN_OF_TEXTS = _mistake(
    "the geometric mean of the texts’ perplexities",
    lambda s: geometric_mean(s.each),
    "You averaged the sentences’ own perplexities. Every token should weigh the same.",
)


def _as_logits(s: Surprises) -> Term:
    """Return the perplexity if the probabilities are passed through a second softmax.

    This assumes a vocabulary of two words, because only then are the other probabilities known.
    """
    loss = math.fsum(math.log1p(math.exp(1 - 2 * token.chance)) for token in s.scored)
    return exp(given("L after a second softmax", loss) / given("N", len(s.scored)))


MISTAKES: Mistakes[Surprises] = [
    *_MIXED_BASES,
    _TOTAL_LOSS,
    _RECIPROCAL,
    _UNDIVIDED,
    *_TOKEN_LEFT_OUT,
    _mistake("the start marker is counted in N", _with_markers),
    _mistake(
        "the perplexity is per word, not per token",
        lambda s: s.by_length["word_perplexity"].formula,
    ),
    _mistake("the perplexity is per byte, not per token", _per_byte),
    _MEAN_OF_TEXTS,
    _mistake(
        "mixed log bases: 2 to the power of a base-10 loss", lambda s: as_term(2) ** _in_base_10(s)
    ),
    _mistake(
        "mixed log bases: 10 to the power of the loss in bits",
        lambda s: as_term(10) ** s.results["bits_per_token"],
    ),
    _mistake("the loss in base 10, not raised to any power", _in_base_10),
    FormulaMistake(
        "probabilities are passed as logits, with a vocabulary of two",
        ["perplexity"],
        lambda e, _: _as_logits(e.detail),
        effect="a second softmax flattens them, so every word looks about as likely",
        in_code=True,
    ),
    FormulaMistake(
        "mixed log bases: the loss is in base 10",
        ["cross_entropy", "bits_per_token"],
        lambda e, _: _in_base_10(e.detail),
    ),
    padding,
    batches,
]


def hint(e: Explanation[Surprises], number: float) -> str:
    """Suggest a second softmax as the cause if `number` is far above the true perplexity.

    After a second softmax, a word of probability p has about e^p / (vocabulary size + 1).
    """
    if not 5 * float(e["perplexity"]) < number < 1e7:
        return ""
    mean_chance = math.fsum(token.chance for token in e.detail.scored) / len(e.detail.scored)
    return (
        "Probabilities passed as logits give a value this high: a second softmax flattens them. "
        f"That fits if your vocabulary has about {number * math.exp(mean_chance) - 1:,.0f} entries."
    )


def wrong_answers(e: Explanation[Surprises], key: str) -> Iterator[WrongAnswer]:
    if len(e.detail.texts) > 1:
        yield WrongAnswer(_MEAN_OF_TEXTS.to_student, e["mean_perplexity"])
        yield from on_paper(e, key, _MEAN_OF_TEXTS)
    yield from on_paper(
        e, key, _UNDIVIDED, _RECIPROCAL, *_MIXED_BASES, _TOTAL_LOSS, *_TOKEN_LEFT_OUT
    )
    for unit in "cross_entropy", "bits_per_token":
        yield WrongAnswer("You stopped at the cross-entropy, which is still a logarithm.", e[unit])
    inverses = [exp(token.surprise) for token in e.detail.scored if token.surprise]
    ordinary = "You took the arithmetic mean of {}. Perplexity uses the geometric mean."
    yield WrongAnswer(ordinary.format("the probabilities"), 1 / mean([1 / x for x in inverses]))
    yield WrongAnswer(ordinary.format("the probabilities’ reciprocals"), mean(inverses))
