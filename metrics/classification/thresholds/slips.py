import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ...working.batches import batch_slips
from ...working.explanation import Arguments, Explanation
from ...working.f1 import f1_slips
from ...working.slips import COMMON, FormulaSlip, InputSlip, Slips
from ..batches import Batches
from ..counts.slips import averaged_over_both, over_every_pair
from ..slips import FIRST_LEVEL, argmax_slips, broadcast_slips, undefined_as
from . import interpolation, keras
from .curve import trace
from .story import AtThreshold


def _strictly_above(e: Explanation[AtThreshold]) -> Arguments:
    return {"at": math.nextafter(e.detail.at, math.inf)}


def _other_class(e: Explanation[AtThreshold]) -> Arguments:
    return {"actual": ~e.detail.ranking.is_positive, "positive": None}


def _hard_labels(e: Explanation[AtThreshold]) -> Arguments:
    return {"scores": (e.detail.ranking.scores >= e.detail.at).astype(float), "at": 0.5}


def _retrieved(e: Explanation[AtThreshold]) -> Arguments:
    ranking, at, _ = e.detail
    kept = ranking.scores >= at
    return {"actual": ranking.is_positive[kept], "scores": ranking.scores[kept], "positive": None}


def _first_class(e: Explanation[AtThreshold]) -> Arguments:
    """The predictions stay as they are: what scores below the threshold is now the positive."""
    ranking, at, _ = e.detail
    return {**_other_class(e), "scores": -ranking.scores, "at": math.nextafter(-at, math.inf)}


def _swapped(e: Explanation[AtThreshold]) -> Arguments:
    ranking, at, _ = e.detail
    sides = {"actual": ranking.scores >= at, "scores": ranking.is_positive.astype(float)}
    return {**sides, "at": 0.5, "positive": None}


def _as_logits(e: Explanation[AtThreshold]) -> Arguments | None:
    scores = e.detail.ranking.scores
    return {"scores": 1 / (1 + np.exp(-scores))} if 0 <= scores.min() <= scores.max() <= 1 else None


def _batch_counts(e: Explanation[AtThreshold], key: str, size: int) -> list[float]:
    ranking, at, _ = e.detail
    actual, predicted = (x.astype(np.int16) for x in (ranking.is_positive, ranking.scores >= at))
    return list(Batches(actual, predicted, 2, size).each_class(key)[:, 1])


def _batch_areas(e: Explanation[AtThreshold], key: str, size: int) -> Iterator[float | None]:
    ranking = e.detail.ranking
    for start in range(0, len(ranking.scores), size):
        batch = slice(start, start + size)
        curve = trace(ranking.is_positive[batch], ranking.scores[batch])
        area, whole = float(curve.gained @ curve.precision), len(curve.positives)
        if key == "roc_auc":
            in_order, tied = curve.pairs
            area, whole = in_order + tied / 2, whole * len(curve.negatives)
        yield area / whole if whole else None


def _batches(e: Explanation[AtThreshold]) -> Iterator[FormulaSlip[AtThreshold]]:
    rows = len(e.detail.ranking.scores)
    yield from batch_slips(rows, ["precision", "recall", "f1"], _batch_counts, 0.01)
    for slip in batch_slips(rows, ["average_precision", "roc_auc"], _batch_areas, 12):
        yield replace(slip, description=f"{slip.description}, each with its own curve")


def _argmax(e: Explanation[AtThreshold]) -> Iterator[FormulaSlip[AtThreshold]]:
    zeros = np.zeros_like(e.detail.ranking.scores)
    return argmax_slips([*e.headline, "pr_trapezoid"], {"scores": zeros, "at": 0.5})


SLIPS: Slips[AtThreshold] = [
    InputSlip("> in place of ≥ at the threshold", _strictly_above),
    InputSlip("the other class is positive, with the same scores", _other_class),
    InputSlip("hard labels are given in place of scores", _hard_labels),
    InputSlip("only the retrieved items count, those at or above the threshold", _retrieved),
    FormulaSlip(
        "1 − AUC: the classes or the scores are reversed", ["roc_auc"], lambda e, key: 1 - e[key]
    ),
    FormulaSlip(
        "the trapezoid in place of the step sum",
        ["average_precision"],
        lambda e, _: e["pr_trapezoid"].formula,
    ),
    *f1_slips("f1"),
    undefined_as(0),
    undefined_as(1),
    InputSlip(
        "the other class is taken as positive, with the same predictions",
        _first_class,
        effect=FIRST_LEVEL,
        rarity=COMMON,
        in_code=True,
    ),
    InputSlip(
        "probabilities are passed as logits",
        _as_logits,
        effect="a second sigmoid squeezes every score into 0.5 to 0.73",
        in_code=True,
    ),
    *(replace(slip, in_code=True) for slip in averaged_over_both(lambda detail: detail.confusion)),
    InputSlip("the actual and the predicted labels are swapped", _swapped, in_code=True),
    _argmax,
    *broadcast_slips(["precision", "recall", "f1"], over_every_pair(lambda x: x.confusion)),
    *interpolation.SLIPS,
    *keras.SLIPS,
    _batches,
]
