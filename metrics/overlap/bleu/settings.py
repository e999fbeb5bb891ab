"""BLEU's settings, what each does to a given input, and the presets of each library."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from ... import checks, limits
from ...checks import InputError, Numeric
from ...core.explanation import Arguments, Explanation
from ...core.mistakes import COMMON, USUAL
from ...core.settings import Alternatives, Choice, Offers, Switch, Typed, overrides, presets
from ...core.terms import Given, Step, walk
from ...core.values import as_typed, joined
from ...text.matching import unit_name
from ...text.tokenizers import Tokenizer
from ..settings import LOWERCASE, TOKENIZER

_FOR_AN_UNMATCHED_ORDER = {
    "none": "it does not smooth, so the score is 0",
    "exp": "it counts half a match instead, as nltk’s method3 does",
    "floor": "it counts 0.1 of a match instead, as nltk’s method1 does",
    "tiny": "it puts a tiny number in place of that 0",
    "method4": "it counts part of a match instead, more for a longer candidate",
}
_FOR_EVERY_ORDER = {
    "add-k": "it adds 1 to the matches and totals from bigrams up, as nltk’s method2 does",
    "add-one": "it adds 1 to the matches and totals of every order",
    "method5": "method5 averages each precision with its neighbours, which "
    "raises even those that are not 0",
    "method6": "method6 mixes an estimate into each precision from trigrams up",
    "method7": "method7 fills in any 0, then averages each precision with its neighbours",
}


def _unsmoothed(precision: Step) -> Step:
    return _unsmoothed(precision.replaces) if precision.replaces else precision


def _precisions(e: Explanation[object]) -> dict[int, Step]:
    return {n: _unsmoothed(e[f"p{n}"]) for n in range(1, e.settings["max_order"] + 1)}


def smoothing(ours: Explanation[object], theirs: Explanation[object]) -> str:
    method = theirs.settings["smoothing"]
    if method in _FOR_EVERY_ORDER:
        return _FOR_EVERY_ORDER[method]
    unmatched = [n for n, precision in _precisions(theirs).items() if precision.value == 0]
    if not unmatched:
        return ""
    return f"no {unit_name(unmatched[0])} matches, and {_FOR_AN_UNMATCHED_ORDER[method]}"


def effective_order(ours: Explanation[object], theirs: Explanation[object]) -> str:
    verb = "leaves out" if theirs.settings["effective_order"] else "keeps"
    return f"it {verb} the n-gram orders that the candidate is too short for"


def reference_length(ours: Explanation[object], theirs: Explanation[object]) -> str:
    parts = (part for part in walk(theirs["brevity_penalty"]) if isinstance(part, Given))
    lengths = [part.value for part in parts if part.symbol and part.symbol.base == "r"]
    which = {
        "closest": "the reference closest in length",
        "closest-first": "the first of the references closest in length",
        "shortest": "the shortest reference",
    }[theirs.settings["reference_length"]]
    says = f"its brevity penalty uses {which}"
    return f"{says}, so r = {lengths[0]}" if lengths else f"{says}, so there is no penalty"


def orders(ours: Explanation[object], theirs: Explanation[object]) -> str:
    weights = theirs.settings["weights"] or [1] * theirs.settings["max_order"]
    used = {n: weight for n, weight in enumerate(weights, 1) if weight}
    if len(used) == 1:
        return f"all the weight is on one order, so only {unit_name(min(used))}s count"
    says = f"it counts {joined([f'{unit_name(n)}s' for n in used])}"
    if theirs.settings["weights"] and sum(weights) != 1:
        says += f", with weights that add up to {as_typed(sum(weights))}, not 1"
    return says


Weights = str | Sequence[Numeric]

SMOOTHINGS = {
    "none": "a precision of 0 stays 0",
    "exp": "orders without a match count ½, ¼, … of a match",
    "floor": "an order without a match counts 0.1 of a match",
    "add-k": "add 1 to the matches and totals, from bigrams up",
    "add-one": "add 1 to the matches and totals of every order",
    "tiny": "0 becomes the smallest normal float",
}
NLTK_SMOOTHINGS = {
    "method4": "nltk’s smoothing by the candidate’s length",
    "method5": "nltk’s smoothing by the neighbouring orders",
    "method6": "nltk’s smoothing by the two orders below",
    "method7": "nltk’s method4, then its method5",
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
    Choice(
        "smoothing",
        "Smoothing",
        SMOOTHINGS | NLTK_SMOOTHINGS,
        in_code=list(NLTK_SMOOTHINGS),
        effect=smoothing,
    ),
    Switch(
        "effective_order",
        "Effective order: skip n-grams that are longer than the candidate",
        effect=effective_order,
    ),
    Choice("reference_length", "Reference length", REFERENCE_LENGTHS, effect=reference_length),
    Choice(
        "penalty",
        "Brevity penalty",
        PENALTIES,
        mistakes={"none": "The brevity penalty was left out."},
    ),
]
USUAL_ORDER = 4
# nltk's methods 5 and 7 take the 5-grams as the last order's neighbour, whatever that order is.
NEIGHBOUR_ORDER = 5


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

    # The remaining fields are conventions of particular libraries. Only the preset sets them.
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
    def averages_neighbours(self) -> bool:
        return self.smoothing in ("method5", "method7")

    @property
    def counted_orders(self) -> int:
        return max(self.max_order, NEIGHBOUR_ORDER) if self.averages_neighbours else self.max_order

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


def _libraries(e: Explanation[object]) -> Alternatives:
    """Return the presets that `why` tries.

    sacrebleu's sentence defaults are left out for a test set, where it does not use them.
    """
    is_test_set = "candidates" in e.inputs
    return {name: "" for name in PRESETS if not (is_test_set and name == "sacrebleu-sentence")}


# The weights that people often type: one order alone, then BLEU-2 and BLEU-3 as in tutorials.
_WEIGHTS = ["1 0 0 0", "0 1 0 0", "0 0 1 0", "0 0 0 1", "0.5 0.5 0 0"]
_WEIGHTS += [f"{third} {third} {third} 0" for third in ("0.3", "0.33", "0.333")]
_ANY_LIBRARY: Offers = {"max_order": range(1, USUAL_ORDER + 1), "lowercase": [True]}
_SACREBLEU: Offers = {
    **_ANY_LIBRARY,
    "tokenizer": ["intl", "whitespace", "zh", "char"],
    "smoothing": ["none", "floor", "add-k"],
    "effective_order": [True, False],
}
_OFFERS: dict[str, Offers] = {
    "sacrebleu-sentence": _SACREBLEU,
    "sacrebleu-corpus": _SACREBLEU,
    "nltk": {
        **_ANY_LIBRARY,
        "weights": _WEIGHTS,
        "tokenizer": ["nltk", "char"],
        "smoothing": ["floor", "add-k", "exp", *NLTK_SMOOTHINGS],
        "effective_order": [True],
    },
    "evaluate": {**_ANY_LIBRARY, "smoothing": ["add-one"], "tokenizer": ["whitespace", "nltk"]},
    "torchmetrics": {**_ANY_LIBRARY, "smoothing": ["add-k"], "tokenizer": ["13a", "intl", "zh"]},
}
PRESET = replace(presets(PRESETS, SWITCHES), tries=_libraries, offers=_OFFERS)
SETTINGS = [
    Choice(
        "max_order",
        "Maximum n-gram order",
        {str(n): f"BLEU-{n}" for n in range(1, limits.ORDER + 1)},
        default=USUAL_ORDER,
        tries=_usual_orders,
        resets=["weights"],
        rarity=COMMON,
        effect=orders,
    ),
    Typed(
        "weights",
        "Weights, one for each n-gram order",
        "equal, or 0.5 0.5 0 0",
        in_code=_WEIGHTS,
        along={"max_order": USUAL_ORDER},
        rarity=USUAL,
        effect=orders,
    ),
    PRESET,
    *SWITCHES,
]


def bleu_keywords(settings: Arguments) -> Arguments:
    """Return only BLEU's settings from those of an explanation, which may include others."""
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
    """Check the arguments and return the preset, overridden by each switch that is not None."""
    base = PRESETS[checks.option(preset, "preset", PRESETS)]
    order = checks.whole(max_order, "max_order", 1, limits.ORDER)
    exact = _weights(weights)
    # As in nltk, the number of weights sets the order. A max_order of 4 is no conflict, because it
    # cannot be told apart from the default.
    if exact and order not in (len(exact), USUAL_ORDER):
        raise InputError(f"There are {len(exact)} weights for {order} orders. Give one for each.")
    changes = overrides(SWITCHES, switches)
    return replace(base, max_order=len(exact) if exact else order, weights=exact, **changes)


def defaults_of(preset: str) -> dict[str, object]:
    return {"preset": preset, **PRESET.bundles[preset]}
