"""ROUGE-L as coco-caption works it out, and with it most papers on image captions."""

from collections.abc import Sequence

from ...working.explanation import Arguments, Explanation
from ...working.terms import Term, apply, because, typed
from .formula import RougeWorking, Scores

DESCRIPTION = "ROUGE-L as in coco-caption, whose F has β = 1.2"
EFFECT = "recall weighs more than precision, where F1 weighs them alike"
# It splits at spaces, but most callers have lowered the text and removed its punctuation by then.
AS_TYPED: Arguments = {"variant": "L", "tokenizer": "whitespace", "lowercase": False}


def f_beta(each: Sequence[Scores]) -> Term:
    """The best precision and the best recall are taken, even from different references."""
    precision, recall = (
        apply("max", *scores) if len(scores) > 1 else scores[0]
        for scores in ([x.precision for x in each], [x.recall for x in each])
    )
    if not (precision.float_or_none and recall.float_or_none):
        return because(0, "nothing matches")
    beta = typed("β", 1.2)
    return (1 + beta**2) * precision * recall / (recall + beta**2 * precision)


def coco_rouge(e: Explanation[RougeWorking], _: str) -> Term:
    return f_beta(e.detail.each)
