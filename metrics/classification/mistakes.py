"""The mistakes that people make with any score of predicted classes."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..core.explanation import Arguments, Explanation
from ..core.mistakes import RARE, Detail, FormulaMistake, WrongAnswer
from ..core.terms import Term, because
from ..formulas.f1 import wrong_f1_answers
from .confusion import Confusion, confusion

Work = Callable[[Explanation[Any], str], Term]

TRANSPOSED = "the confusion matrix is transposed, or the arguments are swapped"
FIRST_LEVEL = (
    "R’s caret and yardstick take the first class as positive, unless told otherwise, "
    "and so does scikit-learn with pos_label=0"
)


def undefined_as(value: int) -> FormulaMistake[Detail]:
    counted = because(value, f"0/0 is counted as {value}")
    return FormulaMistake(
        f"0/0 is counted as {value} (zero_division)",
        ["precision", "recall", "f1", "fbeta", "specificity", "mcc", "average_precision"],
        lambda e, key: None if e[key].defined else counted,
    )


def _as_printed(e: Explanation[Any], key: str) -> Term:
    return e[key].formula if e[key].defined else because(0, "libraries count 0/0 as 0")


def argmax_mistakes(
    results: Sequence[str], predicted: Arguments, actual: Arguments | None = None
) -> Iterator[FormulaMistake[Any]]:
    """Yield the mistakes of taking argmax over a single column of predictions or of labels.

    `predicted` and `actual` are the arguments that put every case of that side in the first class.
    """
    always = "argmax over a single column is always 0"
    yield FormulaMistake(
        f"every case is predicted as the first class, because {always}",
        results,
        _as_printed,
        under=predicted,
        effect="one sigmoid output needs a threshold, and argmax needs a column for each class",
        in_code=True,
    )
    if actual:
        yield FormulaMistake(
            f"every actual label becomes the first class, because {always}",
            results,
            _as_printed,
            under=actual,
            effect="argmax decodes one-hot labels, and these are class numbers already",
            rarity=RARE,
            in_code=True,
        )


def broadcast_mistakes(results: Sequence[str], every_pair: Work) -> Iterator[FormulaMistake[Any]]:
    """Yield the mistakes in which broadcasting compares every prediction with every label.

    `every_pair` returns the formula of one result over the counts of all those pairs.
    """
    effect = "arrays of the shapes (n,) and (n, 1) broadcast to (n, n), so flatten both first"
    compared = "each prediction is compared with every actual label"
    yield FormulaMistake(compared, results, every_pair, effect=effect, in_code=True)

    def per_case(e: Explanation[Any], key: str) -> Term:
        cases: Term = e.detail.agreement.cases
        return e["chance_agreement"] * cases

    if "accuracy" in results:
        summed = f"{compared}, and the matches are divided by the number of cases"
        yield FormulaMistake(summed, ["accuracy"], per_case, effect=effect, in_code=True)


def wrong_count_answers(c: Confusion, key: str) -> Iterator[WrongAnswer]:
    """Yield the likely wrong answers for one score of a binary confusion matrix."""
    positive, negative = f"“{c.positive}”", f"“{c.negative}”"
    cases = c.tp + c.fp + c.fn + c.tn
    if key == "accuracy":
        yield WrongAnswer(
            "That is the error rate. Count the correct predictions instead.", 1 - c.accuracy
        )
        yield WrongAnswer(
            f"You left out the true negatives, the cases correctly predicted {negative}.",
            c.tp / cases,
        )
        yield WrongAnswer(
            f"That is the precision, which covers only the cases predicted {positive}.", c.precision
        )
        yield WrongAnswer(
            f"That is the recall, which covers only the cases actually {positive}.", c.recall
        )
        yield WrongAnswer(
            "You averaged the two classes’ recalls. Accuracy gives each case the same weight.",
            c.balanced_accuracy,
        )
        return
    if key == "f1":
        yield from wrong_f1_answers(c.precision, c.recall)
        yield WrongAnswer(
            "The true positives have too little weight in your formula for F1.",
            c.tp / (c.tp + c.fp + c.fn),
        )
    else:
        by, other = "that are actually", "recall"
        if key == "recall":
            by, other = "predicted", "precision"
        says = f"You divided by the cases {by} {positive}. That gives the {other}, not the {key}."
        yield WrongAnswer(says, getattr(c, other))
        yield WrongAnswer("You divided by all the cases, of both classes.", c.tp / cases)
        yield WrongAnswer(
            "Your numerator counts the mistakes. It should count the true positives.",
            1 - getattr(c, key),
        )
    tp, fn, fp, tn = c.counts.values()
    yield WrongAnswer(
        f"You took {negative} as the positive class. Here it is {positive}.",
        getattr(confusion(tp=tn, fp=fn, fn=fp, tn=tp), key),
    )
    yield WrongAnswer("That is the accuracy, which counts the true negatives too.", c.accuracy)


Floats = NDArray[np.float64]
# The class of each row, as an index into the labels.
Places = NDArray[np.int16]


def _divide_or_zero(top: Floats, bottom: Floats) -> Floats:
    """Divide element by element, and count 0/0 as 0, as scikit-learn does."""
    return np.divide(top, bottom, out=np.zeros(top.shape), where=bottom > 0)


class Batches:
    """The counts of correct, actual and predicted cases in consecutive batches of `size` cases.

    Each array has a row for each batch and a column for each class.
    """

    def __init__(self, actual: Places, predicted: Places, classes: int, size: int) -> None:
        batch = np.arange(len(actual)) // size

        def counted(places: Places, weights: NDArray[np.bool_] | None = None) -> Floats:
            counts = np.bincount(batch * classes + places, weights, (batch[-1] + 1) * classes)
            return counts.reshape(-1, classes).astype(np.float64)

        self.right = counted(actual, actual == predicted)
        self.actual, self.predicted = counted(actual), counted(predicted)

    def each_class(self, score: str) -> Floats:
        both = (self.actual + self.predicted) / 2
        return _divide_or_zero(
            self.right, {"precision": self.predicted, "recall": self.actual}.get(score, both)
        )

    def averaged(self, average: str, score: str) -> Floats:
        """Return each batch's micro, macro or weighted average of a score.

        A macro average covers only the classes that occur in the batch, as actual or as predicted.
        """
        if average == "micro":
            return _divide_or_zero(self.right.sum(1), self.actual.sum(1))
        weights = self.actual if average == "weighted" else np.sign(self.actual + self.predicted)
        return _divide_or_zero((self.each_class(score) * weights).sum(1), weights.sum(1))
