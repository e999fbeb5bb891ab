"""A benchmark of kappas and correlations on 1,000,000 items, against SciPy and scikit-learn."""

from collections.abc import Callable

import numpy as np
from scipy import stats
from sklearn.metrics import accuracy_score, cohen_kappa_score

import metrics
from benchmarks.timing import timed
from metrics.reading.cells import Floats

ITEMS, REPEATS = 1_000_000, 3
Scorer = Callable[[Floats, Floats], list[float]]


def _ours(human: Floats, judge: Floats) -> list[float]:
    e = metrics.agreement(human, judge)
    return [float(e[key]) for key in e.headline]


def _correlations(human: Floats, judge: Floats) -> list[float]:
    tests = (
        stats.pearsonr(human, judge),
        stats.spearmanr(human, judge),
        stats.kendalltau(human, judge),
    )
    return [float(test.statistic) for test in tests]


def _with_kappas(human: Floats, judge: Floats) -> list[float]:
    quadratic = cohen_kappa_score(human, judge, weights="quadratic")
    kappas = [quadratic, accuracy_score(human, judge), cohen_kappa_score(human, judge)]
    return [*kappas, *_correlations(human, judge)]


def run() -> None:
    rng = np.random.default_rng(0)
    quality = rng.random(ITEMS)
    scores = quality + rng.random(ITEMS), quality + rng.random(ITEMS)
    grades = (1 + 2 * scores[0]).round(), (1 + 2 * scores[1]).round()
    inputs: dict[str, tuple[tuple[Floats, Floats], Scorer]] = {
        "grades from 1 to 5": (grades, _with_kappas),
        "grades and scores": ((grades[0], scores[1]), _correlations),
        "scores with no ties": (scores, _correlations),
    }
    print(f"{ITEMS:,} items; processor time, the fastest of {REPEATS}, taken in turns.")
    print(f"{'the two sides':<22}{'ours s':>9}{'theirs s':>10}{'ratio':>8}")
    for name, (sides, peer) in inputs.items():
        rounds = [(timed(_ours, *sides), timed(peer, *sides)) for _ in range(REPEATS)]
        (ours, results), (theirs, expected) = (min(side) for side in zip(*rounds, strict=True))
        np.testing.assert_allclose(results, expected, rtol=1e-9)
        print(f"{name:<22}{ours:>9.3f}{theirs:>10.3f}{ours / theirs:>7.2f}×")
