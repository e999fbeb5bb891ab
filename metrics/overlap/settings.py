"""The switches that BLEU and ROUGE share."""

from ..text.tokenizers import TOKENIZERS
from ..working.settings import Choice, Switch
from ..working.slips import USUAL
from . import effects

TOKENIZER = Choice(
    "tokenizer",
    "Tokenizer",
    TOKENIZERS,
    in_code=["nltk"],
    effect=effects.tokenizing,
)
LOWERCASE = Switch("lowercase", "Lower the case", rarity=USUAL, effect=effects.letter_case)
