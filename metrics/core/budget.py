"""How much recomputing a search may do. A class shares one server, and a link can start one."""

from collections.abc import Callable
from dataclasses import dataclass

from .explanation import Arguments, Explanation
from .progress import Progress

# A unit is about the work of matching one token. This is the cost of one formula, on any input.
FORMULA = 60

# Scores one input again, with these arguments changed, and pays for that from a budget.
Rescore = Callable[[Arguments], Explanation[object]]


class OverBudgetError(Exception):
    """The work was not begun, because too little was left."""


@dataclass
class Budget:
    """`for_formulas` is kept for small costs, so that a few recounts cannot crowd them all out.

    Whatever it has paid for reports to `progress`, so that a long recount can be stopped.
    """

    left: float
    for_formulas: float = 0
    progress: Progress | None = None

    def refill(self, allowance: float) -> None:
        self.left, self.for_formulas = allowance, allowance / 8

    def check(self) -> None:
        """A comparison has thousands of trials, and even to price one takes a while."""
        if max(self.left, self.for_formulas) < FORMULA:
            raise OverBudgetError

    def spend(self, cost: float) -> None:
        if cost <= min(20 * FORMULA, self.for_formulas):
            self.for_formulas -= cost
        elif cost <= self.left:
            self.left -= cost
        else:
            raise OverBudgetError
