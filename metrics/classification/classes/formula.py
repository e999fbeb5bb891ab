"""A K × K confusion matrix, and the one-versus-rest counts (TP, FP, FN, TN) of each class."""

from dataclasses import dataclass, field
from functools import cached_property

from ..averages import pooled_counts
from ..confusion import Agreement, Confusion, confusion
from ..mistakes import Places

AVERAGES = ("macro", "weighted", "micro")


@dataclass(frozen=True)
class ClassCounts:
    """A multiclass confusion matrix. Rows are actual classes, and columns are predicted classes."""

    labels: list[str]
    matrix: list[list[int]]
    # The actual and the predicted class of each case, in input order, if that order is known.
    rows: tuple[Places, Places] | None = field(default=None, compare=False)
    # The classes that the averages include. None means all of them.
    chosen: frozenset[str] | None = None

    @cached_property
    def sizes(self) -> list[int]:
        return [actual for actual, _ in self.agreement.sides]

    @cached_property
    def cases(self) -> int:
        return sum(self.sizes)

    @cached_property
    def each(self) -> list[Confusion]:
        """The one-versus-rest confusion matrix of each class."""
        one_versus_rest = []
        for i, label in enumerate(self.labels):
            tp = self.matrix[i][i]
            actual, predicted = self.agreement.sides[i]
            fp, fn = predicted - tp, actual - tp
            tn = self.cases - tp - fp - fn
            one_versus_rest.append(confusion(tp, fp, fn, tn, f"“{label}”", "other", of=label))
        return one_versus_rest

    @cached_property
    def correct(self) -> int:
        return sum(row[i] for i, row in enumerate(self.matrix))

    @cached_property
    def averaged(self) -> list[Confusion]:
        return [c for c in self.each if self.chosen is None or c.of in self.chosen]

    @cached_property
    def averaged_sizes(self) -> list[int]:
        return [c.counts["tp"] + c.counts["fn"] for c in self.averaged]

    @property
    def averages_all(self) -> bool:
        return len(self.averaged) == len(self.labels)

    @cached_property
    def pooled(self) -> Confusion:
        return pooled_counts(self.averaged)

    @cached_property
    def agreement(self) -> Agreement:
        return Agreement(self.labels, self.matrix)

    @cached_property
    def weakest(self) -> int:
        """The index of the class with the lowest F1."""
        scored = [i for i, c in enumerate(self.each) if c.f1.defined]
        return min(scored, key=lambda i: self.each[i].f1.number)

    def most_confused(self, count: int) -> list[int]:
        """Return the indices of the `count` classes with the most mistakes, in label order."""
        mistakes = [c.counts["fp"] + c.counts["fn"] for c in self.each]
        return sorted(sorted(range(len(self.labels)), key=lambda i: -mistakes[i])[:count])


def cell_role(actual: int, predicted: int, chosen: int) -> str:
    """Return whether a cell of the matrix counts as tp, fn, fp or tn for the chosen class."""
    if actual == chosen:
        return "tp" if predicted == chosen else "fn"
    return "fp" if predicted == chosen else "tn"
