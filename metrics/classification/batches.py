"""Scores of each batch of labelled rows. Thousands are counted at once, without terms."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
# The class of each row, as its place among the labels.
Places = NDArray[np.int16]


def _shares(top: Floats, bottom: Floats) -> Floats:
    """As in scikit-learn, 0/0 is 0."""
    return np.divide(top, bottom, out=np.zeros(top.shape), where=bottom > 0)


class Batches:
    """Each array has a row for each batch and a column for each class."""

    def __init__(self, actual: Places, predicted: Places, classes: int, size: int) -> None:
        batch = np.arange(len(actual)) // size

        def counted(places: Places, weights: NDArray[np.bool_] | None = None) -> Floats:
            counts = np.bincount(batch * classes + places, weights, (batch[-1] + 1) * classes)
            return counts.reshape(-1, classes).astype(np.float64)

        self.right = counted(actual, actual == predicted)
        self.actual, self.predicted = counted(actual), counted(predicted)

    def each_class(self, score: str) -> Floats:
        both = (self.actual + self.predicted) / 2
        return _shares(
            self.right, {"precision": self.predicted, "recall": self.actual}.get(score, both)
        )

    def averaged(self, average: str, score: str) -> Floats:
        """A macro average covers the classes that the batch holds, on either side."""
        if average == "micro":
            return _shares(self.right.sum(1), self.actual.sum(1))
        weights = self.actual if average == "weighted" else np.sign(self.actual + self.predicted)
        return _shares((self.each_class(score) * weights).sum(1), weights.sum(1))
