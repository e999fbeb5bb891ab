"""A limit on how much recomputing the search for a number's cause may do.

A whole class of students shares one server, and opening a link is enough to start a search.
"""

from collections.abc import Callable
from dataclasses import dataclass

from .explanation import Arguments, Explanation
from .progress import Progress

# The cost of evaluating one formula, on any input. A unit is about the work of matching one token.
FORMULA = 60

# A function that scores one input again with these arguments changed, and charges a budget for it.
Rescore = Callable[[Arguments], Explanation[object]]


class OverBudgetError(Exception):
    """Raised before a piece of work starts, if too little of the budget is left for it."""


@dataclass
class Budget:
    """The amount of work that a search may still do.

    `for_formulas` is reserved for cheap work, so that a few costly recounts cannot crowd it all
    out. Work that the budget pays for reports to `progress`, so that a long recount can be stopped.
    """

    left: float
    for_formulas: float = 0
    progress: Progress | None = None

    def refill(self, allowance: float) -> None:
        self.left, self.for_formulas = allowance, allowance / 8

    def check(self) -> None:
        """Raise OverBudgetError if the budget cannot pay for even one formula.

        This lets a search stop early: a comparison has thousands of trials, and even estimating the
        cost of one takes a while.
        """
        if max(self.left, self.for_formulas) < FORMULA:
            raise OverBudgetError

    def spend(self, cost: float) -> None:
        if cost <= min(20 * FORMULA, self.for_formulas):
            self.for_formulas -= cost
        elif cost <= self.left:
            self.left -= cost
        else:
            raise OverBudgetError
