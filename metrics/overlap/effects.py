"""What another way to cut, lower or stem does to these very texts, in a phrase for `why`."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from ..checks import quoted
from ..text.characters import spelled_out
from ..text.tokenizers import Tokenizer
from ..working.explanation import Explanation
from ..working.values import joined

# An example is looked for in so many segments, and so many characters of each text.
_SEGMENTS, _CHARACTERS = 200, 2_000
_SCRIPTS = {"CJK": "Chinese character", "LATIN": "accented letter", "HANGUL": "Korean letter"}

Segment = Sequence[str]


def segments_of(e: Explanation[object]) -> list[Segment]:
    """Each candidate, followed by its references."""
    if "candidates" in e.inputs:
        pairs = zip(e.inputs["candidates"][:_SEGMENTS], e.inputs["references"], strict=False)
        rows = [[candidate, *references] for candidate, references in pairs]
    else:
        rows = [[e.inputs["candidate"], *e.inputs["references"]]]
    return [[text[:_CHARACTERS] for text in row] for row in rows]


def _letters_dropped(texts: Sequence[str], ours: Tokenizer, theirs: Tokenizer) -> str:
    words = [word for text in texts for word in ours.tokens(text)]
    lost = Counter(x for word in words for x in word if x.isalpha() and not x.isascii())
    if not lost:
        return ""
    script = unicodedata.name(lost.most_common(1)[0][0], "such").split()[0]
    says = f"it drops every {_SCRIPTS.get(script, f'{script.title()} letter')}"
    if not any(map(theirs.tokens, texts)):
        return f"{says}, so no word is left"
    word = next(word for word in words if lost.keys() & word)
    if left := theirs.tokens(word):
        return f"{says}, so {quoted(word)} becomes {_listed(left)}"
    return f"{says}, so {quoted(word)} is not scored at all"


def _listed(tokens: Sequence[str]) -> str:
    return joined([quoted(spelled_out(token)) for token in tokens], most=5) or "nothing"


def cut_differently(segments: Sequence[Segment], ours: Tokenizer, theirs: Tokenizer) -> str:
    texts = [text for segment in segments for text in segment]
    if theirs.name.startswith("ascii") and (says := _letters_dropped(texts, ours, theirs)):
        return says
    if theirs.name == "char":
        return "it counts characters, not words"
    for chunk in dict.fromkeys(chunk for text in texts for chunk in text.split()):
        here, there = ours.tokens(chunk), theirs.tokens(chunk)
        if here != there:
            as_read = "one word" if len(there) == 1 and there[0] == chunk else _listed(there)
            shown = quoted(spelled_out(chunk))
            return f"it reads {shown} as {as_read}, where we read {_listed(here)}"
    return ""


def _tokenizer(e: Explanation[object]) -> Tokenizer:
    return Tokenizer(e.settings["tokenizer"], e.settings["lowercase"])


def tokenizing(ours: Explanation[object], theirs: Explanation[object]) -> str:
    here, there = (replace(_tokenizer(e), lowercase=False) for e in (ours, theirs))
    return cut_differently(segments_of(theirs), here, there)


def _alike(
    e: Explanation[object], tokenizer: Tokenizer, change: Callable[[str], str]
) -> Iterator[tuple[str, str]]:
    """Words of a candidate and of its references that are the same only once changed."""
    for candidate, *references in segments_of(e):
        words = [word for text in references for word in tokenizer.tokens(text)]
        held, changed = set(words), {change(word): word for word in words}
        for word in tokenizer.tokens(candidate):
            if word not in held and change(word) in changed:
                yield quoted(word), quoted(changed[change(word)])


def letter_case(ours: Explanation[object], theirs: Explanation[object]) -> str:
    lowers = theirs.settings["lowercase"]
    says, verb = ("it lowers capitals", "matches") if lowers else ("it keeps capitals", "misses")
    pair = next(_alike(theirs, replace(_tokenizer(ours), lowercase=False), str.lower), None)
    return f"{says}, so {pair[0]} {verb} {pair[1]}" if pair else says


def stemming(ours: Explanation[object], theirs: Explanation[object]) -> str:
    stems = theirs.settings["stem"]
    says, verb = ("it stems words", "matches") if stems else ("it does not stem words", "misses")
    stemmer = Tokenizer("whitespace", lowercase=False, stem=True)
    pair = next(_alike(theirs, _tokenizer(theirs), lambda word: stemmer.tokens(word)[0]), None)
    return f"{says}, so {pair[0]} {verb} {pair[1]}" if pair else says


def unicode_normalizing(ours: Explanation[object], theirs: Explanation[object]) -> str:
    if theirs.settings["normalize_unicode"]:
        return "it ignores invisible characters, and composes accents with their letters"
    return "it counts invisible characters, and accents that are stored apart from their letters"
