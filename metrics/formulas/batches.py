"""The mistake of scoring each batch of rows by itself and averaging, as training loops do."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from ..core.explanation import Explanation
from ..core.mistakes import RARE, USUAL, FormulaMistake
from ..core.terms import Term, given

POWERS_OF_TWO = 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024
ROUND_SIZES = 3, 5, 10, 20, 25, 50, 100, 200, 500, 1000
MOST_BATCHES = 5_000

# A function that gives one result for each batch of this size, in order, with None for undefined.
Batches = Callable[[Explanation[Any], str, int], Iterable[float | None]]


def _mean(
    batches: Batches, rows: int, size: int, by_size: bool, e: Explanation[Any], key: str
) -> Term:
    """Return the mean of the batches' scores.

    An undefined score counts as 0, as in the libraries.
    """
    scores = [score or 0 for score in batches(e, key, size)]
    if not by_size:
        return given("Σ batch scores", sum(scores)) / given("batches", len(scores))
    weighted = size * sum(scores[:-1]) + rows % size * scores[-1]
    return given("Σ size × batch score", weighted) / given("rows", rows)


def batch_mistakes(
    rows: int, results: Sequence[str], batches: Batches, cost_of_one: float, noun: str = "rows"
) -> Iterator[FormulaMistake[Any]]:
    """Yield the mistake of averaging over batches, for each common batch size.

    If the last batch is shorter, also yield a variant that weights the batches by their sizes.
    """
    for size in *POWERS_OF_TWO, *ROUND_SIZES:
        count = math.ceil(rows / size)
        if not 1 < count <= MOST_BATCHES:
            continue
        for by_size in (False, True) if rows % size else (False,):
            weighting = ", weighted by their sizes" if by_size else ""
            yield FormulaMistake(
                f"the score is the mean over batches of {size:,} {noun}{weighting}",
                results,
                partial(_mean, batches, rows, size, by_size),
                cost=math.ceil(count * cost_of_one + rows / 500),
                effect=f"each of the {count:,} batches is scored by itself, in the order given",
                rarity=USUAL if size in POWERS_OF_TWO and not by_size else RARE,
                in_code=True,
            )
