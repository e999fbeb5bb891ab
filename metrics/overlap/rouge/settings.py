"""ROUGE's variants and switches, and the presets that bundle them as each library does."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from ... import checks, limits
from ...checks import InputError, Numeric, quoted
from ..texts import Cutting
from ..tokenizers import TOKENIZERS

SEVERAL = {
    "pooled": "add up hits and totals over all references",
    "best-f": "keep the reference with the highest F1",
    "best-recall": "keep the reference with the highest recall",
    "mean": "average the scores of the references",
}
SWITCHES = {"tokenizer": TOKENIZERS, "lowercase": None, "stem": None, "several": SEVERAL}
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

    # What follows are habits of one library or another, which only the preset decides.
    undefined_as: int | None = 0
    families: tuple[str, ...] = ("N", "L", "Lsum", "W", "S", "SU")
    # ROUGE-1.5.5 departs from the paper in L, W and SU.
    like_perl: bool = False

    @property
    def family(self) -> str:
        return "N" if self.variant.isdecimal() else self.variant.rstrip("*0123456789")

    @property
    def distance(self) -> int | None:
        """How many words may lie between the two of a skip-bigram; None for any number."""
        digits = self.variant.lstrip("SU")
        return int(digits) if digits.isdecimal() else None

    @property
    def token_limit(self) -> int:
        far = self.family in {"S", "SU"} and (
            self.distance is None or self.distance > limits.NEAR_SKIP
        )
        return limits.TOKENS_PAIRWISE if far or self.family == "W" else limits.TOKENS

    @property
    def cut(self) -> Cutting:
        return Cutting(self.tokenizer, self.lowercase, self.stem)

    @property
    def keywords(self) -> dict[str, Any]:
        names = ["variant", "preset", *SWITCHES, *["weight"] * (self.family == "W")]
        return {name: getattr(self, name) for name in names}


PRESETS = {
    settings.preset: settings
    for settings in (
        RougeSettings("textbook", "words", undefined_as=None),
        RougeSettings("rouge-score", "ascii", "best-f", families=("N", "L", "Lsum")),
        RougeSettings("perl", "ascii-perl", like_perl=True),
    )
}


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
    """A preset, with the switches that are not None laid over it."""
    settings = replace(
        PRESETS[checks.option(preset, "preset", PRESETS)],
        variant=variant_name(variant),
        weight=USUAL_WEIGHT if weight is None else checks.number(weight, "The weight w", 1, 5),
        **checks.switches(switches, SWITCHES),
    )
    if settings.family not in settings.families:
        raise InputError(f"{preset} has no ROUGE-{settings.family}. The textbook preset does.")
    return settings
