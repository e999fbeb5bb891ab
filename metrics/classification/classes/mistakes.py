from collections.abc import Iterator

from ...working.explanation import Explanation
from ...working.mistakes import Mistake, f1_mistakes
from ...working.terms import Step, mean
from .counts import ClassCounts
from .score import classes

_AVERAGES = {
    "macro": "You gave every class the same weight, which is the macro average.",
    "weighted": "You weighted the classes by their sizes, which is the weighted average.",
    "micro": "You pooled the counts of all classes, which is the micro average, or the accuracy.",
}
_OTHER_SIDE = {
    "precision": ("recall", "You divided by the rows’ totals, which gives recall, not precision."),
    "recall": (
        "precision",
        "You divided by the columns’ totals, which gives precision, not recall.",
    ),
}


def _with_undefined(e: Explanation[ClassCounts], key: str, each: list[Step]) -> Iterator[Mistake]:
    for label, score in zip(e.detail.labels, each, strict=True):
        if score.defined:
            continue
        again = "Read again what the question says about it."
        other = 1 - e.settings["zero_division"]
        yield Mistake(
            f"You counted the undefined score of “{label}” as {other}. {again}",
            classes(**e.inputs, zero_division=other)[key],
        )
        yield Mistake(
            f"You let the undefined score of “{label}” make the average undefined. {again}",
            classes(**e.inputs)[key],
        )
        rest = [(s, size) for s, size in zip(each, e.detail.sizes, strict=True) if s.defined]
        without = mean([s for s, _ in rest])
        if key.startswith("weighted"):
            without = mean([s * size for s, size in rest]) * len(rest) / sum(n for _, n in rest)
        yield Mistake(f"You left “{label}” out of the average. {again}", without)


def mistakes(e: Explanation[ClassCounts], key: str) -> Iterator[Mistake]:
    average, _, score = key.partition("_")
    each = [getattr(c, score) for c in e.detail.each]
    yield from _with_undefined(e, key, each)
    for other, says in _AVERAGES.items():
        yield Mistake(f"{says} The question asks for the {average} one.", e[f"{other}_{score}"])
    if score in _OTHER_SIDE:
        other, says = _OTHER_SIDE[score]
        yield Mistake(says, e[f"{average}_{other}"])
    else:
        yield from f1_mistakes(e[f"{average}_precision"], e[f"{average}_recall"])
        yield Mistake(
            "You averaged precision and recall over the classes first, and took F1 of the two.",
            e["f1_of_macro"],
        )
    if average == "macro":
        yield Mistake("You added the classes’ scores, but did not divide.", e[key] * len(each))
    for label, alone in zip(e.detail.labels, each, strict=True):
        if alone.defined:
            yield Mistake(f"That is the score of “{label}” alone. Take in every class.", alone)
