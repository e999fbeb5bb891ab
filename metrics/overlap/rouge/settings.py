"""ROUGE's variants and switches, and the presets that bundle them as each library does."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction

from ... import checks, limits
from ...checks import InputError, Numeric, quoted
from ...core.explanation import Arguments, Explanation
from ...core.mistakes import COMMON, USUAL
from ...core.settings import Alternatives, Choice, Offers, Switch, Typed, overrides, presets
from ...text.matching import unit_name
from ...text.tokenizers import Tokenizer
from ..settings import LOWERCASE, TOKENIZER, every_text, stemming

SEVERAL = {
    "pooled": "add up the matches and the totals over all references",
    "best-f": "keep the reference with the highest F1",
    "best-recall": "keep the reference with the highest recall",
    "mean": "average the scores of the references",
}


def _other_rules(e: Explanation[object]) -> Alternatives:
    return dict(SEVERAL.items()) if len(e.inputs["references"]) > 1 else {}


SWITCHES = [
    TOKENIZER,
    LOWERCASE,
    Switch("stem", "Stem words (Porter)", rarity=USUAL, effect=stemming),
    Choice("several", "Several references", SEVERAL, tries=_other_rules),
]
USUAL_WEIGHT = Fraction(6, 5)
_VARIANT = re.compile(r"(?:ROUGE-?)?([1-9]|LSUM|L|W|SU?(?:\*|[0-9]{1,4}))")


@dataclass(frozen=True)
class RougeSettings:
    preset: str
    tokenizer: str
    several: str = "pooled"
    lowercase: bool = True
    stem: bool = False
    variant: str = "1"
    weight: Fraction = USUAL_WEIGHT

    # The remaining fields are conventions of particular libraries. Only the preset sets them.
    undefined_as: int | None = 0
    families: tuple[str, ...] = ("N", "L", "Lsum", "W", "S", "SU")
    # ROUGE-1.5.5 departs from the paper in L, W and SU.
    like_perl: bool = False

    @property
    def family(self) -> str:
        return "N" if self.variant.isdecimal() else self.variant.rstrip("*0123456789")

    @property
    def distance(self) -> int | None:
        """The most words allowed between the two words of a skip-bigram, or None for no limit."""
        digits = self.variant.lstrip("SU")
        return int(digits) if digits.isdecimal() else None

    @property
    def token_limit(self) -> int:
        near = self.distance is not None and self.distance <= limits.NEAR_SKIP
        visits_every_pair = self.family == "W" or (self.family in {"S", "SU"} and not near)
        return limits.TOKENS_PAIRWISE if visits_every_pair else limits.TOKENS

    @property
    def tokenizing(self) -> Tokenizer:
        return Tokenizer(self.tokenizer, self.lowercase, self.stem)

    @property
    def keywords(self) -> Arguments:
        names = ["variant", "preset", *(switch.name for switch in SWITCHES)]
        if self.family == "W":
            names.append("weight")
        return {name: getattr(self, name) for name in names}


PRESETS = {
    settings.preset: settings
    for settings in (
        RougeSettings("textbook", "words", undefined_as=None),
        RougeSettings("rouge-score", "ascii", "best-f", families=("N", "L", "Lsum")),
        RougeSettings("perl", "ascii-perl", like_perl=True),
    )
}


def _other_variants(e: Explanation[object]) -> Alternatives:
    own = e.settings["variant"]
    twin = own.replace("SU", "S") if "U" in own else own.replace("S", "SU")
    return dict.fromkeys(["1", "2", "L", "Lsum", "W", "S4", "SU4", twin], "")


def _what_it_counts(ours: Explanation[object], theirs: Explanation[object]) -> str:
    settings = rouge_settings("textbook", theirs.settings["variant"])
    counted = {
        "N": f"{unit_name(int(settings.variant))}s" if settings.family == "N" else "",
        "L": "the words of the longest common subsequence",
        "W": "words in the same order, with extra weight for consecutive matches",
        "S": "skip-bigrams, which are pairs of words in the same order",
        "SU": "unigrams and skip-bigrams",
    }
    if settings.family == "Lsum" and any("\n" in text for text in every_text(theirs)):
        return "ROUGE-Lsum finds the longest common subsequence line by line"
    name, family = (x.removesuffix("sum") for x in (settings.variant, settings.family))
    return f"ROUGE-{name} counts {counted[family]}"


_OFFERS: dict[str, Offers] = {
    "rouge-score": {"variant": ["1", "2", "3", "4", "L", "Lsum"], "stem": [True]},
    "perl": {"variant": ["1", "2", "L", "W", "SU4"], "stem": [True], "several": ["best-recall"]},
}
PRESET = replace(presets(PRESETS, SWITCHES), offers=_OFFERS)
SETTINGS = [
    Typed(
        "variant",
        "Variant",
        "1 to 9, L, Lsum, W, S4, SU*",
        default="1",
        tries=_other_variants,
        in_code=["3", "4"],
        rarity=COMMON,
        effect=_what_it_counts,
    ),
    Typed("weight", "Weight w", "the exponent of ROUGE-W", default=USUAL_WEIGHT),
    PRESET,
    *SWITCHES,
]


def variant_name(variant: object) -> str:
    found = _VARIANT.fullmatch(str(variant).strip().upper())
    if not found:
        raise InputError(
            "variant must be 1 to 9, L, Lsum, W, or S or SU with a distance, such as S4 or SU*; "
            f"not {quoted(variant)}."
        )
    return found[1].replace("LSUM", "Lsum")


def rouge_settings(
    preset: str, variant: str | int = "1", weight: Numeric | None = None, **switches: object
) -> RougeSettings:
    """Check the arguments and return the preset, overridden by each switch that is not None."""
    settings = replace(
        PRESETS[checks.option(preset, "preset", PRESETS)],
        variant=variant_name(variant),
        weight=USUAL_WEIGHT if weight is None else checks.number(weight, "The weight w", 1, 5),
        **overrides(SWITCHES, switches),
    )
    if settings.family not in settings.families:
        raise InputError(f"{preset} has no ROUGE-{settings.family}. The textbook preset does.")
    return settings
