"""Damaged copies of a text, to see what each metric notices."""

import random
from collections.abc import Callable

from .tokenizers import has_unspaced_script

_PADDING = "and that is more or less all there is to say about it"


def _shuffled(words: list[str]) -> list[str]:
    # Seeded, so that everyone in a class gets the same copy.
    mixed = random.Random(0).sample(words, len(words))
    return mixed if mixed != words else words[::-1]


def _repeated(words: list[str]) -> list[str]:
    middle = len(words) // 2
    return words[:middle] + words[middle : middle + 1] * 3 + words[middle:]


DAMAGES: dict[str, Callable[[list[str]], list[str]]] = {
    "shuffled": _shuffled,
    "cut short": lambda words: words[: (len(words) + 1) // 2],
    "padded": lambda words: [*words, _PADDING],
    "a word repeated": _repeated,
}


def damaged(text: str, how: str) -> str:
    by_character = has_unspaced_script(text) and len(text.split()) < 3
    return " ".join(DAMAGES[how](list("".join(text.split())) if by_character else text.split()))
