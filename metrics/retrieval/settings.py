"""The cut-off k, and the conventions on which books and libraries differ.

The default conventions are those of trec_eval.
"""

import math
from collections.abc import Iterable, Iterator
from itertools import repeat
from operator import add
from typing import NamedTuple

from .. import checks, limits
from ..core.explanation import Explanation
from ..core.mistakes import COMMON, USUAL
from ..core.settings import Alternatives, Choice, Setting, Switch, Typed

GAINS = {"linear": "the grade itself", "exponential": "2^grade − 1"}
DISCOUNTS = {
    "standard": "log₂(rank + 1)",
    "textbook": "log₂(rank), with no discount at ranks 1 and 2",
}
RELEVANT = {
    "judged": "relevant items count even if the search did not retrieve them",
    "retrieved": "scores that count only the retrieved items, as in scikit-learn",
}


def _other_cut_offs(e: Explanation[object]) -> Alternatives:
    k = e.settings["k"]
    near = {n: "the cut-off is out by one" for n in (k - 1, k + 1) if 0 < n <= limits.RANKED}
    return {**near, **dict.fromkeys([1, 3, 5, 10, 20, 100, 1000], "a different cut-off is used")}


SETTINGS: list[Setting] = [
    Typed(
        "k",
        "Cut-off k (the number of top results that are scored)",
        default=10,
        tries=_other_cut_offs,
    ),
    Choice("relevant", "Items never retrieved", RELEVANT, default="judged", rarity=COMMON),
    Choice("gain", "Gain of a result", GAINS, default="linear", rarity=COMMON),
    Choice("discount", "Discount at a rank", DISCOUNTS, default="standard", rarity=USUAL),
]
COMPLETE = Switch(
    "complete",
    "Count a judged query that the run lacks as 0 (trec_eval -c)",
    default=True,
    tries=lambda e: {
        True: "a judged query that the run lacks counts as 0",
        False: "a judged query that the run lacks is left out, as in pytrec_eval",
    },
    rarity=COMMON,
)


class Rules(NamedTuple):
    k: int
    relevant: str
    gain: str
    discount: str

    def gains(self, grades: Iterable[int]) -> Iterable[int]:
        return grades if self.gain == "linear" else ((1 << grade) - 1 for grade in grades)

    def gain_of(self, grade: int) -> int:
        [gain] = self.gains([grade])
        return gain

    def discounts(self, ranks: Iterable[int]) -> Iterator[float]:
        if self.discount == "standard":
            return map(math.log2, map(add, ranks, repeat(1)))
        return map(math.log2, map(max, ranks, repeat(2)))

    def discount_at(self, rank: int) -> float:
        """Return the discount at a rank. A whole number is an int, so that it prints exactly."""
        [log] = self.discounts([rank])
        return int(log) if log.is_integer() else log


def checked_rules(k: object, relevant: object, gain: object, discount: object) -> Rules:
    return Rules(
        checks.whole(k, "The cut-off k", 1, limits.RANKED),
        checks.option(relevant, "relevant", RELEVANT),
        checks.option(gain, "gain", GAINS),
        checks.option(discount, "discount", DISCOUNTS),
    )
