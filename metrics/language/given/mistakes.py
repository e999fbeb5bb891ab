from collections.abc import Iterator

from ...working.explanation import Explanation
from ...working.mistakes import Mistake, reworded
from ...working.terms import exp, mean
from ..slips import SLIPS
from ..surprise import Surprises

_ONE_BASE = "Keep to one base."
_WORDS = {
    "no division by N": "You did not average over the tokens, so every token adds to your number.",
    "the reciprocal: the minus sign is missing": (
        "You lost a minus sign or an inversion: a perplexity is never below 1."
    ),
    "mixed log bases: 2 to the power of the loss in nats": (
        f"You took natural logarithms and undid them with 2. {_ONE_BASE}"
    ),
    "mixed log bases: 10 to the power of the loss in nats": (
        f"You took natural logarithms and undid them with 10. {_ONE_BASE}"
    ),
    "mixed log bases: exp of the loss in bits": f"You undid base-2 logarithms with e. {_ONE_BASE}",
    "mixed log bases: exp of a base-10 loss": f"You undid base-10 logarithms with e. {_ONE_BASE}",
    "the total loss itself": "You stopped at the sum of the logarithms.",
    "the first token is not counted": "You left out the first token. Here every token counts.",
    "the last token, or the end marker, is not counted": (
        "You left out the last token. Here every token counts."
    ),
}
_SEVERAL = "You averaged the sentences’ own perplexities. Every token should weigh the same."


def mistakes(e: Explanation[Surprises], key: str) -> Iterator[Mistake]:
    if len(e.detail.texts) > 1:
        yield Mistake(_SEVERAL, e["mean_perplexity"])
        yield from reworded(
            SLIPS, e, key, {"the geometric mean of the texts’ perplexities": _SEVERAL}
        )
    yield from reworded(SLIPS, e, key, _WORDS)
    for unit in "cross_entropy", "bits_per_token":
        yield Mistake("You stopped at the mean surprise, which is still a logarithm.", e[unit])
    inverses = [exp(token.surprise) for token in e.detail.scored if token.surprise]
    ordinary = "You took the ordinary mean of {}. Perplexity uses another kind of mean."
    yield Mistake(ordinary.format("the probabilities"), 1 / mean([1 / x for x in inverses]))
    yield Mistake(ordinary.format("one over each probability"), mean(inverses))
