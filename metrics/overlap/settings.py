"""The settings that several text metrics share, with the cost and the effect of changing each.

An effect is a phrase that says how another setting (`theirs`) changes the score of these texts.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from ..checks import quoted
from ..core.explanation import Arguments, Explanation
from ..core.mistakes import COMMON, USUAL
from ..core.settings import Choice, Switch, Tries
from ..core.values import joined
from ..text.characters import normalized, spelled_out
from ..text.tokenizers import TOKENIZERS, Tokenizer

_TEXTS = "candidate", "candidates", "reference", "references"
_CHARACTERS_IN_A_TOKEN = 5
# How many times slower these tokenizers are than the others, and how much slower stemming is.
_SLOWER = {"char": 2, "nltk": 15}
_STEMMING = 2
_NOT_A_LETTER = re.compile(r"\W")
# The number of characters sampled from the start of a long test set, to stand for the rest.
_SAMPLE = 100_000
_NO_MATCH = "does not match"


def estimate_tokens(texts: Sequence[str]) -> int:
    """Estimate the number of tokens in the texts, as a measure of the cost of scoring them.

    Short words, punctuation and combining marks make a text cost more than its length suggests.
    """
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


# The search for an example covers this many segments, and this many characters of each text.
_EXAMPLE_SEGMENTS, _EXAMPLE_CHARACTERS = 200, 2_000
_SCRIPTS = {"CJK": "Chinese character", "LATIN": "accented letter", "HANGUL": "Korean letter"}

Segment = Sequence[str]


def segments_of(e: Explanation[object]) -> list[Segment]:
    """Return the first segments, each as a candidate and its references, with long texts cut."""
    if "candidates" in e.inputs:
        pairs = zip(
            e.inputs["candidates"][:_EXAMPLE_SEGMENTS], e.inputs["references"], strict=False
        )
        rows = [[candidate, *references] for candidate, references in pairs]
    else:
        rows = [[e.inputs["candidate"], *e.inputs["references"]]]
    return [[text[:_EXAMPLE_CHARACTERS] for text in row] for row in rows]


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
    """Describe one way in which two tokenizers differ on these texts, or return "" if none."""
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
    """Yield pairs of a candidate's word and a reference's word that match only after `change`."""
    for candidate, *references in segments_of(e):
        words = [word for text in references for word in tokenizer.tokens(text)]
        held, changed = set(words), {change(word): word for word in words}
        for word in tokenizer.tokens(candidate):
            if word not in held and change(word) in changed:
                yield quoted(word), quoted(changed[change(word)])


def letter_case(ours: Explanation[object], theirs: Explanation[object]) -> str:
    lowers = theirs.settings["lowercase"]
    says, verb = (
        ("it lowercases the texts", "matches") if lowers else ("it is case-sensitive", _NO_MATCH)
    )
    pair = next(_alike(theirs, replace(_tokenizer(ours), lowercase=False), str.lower), None)
    return f"{says}, so {pair[0]} {verb} {pair[1]}" if pair else says


def stemming(ours: Explanation[object], theirs: Explanation[object]) -> str:
    stems = theirs.settings["stem"]
    says, verb = ("it stems words", "matches") if stems else ("it does not stem words", _NO_MATCH)
    stemmer = Tokenizer("whitespace", lowercase=False, stem=True)
    pair = next(_alike(theirs, _tokenizer(theirs), lambda word: stemmer.tokens(word)[0]), None)
    return f"{says}, so {pair[0]} {verb} {pair[1]}" if pair else says


def unicode_normalizing(ours: Explanation[object], theirs: Explanation[object]) -> str:
    if theirs.settings["normalize_unicode"]:
        return "it ignores invisible characters, and composes accents with their letters"
    return "it counts invisible characters, and accents that are stored apart from their letters"


def if_any_text(is_affected: Callable[[str], object]) -> Tries:
    """Return what `why` tries for a switch: both values, but only where it can change a text."""
    return lambda e: dict.fromkeys(
        [True, False] if any(map(is_affected, every_text(e))) else [], ""
    )


TOKENIZER = Choice(
    "tokenizer",
    "Tokenizer",
    TOKENIZERS,
    in_code=["nltk"],
    effect=tokenizing,
)
LOWERCASE = Switch("lowercase", "Ignore letter case", rarity=USUAL, effect=letter_case)
# The same switch for chrF and word error rate, which have no presets to supply its default.
IGNORE_CASE = Switch(
    "lowercase", "Ignore letter case", "letter case as typed", default=False, rarity=USUAL
)
NORMALIZE_UNICODE = Switch(
    "normalize_unicode",
    "Normalize Unicode: ignore invisible characters, and compose accents",
    "every Unicode character as it is stored",
    default=True,
    tries=if_any_text(lambda text: normalized(text) != text),
    rarity=COMMON,
    effect=unicode_normalizing,
)
