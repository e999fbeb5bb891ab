"""The normalization of answers that the VQA benchmark introduced, and that VLMEvalKit reuses."""

import re

_MARKS = ';/[]"{}()=+\\_-><@`,?!'
_THOUSANDS, _FULL_STOP = re.compile(r"\d,\d"), re.compile(r"\.(?!\d)")
_NUMBERS = "zero one two three four five six seven eight nine ten"
_DIGITS = {"none": "0", **{word: str(n) for n, word in enumerate(_NUMBERS.split())}}
# The contractions that get their apostrophe back: each ending, with the words that take it.
_ENDINGS = {
    "n't": "ai are ca could did does do had has have is might must need ought sha should was were "
    "wo would",
    "'ve": "could might must not should they we what where who would you",
    "'d": "he how it someone something there they where who you",
    "'ll": "how it somebody someone something they what who why you",
    "'s": "he how somebody someone that there what when where who why",
    "'re": "there they what why you",
}
_CONTRACTIONS = [word + ending for ending, words in _ENDINGS.items() for word in words.split()]
_CONTRACTIONS += ["ma'am", "o'clock", "'twas", "y'all"]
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
