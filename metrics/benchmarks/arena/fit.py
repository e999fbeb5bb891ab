"""The Bradley–Terry fit by maximum likelihood, whether it exists, and its bootstrap.

The solver works on log-strengths with a mean of 0. It fits many tables of wins at once, with a
column for each, so that a thousand resamples of a small table take one call. SciPy is slow to
import, so it is loaded by the first fit.
"""

import math
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...checks import quoted
from ...core.progress import Progress
from ...core.values import Undefined, joined
from ...models.steps import one_step
from ...reading.cells import Floats
from .formula import MEAN, POINTS, Integers, Tally

# The number of pairs, over all resamples, that are fitted in one call.
_BATCH = 20_000


def _scores(counts: Integers) -> tuple[Floats, Floats]:
    """Return the wins of each pair's first model, with a tie as half, and the pair's votes."""
    return counts[:, 0] + counts[:, 2] / 2, counts.sum(axis=1).astype(float)


def _groups(
    tally: Tally, counts: Integers, connection: Literal["weak", "strong"] = "strong"
) -> NDArray[np.int32]:
    """Label each model's group, in a row for each table of `counts`.

    In a strong group, a chain of wins or ties leads from every model to every other.
    """
    from scipy.sparse import coo_matrix, csgraph

    size, tables = len(tally.models), counts.shape[2]
    starts, ends = [], []
    for side, (one, other) in enumerate([(tally.first, tally.second), (tally.second, tally.first)]):
        pair, table = np.nonzero(counts[:, side] + counts[:, 2])
        starts.append(one[pair] + size * table)
        ends.append(other[pair] + size * table)
    edges = np.concatenate(starts), np.concatenate(ends)
    graph = coo_matrix((np.ones(len(edges[0])), edges), (size * tables, size * tables))
    labels: NDArray[np.int32] = csgraph.connected_components(graph, connection=connection)[1]
    return labels.reshape(tables, size)


def _obstacle(tally: Tally) -> Undefined | None:
    """Return why the votes have no finite and unique fit, or None if they have one."""

    def named(members: NDArray[np.bool_]) -> str:
        return joined([quoted(tally.models[i]) for i in np.flatnonzero(members)], most=4)

    [groups] = _groups(tally, tally.counts[..., None])
    if not groups.any():
        return None
    [islands] = _groups(tally, tally.counts[..., None], "weak")
    if islands.any():
        apart = named(islands == np.bincount(islands).argmin())
        return Undefined(f"{apart} never met the other models, so no unique ratings exist")
    first, second, won = groups[tally.first], groups[tally.second], tally.counts[:, 0] > 0
    ahead, behind = np.where(won, [first, second], [second, first])[:, first != second]
    ends = [(group, "lost") for group in np.setdiff1d(ahead, behind)]
    ends += [(group, "won") for group in np.setdiff1d(behind, ahead)]
    group, verb = min(ends, key=lambda end: np.count_nonzero(groups == end[0]))
    return Undefined(
        f"{named(groups == group)} never {verb} or tied against the other models, so a wider gap "
        "always fits better and no finite ratings exist"
    )


class _Likelihood:
    """The negative log-likelihood of the votes of these pairs, as a function of log-strengths."""

    def __init__(self, tally: Tally) -> None:
        from scipy.sparse import csr_matrix

        self.tally, pairs = tally, len(tally.first)
        places = np.tile(np.arange(pairs), 2), np.concatenate([tally.first, tally.second])
        # Multiplying the log-strengths by this gives the gap of each pair.
        self.to_gaps = csr_matrix(
            (np.repeat([1.0, -1.0], pairs), places), (pairs, len(tally.models))
        )

    def at(self, strengths: Floats, won: Floats, votes: Floats) -> tuple[float, Floats]:
        """Return the value and its gradient, which is each model's expected minus actual wins."""
        from scipy.special import expit

        gaps = self.to_gaps @ strengths
        p = expit(gaps)
        loss = votes * (np.maximum(gaps, 0) - np.log(np.maximum(p, 1 - p))) - won * gaps
        return float(loss.sum()), self.to_gaps.T @ (votes * p - won)

    def basis(self, strengths: Floats) -> Floats:
        """Return directions in which the curvature here is 1, so that a solver needs few steps."""
        from scipy.special import expit

        gaps = self.to_gaps @ strengths
        weights = self.tally.counts.sum(axis=1) * expit(gaps) * expit(-gaps)
        hessian = (self.to_gaps.T @ self.to_gaps.multiply(weights[:, None])).toarray()
        curvatures, directions = np.linalg.eigh(hessian)
        # The first direction moves every model alike, which changes nothing.
        scaled: Floats = directions[:, 1:] / np.sqrt(np.maximum(curvatures[1:], 1e-9))
        return scaled

    def minimum(self, counts: Integers, start: Floats, basis: Floats) -> Floats:
        """Return the log-strengths that fit each table of `counts` best, in a column for each."""
        from scipy.optimize import minimize

        won, votes = _scores(counts)

        def strengths(moves: Floats) -> Floats:
            return start[:, None] + basis @ moves.reshape(basis.shape[1], -1)

        def objective(moves: Floats) -> tuple[float, Floats]:
            loss, gradient = self.at(strengths(moves), won, votes)
            return loss, (basis.T @ gradient).ravel()

        nowhere = np.zeros(basis.shape[1] * counts.shape[2])
        found = minimize(
            objective, nowhere, jac=True, method="L-BFGS-B", options={"ftol": 0, "gtol": 1e-4}
        )
        return strengths(found.x)


