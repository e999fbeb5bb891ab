"""Mistakes with special tokens: they are in the texts of one scoring, and not of the other."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from ..checks import quoted
from ..text.special import PADDING, SPECIAL, SPECIAL_OR_UNKNOWN
from ..working.explanation import Arguments, Explanation
from ..working.slips import COMMON, RARE, USUAL, InputSlip
from ..working.values import joined
from .cost import every_text
from .slips import WITH_A_CHANGED_TEXT, each_text

# The marker at the start and the one at the end. Most tokenizers treat other spellings as they
# treat one of these.
_MARKERS = ("<start>", "<end>"), ("<s>", "</s>")
# Nothing in the input points to a marker, and on a short text one can give any simple fraction.
# So even the usual one is less likely than one score taken for another.
_UNSEEN = RARE - 0.25


def _without(pattern: re.Pattern[str], text: str) -> str:
    lines = (" ".join(line.split()) for line in pattern.sub(" ", text).split("\n"))
    return "\n".join(lines).strip()


def _removed(whole: str) -> Iterator[InputSlip[Any]]:
    seen: list[list[str]] = [[]]
    for pattern, rarity in (SPECIAL, COMMON), (SPECIAL_OR_UNKNOWN, COMMON), (PADDING, USUAL):
        found = list(dict.fromkeys(pattern.findall(whole)))
        if found not in seen:
            seen.append(found)
            kind = "padding" if all(map(PADDING.fullmatch, found)) else "special"
            yield InputSlip(
                f"the {kind} tokens ({joined(list(map(quoted, found)))}) are removed first",
                partial(each_text, change=partial(_without, pattern)),
                effect="the texts here still hold them, and they are scored like any other text",
                rarity=rarity,
                in_code=True,
                goes_with=WITH_A_CHANGED_TEXT,
            )


def _marked(start: str, end: str, side: str, e: Explanation[object]) -> Arguments:
    texts = each_text(e, lambda text: f"{start} {text} {end}".strip())
    return {name: marked for name, marked in texts.items() if name.startswith(side)}


def _left_in() -> Iterator[InputSlip[Any]]:
    # Each side goes by the start of its argument's name.
    sides = {
        "": ("both sides", "they match each other, which flatters the score"),
        "candidate": ("the candidate", "they match nothing in the reference"),
    }
    for side, (where, effect) in sides.items():
        for first, end in _MARKERS:
            for start in "", first:
                which = f"tokens {start} and {end} are" if start else f"token {end} is"
                is_usual = not side and end == _MARKERS[0][1]
                yield InputSlip(
                    f"the special {which} left on {where}",
                    partial(_marked, start, end, side),
                    effect=f"special tokens are scored as text, and {effect}",
                    rarity=_UNSEEN if is_usual else RARE,
                    in_code=True,
                    goes_with=["preset", "rouge_preset", *(["smoothing"] if is_usual else [])],
                )


def special_tokens(e: Explanation[Any]) -> Iterator[InputSlip[Any]]:
    """Yield the removal of the tokens that the texts hold or, if they hold none, their addition."""
    # The patterns are slow, so they search only the different words of texts that may hold a token.
    marked = (x for x in every_text(e) if "<" in x or "[" in x or "seq" in x.lower())
    whole = " ".join(dict.fromkeys(word for text in marked for word in text.split()))
    yield from _removed(whole)
    if not SPECIAL.search(whole):
        yield from _left_in()
