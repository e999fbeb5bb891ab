"""The switches that several text metrics share."""

from collections.abc import Callable

from ..text.characters import normalized
from ..text.tokenizers import TOKENIZERS
from ..working.settings import Choice, Switch, Tries
from ..working.slips import COMMON, USUAL
from . import effects
from .cost import every_text


def if_any_text(is_affected: Callable[[str], object]) -> Tries:
    """Return what `why` tries for a switch: both values, but only where it can change a text."""
    return lambda e: dict.fromkeys(
        [True, False] if any(map(is_affected, every_text(e))) else [], ""
    )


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
    tries=if_any_text(lambda text: normalized(text) != text),
    rarity=COMMON,
    effect=effects.unicode_normalizing,
)
