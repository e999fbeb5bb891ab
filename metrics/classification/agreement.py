"""Cohen's kappa: agreement beyond what each side's own habits would give by chance."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple, TypeVar

import numpy as np

from ..working.evidence import MOST_ROWS, Picture, Table, first_rows
from ..working.explanation import Explanation, Stage
from ..working.slips import COMMON, FormulaSlip
from ..working.terms import Step, Symbol, Term, given, step, total
from ..working.values import percent

Detail = TypeVar("Detail")


class Bars(NamedTuple):
    observed: float
    chance: float
    labels: tuple[str, str]


@dataclass(frozen=True)
class Agreement:
    """Rows are one side's labels, and columns the other's."""

    labels: Sequence[str]
    matrix: Sequence[Sequence[int]]

    @cached_property
    def sides(self) -> list[tuple[int, int]]:
        """How often each side gives each label."""
        columns = zip(*self.matrix, strict=True)
        return list(zip(map(sum, self.matrix), map(sum, columns), strict=True))

    @cached_property
    def cases(self) -> Term:
        return given("cases", sum(first for first, _ in self.sides))

    @cached_property
    def observed(self) -> Step:
        agreed = given("agreed", sum(row[i] for i, row in enumerate(self.matrix)))
        return step("Agreement", agreed / self.cases, Symbol("p", "o"))

    @cached_property
    def chance(self) -> Step:
        products = [given("actual", a) * given("predicted", b) for a, b in self.sides]
        formula = total(products, "actual × predicted") / self.cases**2
        return step("Agreement by chance", formula, Symbol("p", "e"))

    def _beyond(self, chance: Term) -> Term:
        return (self.observed - chance) / (1 - chance)

    @cached_property
    def kappa(self) -> Step:
        only_one = "both sides give every case the same label"
        return step("Kappa", self._beyond(self.chance), "κ", undefined=only_one)

    @property
    def results(self) -> dict[str, Step]:
        return {"kappa": self.kappa, "chance_agreement": self.chance}

    def stage(self) -> Stage:
        says = (
            "Take the two sides as two labellers. Had each handed out its labels at random, as "
            f"often as it did here, they would agree on {percent(self.chance.value)} of the cases. "
            "Cohen’s kappa is how much of the way from there to 100% they got: 0 is chance, and "
            "1 is full agreement."
        )
        rows = [(x, f"{a:,}", f"{b:,}") for x, (a, b) in zip(self.labels, self.sides, strict=True)]
        table = Table(("label", "actual", "predicted"), rows[:MOST_ROWS], first_rows(len(rows)))
        labels = percent(self.observed.value), percent(self.chance.value)
        bars = Bars(float(self.observed), float(self.chance), labels)
        picture = Picture("pictures.agreement", bars, Table(("agreement", "by chance"), [labels]))
        steps = [self.observed, self.chance, self.kappa]
        return Stage("Agreement beyond chance", says, steps, [picture, table], "kappa")

    def scotts_pi(self) -> Term:
        pooled = [given("both", a + b) ** 2 for a, b in self.sides]
        return self._beyond(total(pooled, "both²") / (2 * self.cases) ** 2)

    def weighted(self, power: int) -> Term:
        """A disagreement costs the distance between its labels' places, to this power."""
        places = np.arange(len(self.labels))
        costs = np.abs(places[:, None] - places) ** float(power)
        first, second = np.array(self.sides, dtype=float).T
        observed = float((costs * np.array(self.matrix)).sum())
        expected = float(first @ costs @ second) / float(self.cases)
        return 1 - given("cost", observed) / given("cost by chance", expected)


def _work(formula: Callable[[], Term], e: Explanation[Detail], key: str) -> Term:
    return formula()


def kappa_slips(agreement: Agreement) -> Iterator[FormulaSlip[Detail]]:
    formulas: dict[str, Callable[[], Term]] = {
        "both sides’ labels are pooled to find the chance (Scott’s π)": agreement.scotts_pi
    }
    # With two labels, every disagreement is equally far.
    for name, power in {"linear": 1, "quadratic": 2}.items() if agreement.labels[2:] else ():
        says = f"{name} weights, by which near labels disagree less"
        formulas[says] = partial(agreement.weighted, power)
    for says, formula in formulas.items():
        yield FormulaSlip(says, ["kappa"], partial(_work, formula), rarity=COMMON)
