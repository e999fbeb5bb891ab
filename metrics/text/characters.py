"""Characters that cannot be seen, and accents that can be stored in two ways."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from ..checks import quoted

# The soft hyphen, direction marks, zero-width spaces, variation selectors and the byte order mark.
_NEVER_SPELLING = (
    r"\u00ad\u034f\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ufe00-\ufe0f\ufeff"
)
# A zero-width joiner or non-joiner is part of the spelling after a letter of the Arabic, Indic and
# Mongolian scripts, and it binds emoji together.
_JOINED = (
    r"\u0600-\u109f\u1780-\u18af\u2600-\u2bff\ufb50-\ufdff\ufe0f\ufe70-\ufefc\U0001f000-\U0001faff"
)
JOINERS = "\u200c\u200d"
INVISIBLE = re.compile(rf"[{_NEVER_SPELLING}\u200c\u200d](?<![{_JOINED}][\u200c\u200d])")
_HIDDEN = re.compile(rf"[{_NEVER_SPELLING}{JOINERS}\x00-\x08\x0e-\x1b\x7f\U000e0000-\U000e01ef]")
# `re` has no class for combining marks, but none is a word character, a space or ASCII.
_MAY_BE_MARKS = re.compile(r"[^\w\s\x00-\x7f]{100,}")


def _in_canonical_order(marks: re.Match[str]) -> str:
    decomposed = "".join(unicodedata.normalize("NFD", mark) for mark in marks[0])
    runs = groupby(decomposed, key=lambda mark: unicodedata.combining(mark) > 0)
    return "".join("".join(sorted(run, key=unicodedata.combining)) for _, run in runs)


def _composed(text: str) -> str:
    """Return the text in Unicode's composed form (NFC).

    Python orders combining marks in quadratic time, so long sequences of them are sorted first.
    """
    if unicodedata.is_normalized("NFC", text):
        return text
    return unicodedata.normalize("NFC", _MAY_BE_MARKS.sub(_in_canonical_order, text))


def normalized(text: str) -> str:
    """Return the text without invisible characters, and with its accents composed (NFC)."""
    return text if text.isascii() else _composed(INVISIBLE.sub("", text))


def spelled_out(text: str) -> str:
    """Return the text with each hidden character written as its code point."""
    return _HIDDEN.sub(lambda found: f"⟨U+{ord(found[0]):04X}⟩", text)


def _first_word(texts: Iterable[str], pattern: re.Pattern[str]) -> str:
    """Return the first word that the pattern finds something in, cut to what a note can quote."""
    for text in texts:
        if found := pattern.search(text):
            before = re.split(r"\s", text[max(found.start() - 15, 0) : found.start()])[-1]
            return before + re.split(r"\s", text[found.start() : found.start() + 15])[0]
    return ""


def _look_alike(candidate: str, references: Sequence[str]) -> tuple[str, str] | None:
    """Return a word from each side, if the two differ only in hidden characters."""
    words = [word for text in references for word in text.split()]
    held, bare = set(words), {_HIDDEN.sub("", word): word for word in words}
    for word in candidate.split():
        if word not in held and (twin := bare.get(_HIDDEN.sub("", word))):
            return word, twin
    return None


def unicode_notes(segments: Iterable[Sequence[str]], is_normalized: bool) -> Iterator[str]:
    """Yield notes on any invisible characters and decomposed accents in the segments.

    Each segment is a candidate followed by its references.
    """
    unusual = [row for row in segments if not all(x.isascii() and x.isprintable() for x in row)]
    texts = [text for row in unusual for text in row]
    if word := _first_word(texts, INVISIBLE):
        holds = f"{quoted(spelled_out(word), 80)} holds an invisible character."
        if is_normalized:
            yield f"{holds} Such characters are ignored here, though most libraries count them."
        else:
            yield f"{holds} These settings keep it, so words that look the same can differ."
    if any(_composed(text) != text for text in texts):
        stored = "Some accents are stored apart from their letters."
        if is_normalized:
            yield f"{stored} They are composed (NFC) here, though most libraries leave them apart."
        else:
            yield f"{stored} These settings leave them so, and words that look alike can differ."
    hiding = (list(map(normalized, row)) for row in unusual if any(map(_HIDDEN.search, row)))
    if pair := next(filter(None, (_look_alike(ours, theirs) for ours, *theirs in hiding)), None):
        first, second = (quoted(spelled_out(word), 80) for word in pair)
        yield f"{first} and {second} differ only in a character that has no shape of its own."
