"""chrF's settings, and how they split a text into characters and words."""

import string
from fractions import Fraction
from typing import NamedTuple

from ... import checks, limits
from ...checks import Numeric
from ...core.mistakes import COMMON, USUAL
from ...core.settings import Choice, Switch, Typed, values
from ...text.characters import normalized
from ...text.matching import unit_name
from ..settings import IGNORE_CASE, NORMALIZE_UNICODE

WORD_ORDER = Choice(
    "word_order",
    "Count words too",
    {
        "0": "characters (chrF)",
        "1": "also word unigrams (chrF+)",
        "2": "also word unigrams and bigrams (chrF++)",
    },
    default="0",
    rarity=COMMON,
)
SETTINGS = [
    WORD_ORDER,
    Typed("char_order", "Maximum character n-gram length", default=6, tries=values(3, 4, 6)),
    Typed(
        "beta", "β (beta): above 1 favours recall", default=2, tries=values(1, 2, 3), rarity=USUAL
    ),
    IGNORE_CASE,
    Switch(
        "whitespace", "Count spaces as characters", "spaces ignored", default=False, rarity=USUAL
    ),
    NORMALIZE_UNICODE,
]


class Order(NamedTuple):
    """An n-gram order: the length `n`, and the unit, which is "character" or "word"."""

    n: int
    unit: str

    @property
    def key(self) -> str:
        return f"w{self.n}" if self.unit == "word" else str(self.n)

    @property
    def name(self) -> str:
        return f"{self.unit} {unit_name(self.n)}s"


def _split_off_punctuation(word: str) -> list[str]:
    """Split one punctuation mark off the end of a word or, if none is there, off its start.

    For example, “(hi)” gives “(hi” and “)”.
    """
    if len(word) > 1 and word[-1] in string.punctuation:
        return [word[:-1], word[-1]]
    if len(word) > 1 and word[0] in string.punctuation:
        return [word[0], word[1:]]
    return [word]


class ChrfSettings(NamedTuple):
    word_order: int
    char_order: int
    beta: Fraction
    lowercase: bool
    whitespace: bool
    normalize_unicode: bool

    @property
    def title(self) -> str:
        return "chrF" + "+" * self.word_order

    @property
    def orders(self) -> list[Order]:
        sizes = {"character": self.char_order, "word": self.word_order}
        return [Order(n, unit) for unit, size in sizes.items() for n in range(1, size + 1)]

    def cleaned(self, text: str) -> str:
        text = normalized(text) if self.normalize_unicode else text
        return text.lower() if self.lowercase else text

    def characters(self, text: str) -> str:
        return self.cleaned(text) if self.whitespace else "".join(self.cleaned(text).split())

    def words(self, text: str) -> list[str]:
        return [
            part for word in self.cleaned(text).split() for part in _split_off_punctuation(word)
        ]


def chrf_settings(
    word_order: Numeric, char_order: Numeric, beta: Numeric, **switches: object
) -> ChrfSettings:
    return ChrfSettings(
        checks.whole(word_order, "word_order", 0, 2),
        checks.whole(char_order, "The maximum character n-gram length", 1, limits.ORDER),
        checks.number(beta, "Beta", 0, 1000),
        **{name: checks.flag(value, name) for name, value in switches.items()},
    )
