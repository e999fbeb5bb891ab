"""Cohen's kappa for any number of classes, and the binary confusion matrix with its scores."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from ..core.evidence import MOST_ROWS, Cell, Table, first_rows
from ..core.explanation import Explanation, Stage
from ..core.mistakes import COMMON, Detail, FormulaMistake
from ..core.terms import Given, Step, Symbol, Term, given, sqrt, step, total
from ..core.values import decimal
from ..formulas.bars import bar_chart, score_bar
from ..formulas.f1 import both_forms, counts_form, f1_formula


@dataclass(frozen=True)
class Agreement:
    """The agreement between two labellers, measured by Cohen's kappa.

    The rows of `matrix` are one labeller's labels, and its columns are the other's.
    """

    labels: Sequence[str]
    matrix: Sequence[Sequence[int]]
    labellers: tuple[str, str] = "actual", "predicted"

    @cached_property
    def sides(self) -> list[tuple[int, int]]:
        """The row total and the column total of each label: how often each labeller gives it."""
        columns = zip(*self.matrix, strict=True)
        return list(zip(map(sum, self.matrix), map(sum, columns), strict=True))

    @cached_property
    def cases(self) -> Term:
        return given("cases", sum(first for first, _ in self.sides))

    @cached_property
    def observed(self) -> Step:
        agreed = given("agreed", sum(row[i] for i, row in enumerate(self.matrix)))
        return step("Observed agreement", agreed / self.cases, Symbol("p", "o"))

    @cached_property
    def chance(self) -> Step:
        first, second = (f"{labeller} total" for labeller in self.labellers)
        products = [given(first, a) * given(second, b) for a, b in self.sides]
        formula = total(products, f"{first} × {second}") / self.cases**2
        return step("Expected agreement", formula, Symbol("p", "e"))

    def _beyond_chance(self, chance: Term) -> Term:
        return (self.observed - chance) / (1 - chance)

    @cached_property
    def kappa(self) -> Step:
        only_one = "both labellers give every case the same label"
        return step("Cohen’s kappa", self._beyond_chance(self.chance), "κ", undefined=only_one)

    @property
    def results(self) -> dict[str, Step]:
        return {"kappa": self.kappa, "chance_agreement": self.chance}

    def stage(self) -> Stage:
        says = (
            "Treat the actual and the predicted labels as the work of two labellers. Their "
            f"observed agreement is {decimal(self.observed.value)}. If each gave labels at "
            "random, in the same proportions as here, their expected agreement would be "
            f"{decimal(self.chance.value)}. Cohen’s kappa is the share of the gap between "
            "expected and perfect agreement that they close: 0 is no better than random, and 1 is "
            "perfect."
        )
        rows = [(x, f"{a:,}", f"{b:,}") for x, (a, b) in zip(self.labels, self.sides, strict=True)]
        table = Table(("label", "actual", "predicted"), rows[:MOST_ROWS], first_rows(len(rows)))
        bars = [
            score_bar("Observed", self.observed.value, "matched"),
            score_bar("Expected at random", self.chance.value),
        ]
        chart = bar_chart(bars, "Share of cases that agree", "Observed and expected agreement")
        steps = [self.observed, self.chance, self.kappa]
        return Stage("Cohen’s kappa", says, steps, [chart, table], "kappa")

    def scotts_pi(self) -> Term:
        pooled = [given("both", a + b) ** 2 for a, b in self.sides]
        return self._beyond_chance(total(pooled, "both²") / (2 * self.cases) ** 2)

    def weighted(self, power: int) -> Term:
        """Return weighted kappa, which is linear for a `power` of 1 and quadratic for 2.

        A disagreement costs the distance between the positions of its labels, raised to that power.
        """
        places = np.arange(len(self.labels))
        costs = np.abs(places[:, None] - places) ** float(power)
        first, second = np.array(self.sides, dtype=float).T
        observed = float((costs * np.array(self.matrix)).sum())
        expected = float(first @ costs @ second) / float(self.cases)
        return 1 - given("cost", observed) / given("expected cost", expected)


def _work(formula: Callable[[], Term], e: Explanation[Detail], key: str) -> Term:
    return formula()


def kappa_mistakes(agreement: Agreement) -> Iterator[FormulaMistake[Detail]]:
    formulas: dict[str, Callable[[], Term]] = {
        "the expected agreement pools both labellers’ labels (Scott’s π)": agreement.scotts_pi
    }
    # With two labels, every disagreement has the same distance, so weights change nothing.
    for name, power in {"linear": 1, "quadratic": 2}.items() if agreement.labels[2:] else ():
        says = f"kappa has {name} weights, so neighbouring labels count as a smaller disagreement"
        formulas[says] = partial(agreement.weighted, power)
    for says, formula in formulas.items():
        yield FormulaMistake(says, ["kappa"], partial(_work, formula), rarity=COMMON)


CELLS = {
    "tp": "true positives",
    "fn": "false negatives",
    "fp": "false positives",
    "tn": "true negatives",
}
ROW_COLUMNS = "TP", "FP", "FN", "precision", "recall", "F1"


def meaning(cell: str, count: int) -> str:
    """Return the name of a cell of the confusion matrix, in the singular if its count is 1."""
    return CELLS[cell].removesuffix("s") if count == 1 else CELLS[cell]


@dataclass(frozen=True)
class Confusion:
    """A binary confusion matrix, with the scores that are computed from its four counts.

    `of` is the subscript that tells one class's scores from another's.
    """

    tp: Given
    fp: Given
    fn: Given
    tn: Given
    positive: str
    negative: str
    of: str = ""

    @property
    def counts(self) -> dict[str, int]:
        return {"tp": int(self.tp), "fn": int(self.fn), "fp": int(self.fp), "tn": int(self.tn)}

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
        nothing = f"no case was predicted {self.positive}"
        return self._step("Precision", self.tp / (self.tp + self.fp), nothing)

    @cached_property
    def recall(self) -> Step:
        nothing = f"no case is actually {self.positive}"
        return self._step("Recall", self.tp / (self.tp + self.fn), nothing)

    @cached_property
    def f1(self) -> Step:
        nothing = f"no case is actually {self.positive} or was predicted so"
        formula = f1_formula(self.precision, self.recall, lambda: self.f1_from_counts)
        return self._step("F1", formula, nothing)

    @cached_property
    def f1_from_counts(self) -> Term:
        return counts_form(self.tp, self.fp, self.fn)

    @property
    def f1_forms(self) -> list[Step]:
        return both_forms(self.f1, self.precision, self.recall, self.f1_from_counts)

    @cached_property
    def specificity(self) -> Step:
        nothing = f"no case is actually {self.negative}"
        return self._step("Specificity", self.tn / (self.tn + self.fp), nothing)

    @cached_property
    def npv(self) -> Step:
        nothing = f"no case was predicted {self.negative}"
        return step(
            "Negative predictive value", self.tn / (self.tn + self.fn), "NPV", undefined=nothing
        )

    @cached_property
    def fpr(self) -> Step:
        nothing = f"no case is actually {self.negative}"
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
        empty = "a whole row or column of the confusion matrix is empty"
        return self._step("MCC", (tp * tn - fp * fn) / spread, empty)

    def fbeta(self, beta: Term) -> Step:
        weighted_tp = (1 + beta**2) * self.tp
        nothing = f"no case is actually {self.positive} or was predicted so"
        formula = weighted_tp / (weighted_tp + beta**2 * self.fn + self.fp)
        return step("F-beta", formula, Symbol("F", "β"), undefined=nothing)

    def row(self, undefined_as: int | None = None) -> list[str | Cell]:
        """Return a table row with the columns ROW_COLUMNS.

        An undefined score also shows the value that it is counted as, if there is one.
        """
        counted = "" if undefined_as is None else f" → {undefined_as}"
        cells = [Cell(f"{self.counts[cell]:,}", cell) for cell in ("tp", "fp", "fn")]
        scores = self.precision, self.recall, self.f1
        return [*cells, *(decimal(s.value) if s.defined else f"undefined{counted}" for s in scores)]

    def table(self, lit: Collection[str] = CELLS) -> Table:
        """Return the confusion matrix as a table, with the cells that are not in `lit` faded."""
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
