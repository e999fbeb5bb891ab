"""The mistakes that all text metrics share, such as swapped texts or leftover special tokens."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from .. import limits
from ..checks import quoted
from ..core.deferred import Deferred
from ..core.explanation import Arguments, Explanation
from ..core.mistakes import COMMON, RARE, USUAL, Detail, InputMistake, Mistakes, WrongAnswer
from ..core.values import joined
from ..text.special import PADDING, SPECIAL, SPECIAL_OR_UNKNOWN
from .settings import every_text, texts_of

# The settings that are also varied after subword marks or special tokens have been removed.
WITH_A_CHANGED_TEXT = (
    *("preset", "lowercase", "tokenizer", "smoothing", "max_order", "stem"),
    *("variant", "rouge_preset", "word_order", "strip_punctuation"),
)


def each_text(e: Explanation[object], change: Callable[[str], str]) -> dict[str, Any]:
    """Return the text inputs of one pair or of a test set, with `change` applied to every text."""

    def changed(texts: Any) -> Any:
        return change(texts) if isinstance(texts, str) else list(map(changed, texts))

    # A test set is changed lazily, because the search lists many changes but can try only a few.
    return {
        name: Deferred(partial(changed, texts)) if "candidates" in e.inputs else changed(texts)
        for name, texts in texts_of(e).items()
    }


def _joined_at(mark: str) -> Callable[[str], str]:
    """Return a function that joins subwords into words, where `mark` starts each word.

    The spaces in such a text only separate the subwords, so they are removed.
    """
    return lambda text: text.replace(" ", "").replace(mark, " ").strip() if mark in text else text


# For each mark that a subword tokenizer leaves: the tokenizer's name, and how to rejoin the words.
_SUBWORDS: dict[str, tuple[str, Callable[[str], str]]] = {
    "@@": ("BPE", lambda text: re.sub(r"@@( |$)", "", text)),
    "▁": ("SentencePiece", _joined_at("▁")),
    "Ġ": ("byte-level BPE", _joined_at("Ġ")),
    " ##": ("WordPiece", lambda text: text.replace(" ##", "")),
}


def subword_marks(e: Explanation[Any]) -> Iterator[InputMistake[Any]]:
    """Yield a mistake for each kind of subword mark in the texts. It rejoins the words."""
    whole = "\n".join(every_text(e))
    for mark, (name, join) in _SUBWORDS.items():
        if mark in whole:
            yield InputMistake(
                f"the {name} marks ({mark.strip()}) are removed first",
                partial(each_text, change=join),
                effect=f"the text here is still split into subwords at {quoted(mark)}, "
                "and a piece of a word does not match the whole",
                rarity=COMMON,
                in_code=True,
                goes_with=WITH_A_CHANGED_TEXT,
            )


def _swapped(e: Explanation[object]) -> Arguments:
    return {"candidate": e.inputs["references"][0], "references": [e.inputs["candidate"]]}


def swapped_sets(e: Explanation[object]) -> Arguments:
    return {
        "candidates": [row[0] for row in e.inputs["references"]],
        "references": [[text] for text in e.inputs["candidates"]],
    }


def first_references_only(e: Explanation[object]) -> Arguments | None:
    has_several = any(len(row) > 1 for row in e.inputs["references"])
    return {"references": [row[:1] for row in e.inputs["references"]]} if has_several else None


def _only_reference(number: int) -> InputMistake[Detail]:
    def changes(e: Explanation[Detail]) -> Arguments | None:
        references = e.inputs["references"]
        if len(references) < max(number, 2):
            return None
        return {"references": [references[number - 1]]}

    return InputMistake(f"only reference {number} is used", changes, goes_with=["preset"])


def wrong_texts() -> Mistakes[Any]:
    return [
        InputMistake("candidate and reference are swapped", _swapped, goes_with=["preset"]),
        *(_only_reference(number) for number in range(1, limits.REFERENCES + 1)),
    ]


def when_too_short(start: Explanation[object], end: Explanation[object]) -> str:
    """Describe how the preset of `end` treats a text that is too short to hold an n-gram.

    This is the convention in which the textbook and the libraries differ most often.
    """
    if end.settings["preset"] == "textbook":
        return "it leaves the score undefined where the text is too short"
    return "it gives a number where the text is too short to have an n-gram of that length"


# Pairs of start and end tokens. Most tokenizers treat other spellings like one of these.
_MARKERS = ("<start>", "<end>"), ("<s>", "</s>")
# Nothing in the input hints at an added token, and on a short text adding one can give almost any
# simple fraction. So even the usual token is ranked as less likely than mixing up two results.
_USUAL_MARKER_RARITY = RARE - 0.25


def _without(pattern: re.Pattern[str], text: str) -> str:
    lines = (" ".join(line.split()) for line in pattern.sub(" ", text).split("\n"))
    return "\n".join(lines).strip()


def _removed(whole: str) -> Iterator[InputMistake[Any]]:
    """Yield a mistake for each set of special tokens that can be removed from the texts."""
    seen: list[list[str]] = [[]]
    for pattern, rarity in (SPECIAL, COMMON), (SPECIAL_OR_UNKNOWN, COMMON), (PADDING, USUAL):
        found = list(dict.fromkeys(pattern.findall(whole)))
        if found not in seen:
            seen.append(found)
            kind = "padding" if all(map(PADDING.fullmatch, found)) else "special"
            yield InputMistake(
                f"the {kind} tokens ({joined(list(map(quoted, found)))}) are removed first",
                partial(each_text, change=partial(_without, pattern)),
                effect="the texts here still contain them, and they are scored like any other text",
                rarity=rarity,
                in_code=True,
                goes_with=WITH_A_CHANGED_TEXT,
            )


def _marked(start: str, end: str, side: str, e: Explanation[object]) -> Arguments:
    texts = each_text(e, lambda text: f"{start} {text} {end}".strip())
    return {name: marked for name, marked in texts.items() if name.startswith(side)}


def _left_in() -> Iterator[InputMistake[Any]]:
    """Yield the mistakes in which start or end tokens were scored as part of the texts."""
    # A key is a prefix of the names of the inputs to change, so "" selects both sides.
    sides = {
        "": ("both sides", "they match each other, which raises the score"),
        "candidate": ("the candidate", "they match nothing in the reference"),
    }
    for side, (where, effect) in sides.items():
        for first, end in _MARKERS:
            for start in "", first:
                which = f"tokens {start} and {end} are" if start else f"token {end} is"
                is_usual = not side and end == _MARKERS[0][1]
                yield InputMistake(
                    f"the special {which} left on {where}",
                    partial(_marked, start, end, side),
                    effect=f"special tokens are scored as text, and {effect}",
                    rarity=_USUAL_MARKER_RARITY if is_usual else RARE,
                    in_code=True,
                    goes_with=["preset", "rouge_preset", *(["smoothing"] if is_usual else [])],
                )


def special_tokens(e: Explanation[Any]) -> Iterator[InputMistake[Any]]:
    """Yield mistakes that remove the texts' special tokens or, if there are none, add some."""
    # The patterns are slow, so they search only the distinct words of texts that may hold a token.
    marked = (x for x in every_text(e) if "<" in x or "[" in x or "seq" in x.lower())
    whole = " ".join(dict.fromkeys(word for text in marked for word in text.split()))
    yield from _removed(whole)
    if not SPECIAL.search(whole):
        yield from _left_in()


def one_reference(
    score: Callable[..., Explanation[object]], e: Explanation[object], key: str
) -> Iterator[WrongAnswer]:
    """Yield the wrong answers that come from scoring against only one of the references."""
    candidate, references = e.inputs["candidate"], e.inputs["references"]
    if len(references) > 1:
        for number, reference in enumerate(references, 1):
            says = f"That is the score against reference {number} alone. Look at the other one too."
            yield WrongAnswer(says, score(candidate, reference, **e.settings)[key])