def fitted(tally: Tally) -> Floats | Undefined:
    """Return the ratings under which each model's expected wins equal its actual wins."""
    if obstacle := _obstacle(tally):
        return obstacle
    likelihood, equal = _Likelihood(tally), np.zeros(len(tally.models))
    with one_step():
        [strengths] = likelihood.minimum(tally.counts[..., None], equal, likelihood.basis(equal)).T
        # The solver stops where the likelihood is flat. Newton's method supplies the last digits.
        for _ in range(20):
            basis = likelihood.basis(strengths)
            move = basis @ (basis.T @ likelihood.at(strengths, *_scores(tally.counts))[1])
            strengths = strengths - move
            if abs(move).max() < 1e-8:
                break
    ratings: Floats = MEAN + POINTS * (strengths - strengths.mean())
    return ratings


class Intervals(NamedTuple):
    """Each model's 95% confidence interval, and the best and worst rank that it may have."""

    low: Floats
    high: Floats
    best: Integers
    worst: Integers
    # The number of resamples that had no finite fit.
    unfitted: int
    # Whether the row’s model has a statistically significant lead over the column’s.
    is_above: NDArray[np.bool_]
    # The resampled ratings of the model with the highest rating, in ascending order.
    of_leader: Floats
    # The limits of the 95% confidence interval of its lead over the second.
    lead: tuple[float, float]


def best_first(ratings: Floats) -> list[int]:
    """Return the models' indexes from the highest rating down. Equal ones keep their order."""
    return [int(i) for i in np.argsort(-ratings.round(6), kind="stable")]


def place_of_limits(resamples: int) -> int:
    """Return the place, counted from either end of the sorted resamples, of a 95% limit."""
    return math.ceil(resamples / 40)


def bootstrap(
    tally: Tally, ratings: Floats, resamples: int, seed: int, progress: Progress | None = None
) -> Intervals | Undefined:
    """Return the percentile intervals of the ratings, from resamples of the votes.

    Drawing the votes with replacement is one multinomial draw of the table's counts. A resample
    with no finite fit counts as lying beyond both limits, since leaving it out would narrow them.
    """
    likelihood, start = _Likelihood(tally), (ratings - MEAN) / POINTS
    with one_step():
        basis = likelihood.basis(start)
    rng = np.random.default_rng(seed)
    shares, batch = tally.counts.ravel() / tally.total, max(1, _BATCH // len(tally.first))
    place, unfitted, fits = place_of_limits(resamples), 0, []
    for done in range(0, resamples, batch):
        if progress:
            progress(done / resamples)
        drawn = rng.multinomial(tally.total, shares, min(batch, resamples - done))
        counts = drawn.T.reshape(*tally.counts.shape, -1)
        has_fit = np.ptp(_groups(tally, counts), axis=1) == 0
        unfitted += int(np.count_nonzero(~has_fit))
        if unfitted >= place:
            return Undefined(
                "there are too few votes: in 2.5% of the resamples or more, some models never "
                "lose or never win"
            )
        if has_fit.any():
            with one_step():
                fits.append(likelihood.minimum(counts[..., has_fit], start, basis))
    samples = MEAN + POINTS * np.hstack(fits)
    place -= unfitted
    in_order = np.sort(samples, axis=1)
    # The solver stops within about 0.0001 standard errors, so a lead that small is really a tie.
    noise = 1e-6 + 1e-3 * samples.std(axis=1).max()
    ahead = np.array([(own > samples + noise).sum(axis=1) for own in samples])
    # Whether the interval of the gap from the row's model down to the column's lies above 0.
    is_above = samples.shape[1] - ahead < place
    best, worst = 1 + is_above.sum(axis=0), len(ratings) - is_above.sum(axis=1)
    low, high = in_order[:, place - 1], in_order[:, -place]
    top, second = best_first(ratings)[:2]
    gaps = np.sort(samples[top] - samples[second])
    lead = float(gaps[place - 1]), float(gaps[-place])
    return Intervals(low, high, best, worst, unfitted, is_above, in_order[top].copy(), lead)
