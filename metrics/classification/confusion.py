"""The four confusion counts, and every score that is a formula over them."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from ..working.evidence import Cell, Table
from ..working.terms import Given, Step, Symbol, Term, given, sqrt, step
from ..working.values import decimal
from .agreement import Agreement

CELLS = {
    "tp": "true positives",
    "fn": "false negatives",
    "fp": "false positives",
    "tn": "true negatives",
}
MEANINGS = {"tp": "hits", "fn": "misses", "fp": "false alarms", "tn": "rightly cleared"}
_MEANING_OF_ONE = {"tp": "hit", "fn": "miss", "fp": "false alarm", "tn": "rightly cleared"}
ROW_COLUMNS = "TP", "FP", "FN", "precision", "recall", "F1"


def meaning(cell: str, count: int) -> str:
    return (_MEANING_OF_ONE if count == 1 else MEANINGS)[cell]


@dataclass(frozen=True)
class Confusion:
    """`of` is the subscript that tells one class's scores from another's."""

    tp: Given
    fp: Given
    fn: Given
    tn: Given
    positive: str
    negative: str
    of: str = ""

    @property
    def counts(self) -> dict[str, int]:
        return {cell: int(getattr(self, cell).value) for cell in CELLS}

    @property
    def meanings(self) -> dict[str, str]:
        return {cell: meaning(cell, count) for cell, count in self.counts.items()}

    def _step(self, title: str, formula: Term, undefined: str) -> Step:
        return step(title, formula, Symbol(title, self.of), undefined=undefined)

    @cached_property
    def accuracy(self) -> Step:
        tp, fp, fn, tn = self.tp, self.fp, self.fn, self.tn
        return self._step("Accuracy", (tp + tn) / (tp + fp + fn + tn), "there are no cases")

    @cached_property
    def precision(self) -> Step:
        nothing = f"nothing was predicted {self.positive}"
        return self._step("Precision", self.tp / (self.tp + self.fp), nothing)

    @cached_property
    def recall(self) -> Step:
        nothing = f"nothing is actually {self.positive}"
        return self._step("Recall", self.tp / (self.tp + self.fn), nothing)

    @cached_property
    def f1(self) -> Step:
        nothing = f"nothing is, or was predicted, {self.positive}"
        return self._step("F1", 2 * self.tp / (2 * self.tp + self.fp + self.fn), nothing)

    @cached_property
    def specificity(self) -> Step:
        nothing = f"nothing is actually {self.negative}"
        return self._step("Specificity", self.tn / (self.tn + self.fp), nothing)

    @cached_property
    def npv(self) -> Step:
        nothing = f"nothing was predicted {self.negative}"
        return step(
            "Negative predictive value", self.tn / (self.tn + self.fn), "NPV", undefined=nothing
        )

    @cached_property
    def fpr(self) -> Step:
        nothing = f"nothing is actually {self.negative}"
        return step("False positive rate", self.fp / (self.fp + self.tn), "FPR", undefined=nothing)

    @cached_property
    def agreement(self) -> Agreement:
        tp, fn, fp, tn = self.counts.values()
        return Agreement([self.positive, self.negative], [[tp, fn], [fp, tn]])

    @cached_property
    def balanced_accuracy(self) -> Step:
        return step("Balanced accuracy", (self.recall + self.specificity) / 2)

    @cached_property
    def mcc(self) -> Step:
        tp, fp, fn, tn = self.tp, self.fp, self.fn, self.tn
        spread = sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn))
        empty = "a whole row or column of the matrix is empty"
        return self._step("MCC", (tp * tn - fp * fn) / spread, empty)

    def fbeta(self, beta: Term) -> Step:
        hits = (1 + beta**2) * self.tp
        nothing = f"nothing is, or was predicted, {self.positive}"
        formula = hits / (hits + beta**2 * self.fn + self.fp)
        return step("F-beta", formula, Symbol("F", "β"), undefined=nothing)

    def row(self, undefined_as: int | None = None) -> list[str | Cell]:
        """Under ROW_COLUMNS. An undefined score says what it is counted as, if anything."""
        counted = "" if undefined_as is None else f" → {undefined_as}"
        cells = [Cell(f"{self.counts[cell]:,}", cell) for cell in ("tp", "fp", "fn")]
        scores = self.precision, self.recall, self.f1
        return [*cells, *(decimal(s.value) if s.defined else f"undefined{counted}" for s in scores)]

    def table(self, lit: Collection[str] = CELLS) -> Table:
        """The matrix, with the cells that a formula does not use faded."""
        tp, fn, fp, tn = (
            Cell(f"{cell.upper()} {count:,}", cell if cell in lit else "faded")
            for cell, count in self.counts.items()
        )
        return Table(
            ("", f"predicted {self.positive}", f"predicted {self.negative}"),
            [(f"actually {self.positive}", tp, fn), (f"actually {self.negative}", fp, tn)],
            kind="matrix",
        )


def confusion(
    tp: int,
    fp: int,
    fn: int,
    tn: int,
    positive: str = "positive",
    negative: str = "negative",
    of: str = "",
) -> Confusion:
    counts = {"tp": tp, "fp": fp, "fn": fn, "tn": tn}
    terms = {cell: given(cell.upper(), count, cell) for cell, count in counts.items()}
    return Confusion(**terms, positive=positive, negative=negative, of=of)
