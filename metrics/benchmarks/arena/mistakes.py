"""The other conventions and the mistakes that give another rating from the same votes."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial

import numpy as np

from ...core.explanation import Explanation
from ...core.mistakes import COMMON, RARE, USUAL, FormulaMistake
from ...core.values import Undefined
from ...reading.cells import Floats
from .fit import fitted
from .formula import MEAN, POINTS, SCALE, online_elo
from .standings import Standings

Ratings = Floats | Sequence[float] | Undefined


def mistakes(e: Explanation[Standings]) -> Iterator[FormulaMistake[Standings]]:
    s = e.detail
    keys = [f"rating_{index + 1}" for index in range(len(s.tally.models))]

    def giving(
        says: str, ratings: Callable[[], Ratings], rarity: float = USUAL
    ) -> FormulaMistake[Standings]:
        once = cache(ratings)

        def work(_: Explanation[Standings], key: str) -> float | None:
            found = once()
            return None if isinstance(found, Undefined) else float(found[keys.index(key)])

        return FormulaMistake(says, keys, work, rarity=rarity)

    def counting_ties_as(weight: int) -> Ratings:
        return fitted(s.tally._replace(counts=s.tally.counts * np.array([1, 1, weight])))

    if s.tally.counts[:, 2].any():
        yield giving("the ties were left out", partial(counting_ties_as, 0), COMMON)
        yield giving(
            "a tie was counted as a whole win for each model", partial(counting_ties_as, 2)
        )
    for k in (4, 16, 32) if s.votes else ():
        assert s.votes
        says = f"the number is an online Elo rating with K = {k}, which depends on the votes’ order"
        yield giving(says, partial(online_elo, s.votes, s.numbers, k))
    if isinstance(s.ratings, Undefined):
        return
    centred = s.ratings - MEAN
    yield giving("the number is a log-strength, as choix returns it", lambda: centred / POINTS)
    yield giving("the ratings were given a mean of 1,500", lambda: centred + 1500)
    yield giving("the ratings were given a mean of 0", lambda: centred, RARE)
    yield giving(
        "the log-strengths were multiplied by 400 without dividing by ln 10",
        lambda: MEAN + SCALE * centred / POINTS,
    )


def hint(e: Explanation[Standings], number: float) -> str:
    """Return a hint about a rating that no mistake explains."""
    if isinstance(e.detail.ratings, Undefined):
        return (
            "These votes have no finite and unique fit. FastChat and arena-rank still print "
            "ratings for such votes, which show only where their solver stopped."
        )
    return (
        "A leaderboard may fix one model’s rating in place of the mean. Compare the gap between "
        "two models instead."
    )
