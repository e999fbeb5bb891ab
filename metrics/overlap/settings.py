"""The switches that several text metrics share."""

from ..text.tokenizers import TOKENIZERS
from ..working.settings import Choice, Switch
from ..working.slips import COMMON, USUAL
from . import effects

TOKENIZER = Choice(
    "tokenizer",
    "Tokenizer",
    TOKENIZERS,
    in_code=["nltk"],
    effect=effects.tokenizing,
)
LOWERCASE = Switch("lowercase", "Lower the case", rarity=USUAL, effect=effects.letter_case)
NORMALIZE_UNICODE = Switch(
    "normalize_unicode",
    "Normalize Unicode: ignore invisible characters, and compose accents",
    "every Unicode character as it is stored",
    default=True,
    in_code=[False],
    rarity=COMMON,
    effect=effects.unicode_normalizing,
)
