"""Scores of an imaginary model: two bell curves, squeezed onto 0–1."""

from functools import lru_cache
from statistics import NormalDist

import numpy as np

from ... import checks
from ...checks import Numeric
from ...reading.cases import scored_cases
from .curve import Floats
from .formula import Ranking, rank

CASES = 5_000


def _bell(size: int, centre: float) -> Floats:
    """Evenly spaced quantiles rather than random draws, so that only the sliders move a curve."""
    normal = NormalDist(centre)
    z = np.array([normal.inv_cdf((i + 0.5) / size) for i in range(size)])
    return np.asarray(np.round(1 / (1 + np.exp(-z)), 4))


@lru_cache(maxsize=32)
def simulate(separation: Numeric, prevalence: Numeric, cases: int = CASES) -> Ranking:
    """`separation` is in standard deviations; `prevalence` is the share of positives."""
    gap = float(checks.number(separation, "The separation", 0, 6))
    positives = round(cases * checks.number(prevalence, "The prevalence", 0.0009, 0.9991))
    scores = np.concatenate([_bell(positives, gap / 2), _bell(cases - positives, -gap / 2)])
    return rank(scored_cases([1] * positives + [0] * (cases - positives), scores))
