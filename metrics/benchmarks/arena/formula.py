"""The arithmetic of an arena: the table of wins, the probability of a win, and online Elo."""

import math
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...core.terms import Operand, Step, Term, as_term, given, step
from ...reading.cells import Floats
from ...reading.votes import WINNERS, Votes, Wins

MEAN, SCALE = 1000, 400
# The rating points in one unit of log-strength, which is the natural logarithm of the odds.
POINTS = SCALE / math.log(10)
Integers = NDArray[np.int64]


class Tally(NamedTuple):
    """The votes of each pair that met. `first` and `second` are indexes into `models`.

    `counts` has a row for each pair: the first model's wins, the second's wins, and the ties.
    """

    models: list[str]
    first: Integers
    second: Integers
    counts: Integers

    @property
    def total(self) -> int:
        return int(self.counts.sum())

    def by_model(self, of_first: Floats | Integers, of_second: Floats | Integers) -> Floats:
        """Return each model's sum over its pairs, from the amounts of each pair's two models."""
        size = len(self.models)
        sums = np.bincount(self.first, of_first, size) + np.bincount(self.second, of_second, size)
        return sums.astype(float)

    @property
    def records(self) -> Integers:
        """A row for each model, with its wins, its losses and its ties."""
        won, lost, tied = self.counts.T
        sides = (won, lost), (lost, won), (tied, tied)
        return np.column_stack([self.by_model(*side) for side in sides]).astype(np.int64)


def tally_of(rows: Sequence[Wins] | Votes, numbers: Mapping[str, int], models: list[str]) -> Tally:
    """Add up the votes of each pair. `numbers` gives each name's index into `models`."""
    listed = rows.kinds if isinstance(rows, Votes) else rows
    a = np.array([numbers[row[0]] for row in listed], np.int64)
    b = np.array([numbers[row[1]] for row in listed], np.int64)
    if isinstance(rows, Votes):
        counts = np.zeros((len(listed), 3), np.int64)
        outcomes = [WINNERS.index(winner) for _, _, winner in rows.kinds]
        counts[np.arange(len(listed)), outcomes] = np.bincount(rows.order, minlength=len(listed))
    else:
        counts = np.array([row[2:] for row in rows], np.int64).reshape(-1, 3)
    table = np.zeros((len(models), len(models), 3), np.int64)
    np.add.at(table, (a, b), counts)
    np.add.at(table, (b, a), counts[:, [1, 0, 2]])
    first, second = np.nonzero(np.triu(table.sum(axis=2), 1))
    return Tally(models, first, second, table[first, second])


def win_rate(model: str, record: Iterable[int]) -> Step:
    wins, losses, ties = map(int, record)
    won = given("wins", wins) + given("ties", ties) / 2
    return step(
        f"{model}’s win rate",
        won / given("votes", wins + losses + ties),
        "Win rate",
        undefined="the model has no votes",
    )


def win_probability(own: Operand, other: Operand) -> Term:
    """Return the probability that the model rated `own` beats the one rated `other`."""
    return 1 / (1 + as_term(10) ** ((as_term(other) - own) / SCALE))


def expected_wins(tally: Tally, ratings: Floats) -> Floats:
    from scipy.special import expit

    votes = tally.counts.sum(axis=1)
    of_first = votes * expit((ratings[tally.first] - ratings[tally.second]) / POINTS)
    return tally.by_model(of_first, votes - of_first)


def online_elo(votes: Votes, numbers: Mapping[str, int], k: float, way: int = 1) -> list[float]:
    """Return the ratings after an Elo update for each vote. A `way` of −1 goes from the last."""
    ratings = [float(MEAN)] * (max(numbers.values()) + 1)
    scores = dict(zip(WINNERS, (1, 0, 0.5), strict=True))
    kinds = [(numbers[a], numbers[b], scores[winner]) for a, b, winner in votes.kinds]
    for a, b, score in map(kinds.__getitem__, votes.order[::way].tolist()):
        change = k * (score - 1 / (1 + 10 ** ((ratings[b] - ratings[a]) / SCALE)))
        ratings[a] += change
        ratings[b] -= change
    return ratings


def first_update(votes: Votes, k: Term) -> Step:
    """Return model A's online Elo rating after the first vote, which is between equal ratings."""
    model, _, winner = votes.kinds[votes.order[0]]
    half = Fraction(1, 2)
    score = given("S", half if winner == "tie" else int(winner == "model_a"))
    updated = given("R", MEAN) + k * (score - given("P", half))
    return step(f"{model}’s Elo rating after the first vote", updated, "R′")
