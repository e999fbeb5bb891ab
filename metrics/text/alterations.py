"""Edited copies of a text, to see what each metric notices."""

import random
import re
from collections.abc import Callable

from .tokenizers import has_unspaced_script

FILLER = "blah"
_PADDING = "and that is more or less all there is to say about it"
_AUXILIARY = re.compile(
    r"(?i)am|is|are|was|were|has|have|had|do|does|did|can|could|will|would|shall|should|may|must"
)


def word_spans(text: str) -> list[tuple[int, int]]:
    """Return where each word starts and ends. Without spaces, as in Chinese, a character is one."""
    by_character = has_unspaced_script(text) and len(text.split()) < 3
    return [word.span() for word in re.finditer(r"\S" if by_character else r"\S+", text)]


def without_word(text: str, span: tuple[int, int]) -> str:
    """Return the text without this word and the spaces on one side of it. Line breaks stay."""
    before, after = text[: span[0]], text[span[1] :]
    if before.endswith(" "):
        return before.rstrip(" ") + after
    return before + after.lstrip(" ")


def resized(text: str, length: int) -> str:
    """Return the first `length` words of a text, followed by FILLER if it has fewer."""
    ends = [0, *(end for _, end in word_spans(text))]
    if length < len(ends):
        return text[: ends[length]]
    return text.rstrip() + f" {FILLER}" * (length + 1 - len(ends))


def _shuffled(words: list[str]) -> list[str]:
    # Seeded, so that everyone in a class gets the same copy.
    mixed = random.Random(0).sample(words, len(words))
    return mixed if mixed != words else words[::-1]


def _repeated(words: list[str]) -> list[str]:
    middle = len(words) // 2
    return words[:middle] + words[middle : middle + 1] * 3 + words[middle:]


def _negated(words: list[str]) -> list[str]:
    """Remove the first "not". Without one, add it after an auxiliary verb, or deny the whole."""
    if "not" in words:
        place = words.index("not")
        return words[:place] + words[place + 1 :]
    for place, word in enumerate(words, 1):
        if _AUXILIARY.fullmatch(word):
            return [*words[:place], "not", *words[place:]]
    return ["it is false that", *words]


def _in_other_case(words: list[str]) -> list[str]:
    capitals = [word.upper() for word in words]
    return capitals if capitals != words else [word.lower() for word in words]


EDITS: dict[str, Callable[[list[str]], list[str]]] = {
    "Shuffle": _shuffled,
    "Truncate": lambda words: words[: (len(words) + 1) // 2],
    "Repeat a word": _repeated,
    "Pad": lambda words: [*words, _PADDING],
    "Negate": _negated,
    "Change case": _in_other_case,
}


def edited(text: str, edit: str) -> str:
    """Return the text after one of the EDITS, on one line."""
    spans = word_spans(text)
    is_spaced = len(spans) == len(text.split())
    return (" " if is_spaced else "").join(EDITS[edit]([text[a:b] for a, b in spans]))
