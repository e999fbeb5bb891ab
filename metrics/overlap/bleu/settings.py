"""BLEU's switches, and the presets that bundle them as each library does."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from ... import checks, limits
from ...checks import InputError, Numeric
from ..texts import Cutting
from ..tokenizers import TOKENIZERS

Weights = str | Sequence[Numeric]

SMOOTHINGS = {
    "none": "a precision of 0 stays 0",
    "exp": "unmatched orders count ½, ¼, … of a match",
    "floor": "an unmatched order counts 0.1 of a match",
    "add-k": "add 1 above and below, from 2-grams up",
    "add-one": "add 1 above and below, for every order",
    "tiny": "0 becomes the smallest normal float",
}
REFERENCE_LENGTHS = {
    "closest": "the closest, and the shorter on a tie",
    "closest-first": "the closest, and the first listed on a tie",
    "shortest": "the shortest",
}
PENALTIES = {"exponential": "exp(1 − r/c)", "linear": "c/r", "none": "no penalty"}
SWITCHES = {
    "tokenizer": TOKENIZERS,
    "lowercase": None,
    "smoothing": SMOOTHINGS,
    "effective_order": None,
    "reference_length": REFERENCE_LENGTHS,
    "penalty": PENALTIES,
}


@dataclass(frozen=True)
class BleuSettings:
    preset: str
    tokenizer: str = "13a"
    lowercase: bool = False
    smoothing: str = "none"
    effective_order: bool = False
    reference_length: str = "closest"
    penalty: str = "exponential"
    max_order: int = 4
    weights: tuple[Fraction, ...] | None = None

    # What follows are habits of one library or another, which only the preset decides.
    undefined_as: int | None = 0
    out_of_100: bool = False
    fewest_ngrams: int = 0
    # The score is 0, before any smoothing, if no order matches ("all") or one does not ("any").
    zero_if_unmatched: str = "all"
    raises_on_empty: bool = False

    @property
    def cut(self) -> Cutting:
        return Cutting(self.tokenizer, self.lowercase)

    @property
    def keywords(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("preset", "max_order", "weights", *SWITCHES)}


PRESETS = {
    settings.preset: settings
    for settings in (
        BleuSettings("textbook", "words", lowercase=True, undefined_as=None),
        BleuSettings("sacrebleu-sentence", smoothing="exp", effective_order=True, out_of_100=True),
        BleuSettings("sacrebleu-corpus", smoothing="exp", out_of_100=True),
        BleuSettings("nltk", "whitespace", smoothing="tiny", fewest_ngrams=1),
        BleuSettings(
            "evaluate", reference_length="shortest", zero_if_unmatched="", raises_on_empty=True
        ),
        BleuSettings(
            "torchmetrics", "whitespace", reference_length="closest-first", zero_if_unmatched="any"
        ),
    )
}


def _weights(weights: Weights) -> tuple[Fraction, ...]:
    exact = checks.shares(weights, "weight", limits.ORDER)
    if not any(exact):
        raise InputError("At least one weight must be above 0.")
    return exact


def bleu_settings(
    preset: str, max_order: Numeric = 4, weights: Weights | None = None, **switches: object
) -> BleuSettings:
    """A preset, with the switches that are not None laid over it."""
    base = PRESETS[checks.option(preset, "preset", PRESETS)]
    order = checks.whole(max_order, "max_order", 1, limits.ORDER)
    blank = weights is None or (isinstance(weights, str) and not weights.strip())
    exact = None if weights is None or blank else _weights(weights)
    # Weights alone decide the order, as in nltk; 4 cannot be told from "not given".
    if exact and len(exact) != order != 4:
        raise InputError(f"There are {len(exact)} weights for {order} orders. Give one for each.")
    changes = checks.switches(switches, SWITCHES)
    return replace(base, max_order=len(exact) if exact else order, weights=exact, **changes)
