from collections.abc import Iterator

from ...working.explanation import Explanation
from ...working.mistakes import Mistake, f1_mistakes, reworded
from .formula import f1_read
from .slips import BY_TOKEN, ONCE, OVERLAP, SLIPS, TYPES_IGNORED
from .spans import Tagging

_WORDS = {
    ONCE: "You counted a wrong type or boundary once. It is a false alarm and a miss.",
    OVERLAP: "You gave credit for an overlap. An entity counts only when it is found whole.",
    TYPES_IGNORED: "You accepted an entity of the wrong type.",
    BY_TOKEN: "You scored each tag. Join the tags into entities first.",
}


def mistakes(e: Explanation[Tagging], key: str) -> Iterator[Mistake]:
    if e.settings["strict"]:
        yield Mistake(
            "You kept a span that starts with I-. Strict drops it.", f1_read(e.detail, "lenient")
        )
    else:
        yield Mistake(
            "You dropped a span that starts with I-. Lenient keeps it.", f1_read(e.detail, "strict")
        )
    yield from reworded(SLIPS, e, key, _WORDS)
    yield Mistake("That is the share of tags that are right, not of entities.", e["token_accuracy"])
    yield Mistake("You averaged over the types. Pool all the entities instead.", e["macro_f1"])
    yield from f1_mistakes(e["precision"], e["recall"])
