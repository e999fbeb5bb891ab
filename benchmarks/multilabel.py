"""A benchmark of the multi-label scores against scikit-learn, on generated rows of 0s and 1s."""

import math
from functools import partial
from typing import Any

import numpy as np
from sklearn.metrics import accuracy_score, hamming_loss, precision_recall_fscore_support

import metrics
from benchmarks.timing import timed

CASES, LABELS, REPEATS = 100_000, 50, 3
Results = dict[str, float]


def _ours(actual: Any, predicted: Any) -> Results:
    e = metrics.multilabel(actual, predicted, zero_division=0)
    return {key: float(result) for key, result in e.results.items()}


def _theirs(actual: Any, predicted: Any) -> Results:
    results = {
        "subset_accuracy": accuracy_score(actual, predicted),
        "hamming_loss": hamming_loss(actual, predicted),
    }
    for average in "micro", "macro", "weighted", "samples":
        scores = precision_recall_fscore_support(
            actual, predicted, average=average, zero_division=0
        )
        keys = (f"{average}_{key}" for key in ("precision", "recall", "f1"))
        results.update(zip(keys, scores, strict=False))
    return results


def run() -> None:
    rng = np.random.default_rng(0)
    actual = (rng.random((CASES, LABELS)) < np.geomspace(0.3, 0.002, LABELS)).astype(int)
    predicted = actual ^ (rng.random(actual.shape) < 0.03)
    jobs = [partial(job, actual, predicted) for job in (_ours, _theirs)]
    rounds = [[timed(job) for job in jobs] for _ in range(REPEATS)]
    (_, ours), (_, theirs) = rounds[0]
    if not all(math.isclose(ours[key], value) for key, value in theirs.items()):
        raise AssertionError("the two disagree, so their times do not compare")
    own, peer = (1000 * min(spent for spent, _ in side) for side in zip(*rounds, strict=True))
    print(f"{len(theirs)} multi-label results of {CASES:,} cases × {LABELS} labels.")
    print(f"CPU time, fastest of {REPEATS}: {own:.0f} ms, scikit-learn {peer:.0f} ms: ", end="")
    print(f"{own / peer:.2f}×")
