"""Simulated scores of a model: two normal distributions, mapped onto 0 to 1 by a sigmoid."""

from functools import lru_cache
from statistics import NormalDist

import numpy as np

from ... import checks
from ...checks import Numeric
from ...reading.cases import scored_cases
from .curve import Floats
from .formula import ScoredCases, rank

CASES = 5_000


def _normal_scores(size: int, centre: float) -> Floats:
    """Return the sigmoid of `size` evenly spaced quantiles of a normal distribution.

    Quantiles are used instead of random draws, so that a curve changes only when a slider moves.
    """
    normal = NormalDist(centre)
    z = np.array([normal.inv_cdf((i + 0.5) / size) for i in range(size)])
    return np.asarray(np.round(1 / (1 + np.exp(-z)), 4))


@lru_cache(maxsize=32)
def simulate(separation: Numeric, prevalence: Numeric, cases: int = CASES) -> ScoredCases:
    """Return the scored cases of a simulated model.

    `separation` is the distance between the two classes' means, in standard deviations.
    `prevalence` is the share of actual positives.
    """
    gap = float(checks.number(separation, "The separation", 0, 6))
    positives = round(cases * checks.number(prevalence, "The prevalence", 0.0009, 0.9991))
    scores = np.concatenate(
        [_normal_scores(positives, gap / 2), _normal_scores(cases - positives, -gap / 2)]
    )
    return rank(scored_cases([1] * positives + [0] * (cases - positives), scores))
