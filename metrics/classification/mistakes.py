"""What a student may do wrong with four counts, wherever those came from."""

from collections.abc import Iterator

from ..working.mistakes import Mistake, f1_mistakes
from .confusion import Confusion, confusion


def with_counts(c: Confusion, key: str) -> Iterator[Mistake]:
    positive, negative = f"“{c.positive}”", f"“{c.negative}”"
    cases = c.tp + c.fp + c.fn + c.tn
    if key == "accuracy":
        yield Mistake("You counted the wrong predictions, not the right ones.", 1 - c.accuracy)
        yield Mistake(f"You left out the cases rightly predicted {negative}.", c.tp / cases)
        yield Mistake(f"That is the precision: it looks only at predicted {positive}.", c.precision)
        yield Mistake(f"That is the recall: it looks only at actual {positive}.", c.recall)
        yield Mistake(
            "You averaged the two classes’ recalls. Accuracy gives each case the same weight.",
            c.balanced_accuracy,
        )
        return
    if key == "f1":
        yield from f1_mistakes(c.precision, c.recall)
        yield Mistake(
            "The true positives have too little weight in your formula for F1.",
            c.tp / (c.tp + c.fp + c.fn),
        )
    else:
        by, other = "that are actually", "recall"
        if key == "recall":
            by, other = "predicted", "precision"
        says = f"You divided by the cases {by} {positive}. That gives the {other}, not the {key}."
        yield Mistake(says, getattr(c, other))
        yield Mistake("You divided by all the cases, of both classes.", c.tp / cases)
        yield Mistake("You counted the wrong predictions, not the right ones.", 1 - getattr(c, key))
    tp, fn, fp, tn = c.counts.values()
    yield Mistake(
        f"You took {negative} as the positive class. Here it is {positive}.",
        getattr(confusion(tp=tn, fp=fn, fn=fp, tn=tp), key),
    )
    yield Mistake("That is the accuracy, which counts the true negatives too.", c.accuracy)
