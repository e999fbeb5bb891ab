"""The sweep of a confusion matrix of several classes: the size of one class."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate, pairwise

from ... import limits
from ...checks import quoted
from ...core.explanation import Arguments, Explanation
from ...core.exploration import Sweep, whole_numbers
from ...core.values import Number
from .formula import ClassCounts

_FEWEST_EXACT_SIZES = 8


def _resized(row: Sequence[int], size: int) -> list[int]:
    """Return whole counts that add up to `size`, in the row's proportions as nearly as possible."""
    ends = [round(Fraction(end * size, sum(row))) for end in accumulate(row, initial=0)]
    return [end - start for start, end in pairwise(ends)]


def sweeps(e: Explanation[ClassCounts], chosen: int | None = None) -> Iterator[Sweep]:
    """Yield the sweep of one class's size. By default that is the class with the lowest F1."""
    counts = e.detail
    place = counts.weakest if chosen is None else chosen
    row, name = counts.matrix[place], quoted(counts.labels[place])
    if not (size := sum(row)):
        return
    largest = min(limits.COUNT, max(10, 2 * max(map(sum, counts.matrix))))
    # At the multiples of this size, the row keeps its proportions without rounding.
    unit = size // math.gcd(*row)
    is_exact = largest // unit >= _FEWEST_EXACT_SIZES
    unit = unit if is_exact else 1

    def arguments(new_size: Number) -> Arguments:
        rows = list(counts.matrix)
        rows[place] = _resized(row, int(new_size))
        return {"matrix": rows}

    yield Sweep(
        key="size",
        label="Size of the highlighted class",
        axis=f"Cases that are actually {name}",
        says=f"The class {name} gets more or fewer cases, which are predicted in the same "
        f"proportions as now{'' if is_exact else ', rounded to whole cases'}. The other classes "
        "stay as they are.",
        present=size,
        values=[unit * n for n in whole_numbers(1, largest // unit)],
        arguments=arguments,
        results=["macro_f1", "weighted_f1", "micro_f1"],
    )
