"""The settings of word error rate, which say how a text is cleaned up and split into words."""

import re
import unicodedata
from typing import NamedTuple

from ... import checks, limits
from ...core.explanation import Explanation
from ...core.mistakes import COMMON, USUAL
from ...core.settings import Switch
from ...text.characters import normalized
from ...text.texts import SHORTEN
from ..settings import IGNORE_CASE, NORMALIZE_UNICODE, if_any_text

WHITESPACE = re.compile(r"\r\n|[^\S ]")


def _splitting(ours: Explanation[object], theirs: Explanation[object]) -> str:
    if theirs.settings["any_whitespace"]:
        return "it splits words at tabs, line breaks and no-break spaces too"
    return "jiwer does not split words at a lone tab, line break or no-break space"


SETTINGS = [
    IGNORE_CASE,
    Switch(
        "strip_punctuation",
        "Ignore punctuation",
        "punctuation as typed",
        default=False,
        rarity=USUAL,
    ),
    Switch(
        "any_whitespace",
        "Split at any whitespace: tabs and line breaks too",
        "words split at plain spaces only, as in jiwer",
        default=True,
        tries=if_any_text(WHITESPACE.search),
        rarity=COMMON,
        effect=_splitting,
    ),
    NORMALIZE_UNICODE,
]
_SPACES = re.compile(r"\s\s+")


class Transcript(NamedTuple):
    words: list[str]
    characters: str


class CleanUp(NamedTuple):
    lowercase: bool
    strip_punctuation: bool
    any_whitespace: bool
    normalize_unicode: bool

    def transcript(self, text: str, name: str) -> Transcript:
        if self.normalize_unicode:
            text = normalized(text)
        if self.lowercase:
            text = text.lower()
        if self.strip_punctuation:
            text = text.translate({ord(c): None for c in set(text) if is_punctuation(c)})
        # Of all whitespace, only the plain space is printable.
        if self.any_whitespace and not text.isprintable():
            text = WHITESPACE.sub(" ", text)
        text = text.strip()
        # In jiwer, two or more whitespace characters in a row separate words, but a lone tab or
        # line break does not.
        is_plain = self.any_whitespace or not text
        words = text.split() if is_plain else _SPACES.sub(" ", text).split(" ")
        checks.at_most(len(words), limits.TOKENS, name, "words", SHORTEN)
        return Transcript(words, text)


def is_punctuation(character: str) -> bool:
    return unicodedata.category(character).startswith("P")


def clean_up(*switches: object) -> CleanUp:
    """Check the switches, given in the order of `CleanUp`'s fields, and return a `CleanUp`."""
    return CleanUp._make(map(checks.flag, switches, CleanUp._fields))
