from collections.abc import Iterator

from ...working.explanation import Explanation
from ...working.mistakes import Mistake, f1_mistakes, reworded
from ..mistakes import one_reference
from .formula import RougeWorking
from .score import rouge
from .slips import SLIPS

_OTHER_SIDE = {
    "precision": ("recall", "You divided by the reference’s total. That gives the recall."),
    "recall": ("precision", "You divided by the candidate’s total. That gives the precision."),
}
_COUNTED = {"1": "single words", "2": "pairs of words", "L": "the longest common subsequence"}
_RULES = {
    "pooled": "You added up the counts of both references.",
    "best-f": "You kept only the better reference.",
    "mean": "You averaged the scores against the two references.",
}
_WORDS = {"n-grams are counted as sets": "You counted a repeated word only once."}


def mistakes(e: Explanation[RougeWorking], key: str) -> Iterator[Mistake]:
    if len(e.inputs["references"]) > 1:
        for rule, says in _RULES.items():
            other = rouge(**e.inputs, **{**e.settings, "several": rule})
            yield Mistake(f"{says} The question gives another rule.", other[key])
        yield from one_reference(rouge, e, key)
    else:
        yield from reworded(SLIPS, e, key, _WORDS)
    if key in _OTHER_SIDE:
        side, says = _OTHER_SIDE[key]
        yield Mistake(says, e[side])
        yield Mistake(f"That is F1. The question asks for the {key} alone.", e["f1"])
    else:
        yield from f1_mistakes(e["precision"], e["recall"])
    for variant, counted in _COUNTED.items():
        other = rouge(**e.inputs, **{**e.settings, "variant": variant})
        yield Mistake(f"You counted {counted}, which gives {other.title}.", other[key])
