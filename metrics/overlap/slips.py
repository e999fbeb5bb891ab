"""Slips that any metric of a candidate and its references is open to."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from .. import limits
from ..checks import quoted
from ..working.deferred import Deferred
from ..working.explanation import Arguments, Explanation
from ..working.slips import COMMON, Detail, InputSlip, Slips
from .cost import every_text, texts_of

# The settings that are tried on texts that were cleaned of a model's marks.
WITH_A_CHANGED_TEXT = (
    *("preset", "lowercase", "tokenizer", "smoothing", "max_order", "stem"),
    *("variant", "rouge_preset", "word_order", "strip_punctuation"),
)


def each_text(e: Explanation[object], change: Callable[[str], str]) -> dict[str, Any]:
    """The texts of one pair, or of a test set, each changed."""

    def changed(texts: Any) -> Any:
        return change(texts) if isinstance(texts, str) else list(map(changed, texts))

    # A search lists many changes to a test set, and can afford to try only a few.
    return {
        name: Deferred(partial(changed, texts)) if "candidates" in e.inputs else changed(texts)
        for name, texts in texts_of(e).items()
    }


def _joined_at(mark: str) -> Callable[[str], str]:
    """Where a mark starts each word, the spaces only part the pieces."""
    return lambda text: text.replace(" ", "").replace(mark, " ").strip() if mark in text else text


# By the mark that a subword tokenizer leaves: its name, and how to put the words back together.
_SUBWORDS: dict[str, tuple[str, Callable[[str], str]]] = {
    "@@": ("BPE", lambda text: re.sub(r"@@( |$)", "", text)),
    "▁": ("SentencePiece", _joined_at("▁")),
    "Ġ": ("byte-level BPE", _joined_at("Ġ")),
    " ##": ("WordPiece", lambda text: text.replace(" ##", "")),
}


def subword_marks(e: Explanation[Any]) -> Iterator[InputSlip[Any]]:
    whole = "\n".join(every_text(e))
    for mark, (name, join) in _SUBWORDS.items():
        if mark in whole:
            yield InputSlip(
                f"the {name} marks ({mark.strip()}) are removed first",
                partial(each_text, change=join),
                effect=f"the text here is still cut into subwords at {quoted(mark)}, "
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


def _only_reference(number: int) -> InputSlip[Detail]:
    def changes(e: Explanation[Detail]) -> Arguments | None:
        references = e.inputs["references"]
        if len(references) < max(number, 2):
            return None
        return {"references": [references[number - 1]]}

    return InputSlip(f"one reference only: number {number}", changes, goes_with=["preset"])


def wrong_texts() -> Slips[Any]:
    return [
        InputSlip("candidate and reference are swapped", _swapped, goes_with=["preset"]),
        *(_only_reference(number) for number in range(1, limits.REFERENCES + 1)),
    ]


def when_too_short(start: Explanation[object], end: Explanation[object]) -> str:
    """The habit in which the textbook and the libraries differ most often."""
    if end.settings["preset"] == "textbook":
        return "it leaves the score undefined where the text is too short"
    return "it gives a number where the text is too short to hold a run of that length"
