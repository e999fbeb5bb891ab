"""BLEU's switches, and the presets that bundle them as each library does."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from ... import checks, limits
from ...checks import InputError, Numeric
from ...text.tokenizers import LOWERCASE, TOKENIZER, Tokenizer
from ...working.explanation import Arguments, Explanation
from ...working.settings import Alternatives, Choice, Switch, Typed, overrides, presets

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
SWITCHES = [
    TOKENIZER,
    LOWERCASE,
    Choice("smoothing", "Smoothing", SMOOTHINGS),
    Switch("effective_order", "Effective order: skip orders the candidate is too short for"),
    Choice("reference_length", "Reference length", REFERENCE_LENGTHS),
    Choice("penalty", "Brevity penalty", PENALTIES),
]
USUAL_ORDER = 4


@dataclass(frozen=True)
class BleuSettings:
    preset: str
    tokenizer: str = "13a"
    lowercase: bool = False
    smoothing: str = "none"
    effective_order: bool = False
    reference_length: str = "closest"
    penalty: str = "exponential"
    max_order: int = USUAL_ORDER
    weights: tuple[Fraction, ...] | None = None

    # What follows are habits of one library or another, which only the preset decides.
    undefined_as: int | None = 0
    out_of_100: bool = False
    fewest_ngrams: int = 0
    # The score is 0, before any smoothing, if no order matches ("all") or one does not ("any").
    zero_if_unmatched: str = "all"
    raises_on_empty: bool = False

    @property
    def tokenizing(self) -> Tokenizer:
        return Tokenizer(self.tokenizer, self.lowercase)

    @property
    def keywords(self) -> Arguments:
        names = ["preset", "max_order", "weights", *(switch.name for switch in SWITCHES)]
        return {name: getattr(self, name) for name in names}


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


def _usual_orders(e: Explanation[object]) -> Alternatives:
    return {} if e.settings["weights"] else {n: f"BLEU-{n}" for n in range(1, USUAL_ORDER + 1)}


PRESET = presets(PRESETS, SWITCHES)
SETTINGS = [
    Choice(
        "max_order",
        "Longest run of words (the n-gram order)",
        {str(n): f"BLEU-{n}" for n in range(1, limits.ORDER + 1)},
        default=USUAL_ORDER,
        tries=_usual_orders,
        resets=["weights"],
    ),
    Typed("weights", "Weights, one for each order", "equal, or 0.5 0.5 0 0"),
    PRESET,
    *SWITCHES,
]


def bleu_keywords(settings: Arguments) -> Arguments:
    """BLEU's own, from the settings of an explanation that may have others."""
    return {setting.name: settings[setting.name] for setting in SETTINGS}


def _weights(weights: Weights | None) -> tuple[Fraction, ...] | None:
    if weights is None or (isinstance(weights, str) and not weights.strip()):
        return None
    exact = checks.shares(weights, "weight", limits.ORDER)
    if not any(exact):
        raise InputError("At least one weight must be above 0.")
    return exact


def bleu_settings(
    preset: str, max_order: Numeric, weights: Weights | None, **switches: object
) -> BleuSettings:
    """A preset, with the switches that are not None laid over it."""
    base = PRESETS[checks.option(preset, "preset", PRESETS)]
    order = checks.whole(max_order, "max_order", 1, limits.ORDER)
    exact = _weights(weights)
    # Weights alone decide the order, as in nltk; 4 cannot be told from "not given".
    if exact and order not in (len(exact), USUAL_ORDER):
        raise InputError(f"There are {len(exact)} weights for {order} orders. Give one for each.")
    changes = overrides(SWITCHES, switches)
    return replace(base, max_order=len(exact) if exact else order, weights=exact, **changes)
