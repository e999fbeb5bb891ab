"""A K × K confusion matrix, folded into four counts for each class."""

from dataclasses import dataclass, field
from functools import cached_property

from ..confusion import Agreement, Confusion, confusion
from ..mistakes import Places

SCORES = {"precision": "Precision", "recall": "Recall", "f1": "F1"}


@dataclass(frozen=True)
class ClassCounts:
    """Rows are actual classes, columns predicted ones."""

    labels: list[str]
    matrix: list[list[int]]
    # The actual and the predicted class of each case in its order, where that is known.
    rows: tuple[Places, Places] | None = field(default=None, compare=False)
    # The classes that the averages take in, if not all of them.
    chosen: frozenset[str] | None = None

    @cached_property
    def sizes(self) -> list[int]:
        return [sum(row) for row in self.matrix]

    @cached_property
    def cases(self) -> int:
        return sum(self.sizes)

    @cached_property
    def each(self) -> list[Confusion]:
        """Each class against all the others."""
        folded = []
        for i, label in enumerate(self.labels):
            tp = self.matrix[i][i]
            actual, predicted = self.agreement.sides[i]
            fp, fn = predicted - tp, actual - tp
            tn = self.cases - tp - fp - fn
            folded.append(confusion(tp, fp, fn, tn, f"“{label}”", "other", of=label))
        return folded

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
        tp, fn, fp, tn = map(sum, zip(*(c.counts.values() for c in self.averaged), strict=True))
        return confusion(tp, fp, fn, tn, of="micro")

    @cached_property
    def agreement(self) -> Agreement:
        return Agreement(self.labels, self.matrix)

    @cached_property
    def weakest(self) -> int:
        """The class with the lowest F1."""
        scored = [i for i, c in enumerate(self.each) if c.f1.defined]
        return min(scored, key=lambda i: self.each[i].f1.number)

    def most_confused(self, count: int) -> list[int]:
        """The classes with the most mistakes, in their usual order."""
        mistakes = [c.counts["fp"] + c.counts["fn"] for c in self.each]
        return sorted(sorted(range(len(self.labels)), key=lambda i: -mistakes[i])[:count])


def cell_role(actual: int, predicted: int, chosen: int) -> str:
    """Which of the chosen class's four counts a cell of the matrix goes into."""
    if actual == chosen:
        return "tp" if predicted == chosen else "fn"
    return "fp" if predicted == chosen else "tn"
