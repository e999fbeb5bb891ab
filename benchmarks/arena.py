"""A benchmark of the ratings of 1,000,000 votes among 100 models, against choix."""

import resource

import choix
import numpy as np

import metrics
from benchmarks.timing import timed
from metrics.reading.votes import WINNERS, Vote

VOTES, MODELS, REPEATS = 1_000_000, 100, 3


def _votes() -> list[Vote]:
    rng, names = np.random.default_rng(0), [f"model-{n}" for n in range(MODELS)]
    strengths, a = rng.normal(size=MODELS), rng.integers(MODELS, size=VOTES)
    b = (a + rng.integers(1, MODELS, VOTES)) % MODELS
    b_wins = rng.random(VOTES) < 1 / (1 + np.exp(strengths[a] - strengths[b]))
    outcomes = np.where(rng.random(VOTES) < 0.2, 2, b_wins)
    return [(names[i], names[j], WINNERS[n]) for i, j, n in zip(a, b, outcomes, strict=True)]


def _ours(votes: list[Vote]) -> list[float]:
    e = metrics.arena(votes)
    return [float(e[f"rating_{n + 1}"]) for n in range(MODELS)]


def _theirs(votes: list[Vote]) -> list[float]:
    """Return the ratings from choix's fit of a matrix of wins."""
    numbers: dict[str, int] = {}
    wins, scores = np.zeros((MODELS, MODELS)), dict(zip(WINNERS, (1, 0, 0.5), strict=True))
    for a, b, winner in votes:
        i, j = numbers.setdefault(a, len(numbers)), numbers.setdefault(b, len(numbers))
        wins[i, j] += scores[winner]
        wins[j, i] += 1 - scores[winner]
    return list(1000 + 400 / np.log(10) * choix.ilsr_pairwise_dense(wins))


def run() -> None:
    votes = _votes()
    rounds = [(timed(_ours, votes), timed(_theirs, votes)) for _ in range(REPEATS)]
    (ours, ratings), (theirs, expected) = (min(side) for side in zip(*rounds, strict=True))
    np.testing.assert_allclose(ratings, expected, atol=0.01)
    print(f"{VOTES:,} votes, {MODELS} models; processor time, the fastest of {REPEATS}, in turns.")
    print(f"ratings: ours {ours:.3f} s, choix {theirs:.3f} s, ratio {ours / theirs:.2f}×")
    seconds, _ = timed(lambda rows: [float(metrics.arena(rows)["low_1"])], votes)
    print(f"ratings and intervals from 1,000 resamples: {seconds:.1f} s")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"peak memory of this process, with the rows and any earlier part: {peak:.0f} MB")
