"""A benchmark of log loss, the Brier score and ECE on 1,000,000 cases, against scikit-learn."""

import numpy as np
from numpy.typing import NDArray
from sklearn.calibration import calibration_curve
from sklearn.metrics import brier_score_loss, log_loss

import metrics
from benchmarks.timing import timed
from metrics.reading.cells import Floats

CASES, BINS, REPEATS = 1_000_000, 10, 3
Actual = NDArray[np.integer]


def _ours(actual: Actual, probabilities: Floats) -> list[float]:
    e = metrics.calibration(actual, probabilities, bins=BINS)
    return [float(e[key]) for key in e.headline]


def _theirs(actual: Actual, probabilities: Floats) -> list[float]:
    stated, came_true = probabilities, actual == 1
    if probabilities.ndim == 2:
        stated, came_true = probabilities.max(axis=1), probabilities.argmax(axis=1) == actual
    share, mean = calibration_curve(came_true, stated, n_bins=BINS)
    sizes, _ = np.histogram(stated, BINS, (0, 1))
    ece = np.average(abs(share - mean), weights=sizes[sizes > 0])
    return [log_loss(actual, probabilities), brier_score_loss(actual, probabilities), float(ece)]


def run() -> None:
    rng = np.random.default_rng(0)
    p = rng.random(CASES)
    inputs = {
        "one probability": ((rng.random(CASES) < p**2).astype(int), p),
        "a row of five": (rng.integers(5, size=CASES), rng.dirichlet(np.ones(5), CASES)),
    }
    print(f"{CASES:,} cases; processor time, the fastest of {REPEATS}, taken in turns.")
    print(f"{'for each case':<18}{'ours s':>9}{'scikit-learn s':>16}{'ratio':>8}")
    for name, cases in inputs.items():
        rounds = [(timed(_ours, *cases), timed(_theirs, *cases)) for _ in range(REPEATS)]
        (ours, results), (theirs, expected) = (min(side) for side in zip(*rounds, strict=True))
        np.testing.assert_allclose(results, expected, rtol=1e-9)
        print(f"{name:<18}{ours:>9.3f}{theirs:>16.3f}{ours / theirs:>7.2f}×")
