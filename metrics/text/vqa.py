"""The normalization of answers that the VQA benchmark introduced, and that VLMEvalKit reuses."""

import re

_MARKS = ';/[]"{}()=+\\_-><@`,?!'
_THOUSANDS, _FULL_STOP = re.compile(r"\d,\d"), re.compile(r"\.(?!\d)")
_NUMBERS = "zero one two three four five six seven eight nine ten"
_DIGITS = {"none": "0", **{word: str(n) for n, word in enumerate(_NUMBERS.split())}}
_NEGATED = "ai are ca could did does do had has have is might must need ought sha was were wo"
_CONTRACTIONS = [
    *(f"{verb}n't" for verb in [*_NEGATED.split(), "should", "would"]),
    *(f"{word}'ve" for word in ["could", "might", "must", "not", "should", "would", "they", "we", "you"]),
    *(f"{word}'ve" for word in ["what", "where", "who"]),
    *(f"{word}'d" for word in ["he", "how", "it", "someone", "something", "there", "they", "where", "who", "you"]),
    *(f"{word}'ll" for word in ["how", "it", "somebody", "someone", "something", "they", "what", "who", "why", "you"]),
    *(f"{word}'s" for word in ["he", "how", "somebody", "someone", "that", "there", "what", "when", "where", "who", "why"]),
    *(f"{word}'re" for word in ["there", "they", "what", "why", "you"]),
    *["ma'am", "o'clock", "'twas", "y'all"],
]
_SPELLINGS = _DIGITS | {word.replace("'", ""): word for word in _CONTRACTIONS}


def without_punctuation(text: str) -> str:
    """Return a text in which each mark is dropped or, if it only joins words, becomes a space.

    A decimal point stays, and so do colons, asterisks and apostrophes.
    """
    has_thousands = bool(_THOUSANDS.search(text))
    changes = {
        ord(mark): "" if has_thousands or f"{mark} " in text or f" {mark}" in text else " "
        for mark in _MARKS
        if mark in text
    }
    return _FULL_STOP.sub("", text.translate(changes))


def normalized(text: str) -> str:
    """Return an answer in lower case, with digits for numbers, and no punctuation or articles."""
    words = without_punctuation(re.sub(r"[\n\t]", " ", text).strip()).lower().split()
    return " ".join(_SPELLINGS.get(word, word) for word in words if word not in ("a", "an", "the"))
