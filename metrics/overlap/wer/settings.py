"""The clean-ups that people apply before they count errors. With none, the words are jiwer's."""

import re
import unicodedata
from typing import NamedTuple

from ... import checks, limits
from ...text.texts import SHORTEN
from ...working.settings import Switch

SETTINGS = [
    Switch("lowercase", "Ignore letter case", "letter case as typed", default=False),
    Switch("strip_punctuation", "Ignore punctuation", "punctuation as typed", default=False),
    Switch("any_whitespace", "Split at any whitespace: tabs and line breaks too", default=False),
]
_SPACES = re.compile(r"\s\s+")


class Transcript(NamedTuple):
    words: list[str]
    characters: str


class CleanUp(NamedTuple):
    lowercase: bool
    strip_punctuation: bool
    any_whitespace: bool

    def transcript(self, text: str, name: str) -> Transcript:
        if self.lowercase:
            text = text.lower()
        if self.strip_punctuation:
            text = text.translate({ord(c): None for c in set(text) if is_punctuation(c)})
        if self.any_whitespace:
            text = re.sub(r"\s", " ", text)
        text = text.strip()
        # As in jiwer, a run of whitespace parts two words, but a lone tab or line break does not.
        words = _SPACES.sub(" ", text).split(" ") if text else []
        checks.at_most(len(words), limits.TOKENS, name, "words", SHORTEN)
        return Transcript(words, text)


def is_punctuation(character: str) -> bool:
    return unicodedata.category(character).startswith("P")


def clean_up(**switches: object) -> CleanUp:
    return CleanUp(**{name: checks.flag(value, name) for name, value in switches.items()})
