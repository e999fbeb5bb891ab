"""The macro, weighted and micro averages of precision, recall and F1 over classes or labels."""

from collections.abc import Sequence

from ..core.terms import Step, Symbol, given, in_decimals, step, total
from .confusion import Confusion, confusion

SCORES = {"precision": "Precision", "recall": "Recall", "f1": "F1"}


def average_title(average: str, title: str) -> str:
    """Return the name of an averaged score, such as "Macro recall"."""
    return f"{average.capitalize()} {title if title == 'F1' else title.lower()}"


def macro_average(title: str, scores: Sequence[Step], counted: str) -> Step:
    """Return the unweighted mean of the scores. `counted` names their number in the formula."""
    mean = total(scores, title) / given(counted, len(scores))
    return in_decimals(step(average_title("macro", title), mean, Symbol(title, "macro")))


def weighted_average(
    title: str, scores: Sequence[Step], sizes: Sequence[int], counted: str, undefined: str
) -> Step:
    """Return the mean of the scores, weighted by `sizes`. `counted` names the sum of those."""
    # A class with no cases has no weight, so it does no harm if its score is undefined.
    parts = [
        given("support", size) * score for score, size in zip(scores, sizes, strict=True) if size
    ]
    mean = total(parts or [given("support", 0)], f"support × {title}") / given(counted, sum(sizes))
    name, symbol = average_title("weighted", title), Symbol(title, "weighted")
    return in_decimals(step(name, mean, symbol, undefined=undefined))


def pooled_counts(each: Sequence[Confusion]) -> Confusion:
    tp, fn, fp, tn = map(sum, zip(*(c.counts.values() for c in each), strict=True))
    return confusion(tp, fp, fn, tn, of="micro")


def micro_average(key: str, pooled: Confusion, undefined: str) -> Step:
    score = getattr(pooled, key)
    name = average_title("micro", SCORES[key])
    return step(name, score.formula, score.symbol, undefined=undefined)
