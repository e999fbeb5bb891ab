"""What cutting texts into tokens costs `why`, judged without doing it."""

import re
from collections.abc import Sequence
from itertools import chain

from ..working.explanation import Arguments, Explanation

_TEXTS = "candidate", "candidates", "reference", "references"
_CHARACTERS_IN_A_TOKEN = 5
# How many times as long as the others these tokenizers take.
_SLOWER = {"char": 2, "nltk": 15}
_STEMMING = 2
_NOT_A_LETTER = re.compile(r"\W")
# In characters. The start of a long test set stands for the rest.
_SAMPLE = 100_000


def about_tokens(texts: Sequence[str]) -> int:
    """Short words, punctuation and combining marks make a text cost more than its length says."""
    characters = sum(map(len, texts))
    sample = "".join(texts[:1_000])[:_SAMPLE]
    breaks = characters * len(_NOT_A_LETTER.findall(sample)) // max(len(sample), 1)
    return len(texts) + max(characters // _CHARACTERS_IN_A_TOKEN, breaks)


def slowness(tokenizer: str, stem: bool = False) -> int:
    return _SLOWER.get(tokenizer, 1) * (_STEMMING if stem else 1)


def texts_of(e: Explanation[object]) -> Arguments:
    """Return the inputs that hold texts."""
    return {name: texts for name, texts in e.inputs.items() if name in _TEXTS}


def every_text(e: Explanation[object]) -> list[str]:
    """Return the texts of one pair, or of a test set, with the candidates first."""
    if "candidates" in e.inputs:
        return [*e.inputs["candidates"], *chain.from_iterable(e.inputs["references"])]
    return [e.inputs["candidate"], *(e.inputs.get("references") or [e.inputs["reference"]])]
