"""The mistakes that people make with thresholds, and other libraries' variants of AP and AUC."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from ...core.explanation import Arguments, Explanation
from ...core.mistakes import (
    COMMON,
    RARE,
    USUAL,
    FormulaMistake,
    InputMistake,
    Mistakes,
    WrongAnswer,
)
from ...core.terms import Term, given
from ...formulas.batches import batch_mistakes
from ...formulas.f1 import f1_mistakes
from ..calibration.formula import Forecasts, brier, of_two_classes
from ..calibration.mistakes import FLOAT64_EPSILON, clipped_log_loss
from ..confusion import confusion
from ..counts.mistakes import averaged_over_both, over_every_pair
from ..mistakes import (
    FIRST_LEVEL,
    Batches,
    argmax_mistakes,
    broadcast_mistakes,
    undefined_as,
    wrong_count_answers,
)
from .curve import Curve, Floats, curve_of
from .explain import AtThreshold
from .score import at_threshold

_INTERPOLATION_EFFECT = "each precision is raised to the best one at that recall or beyond"


def _interpolated_precision(curve: Curve) -> Floats:
    return np.maximum.accumulate(curve.precision[::-1])[::-1]


def _every_point(curve: Curve) -> Term:
    area = given("Σ gained × best precision", float(curve.gained @ _interpolated_precision(curve)))
    return area / given("positives", len(curve.positives))


def _at_levels(levels: Floats) -> Callable[[Curve], Term]:
    def mean(curve: Curve) -> Term:
        reached = np.searchsorted(curve.tp / len(curve.positives), levels)
        best = given("Σ best precision", float(_interpolated_precision(curve)[reached].sum()))
        return best / given("recall levels", len(levels))

    return mean


def _interpolation_mistake(
    how: str, area: Callable[[Curve], Term], rarity: float
) -> FormulaMistake[AtThreshold]:
    def work(e: Explanation[AtThreshold], _: str) -> Term | None:
        curve = e.detail.ranking.curve
        return area(curve) if len(curve.positives) else None

    return FormulaMistake(
        f"interpolated average precision, {how}",
        ["average_precision"],
        work,
        effect=_INTERPOLATION_EFFECT,
        rarity=rarity,
        in_code=True,
    )


# Most code steps through the levels in floating point, where 3 × 0.1 lies just above a recall of
# 3/10. That changes the score, so both kinds of level are tried.
_INTERPOLATED = [
    _interpolation_mistake(
        "at 11 recall levels (PASCAL VOC 2007)", _at_levels(np.arange(11) / 10), USUAL
    ),
    _interpolation_mistake(
        "at 11 recall levels in floating point", _at_levels(np.linspace(0, 1, 11)), RARE
    ),
    _interpolation_mistake("at every point (PASCAL VOC from 2010)", _every_point, USUAL),
    _interpolation_mistake(
        "at 101 recall levels (COCO)", _at_levels(np.linspace(0, 1, 101)), USUAL
    ),
    _interpolation_mistake("at 101 exact recall levels", _at_levels(np.arange(101) / 100), RARE),
    _interpolation_mistake("at 40 recall levels (KITTI)", _at_levels(np.arange(1, 41) / 40), RARE),
]


_KERAS_THRESHOLDS = 200


def _keras_curve(e: Explanation[AtThreshold]) -> Curve:
    """Return the curve after rounding the scores to Keras's evenly spaced thresholds.

    Keras needs probabilities, so logits are first passed through a sigmoid.
    """
    scores = e.detail.ranking.scores
    if scores.min() < 0 or scores.max() > 1:
        scores = (1 + np.tanh(scores / 2)) / 2
    bins = np.ceil(scores.astype(np.float32) * np.float32(_KERAS_THRESHOLDS - 1))
    return curve_of(e.detail.ranking.is_positive, np.maximum(bins, 1).astype(np.float64))


def _keras_roc_area(e: Explanation[AtThreshold], _: str) -> Term:
    curve = _keras_curve(e)
    in_order, tied = curve.pairs
    pairs = given("pairs", len(curve.positives) * len(curve.negatives))
    return (given("correctly ranked pairs", in_order) + given("pairs in one bin", tied) / 2) / pairs


def _keras_pr_area(e: Explanation[AtThreshold], _: str) -> Term:
    """Return the area under the PR curve as Keras computes it.

    It integrates precision, with the true and false positives interpolated linearly between
    thresholds.
    """
    curve = _keras_curve(e)
    predicted = curve.tp + curve.fp
    added = np.diff(predicted, prepend=0)
    rate, before = curve.gained / added, predicted - added
    # The first bin has the same precision throughout.
    growth = np.log(predicted / np.where(before > 0, before, predicted))
    areas = rate * (curve.gained + (curve.tp - rate * predicted) * growth)
    return given("Σ area of a bin", float(areas.sum())) / given("positives", len(curve.positives))


_KERAS_EFFECT = "scores that fall between two neighbouring thresholds count as tied"
_KERAS: list[FormulaMistake[AtThreshold]] = [
    FormulaMistake(
        f"Keras’s {name} uses only {_KERAS_THRESHOLDS} evenly spaced thresholds",
        results,
        area,
        heavy=True,
        effect=_KERAS_EFFECT,
        in_code=True,
    )
    for name, results, area in [
        ("AUC", ["roc_auc"], _keras_roc_area),
        ('AUC(curve="PR")', ["average_precision", "pr_trapezoid"], _keras_pr_area),
    ]
]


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
    """Return arguments that make the other class positive, but keep each case's predicted class.

    The cases that score below the threshold are then the predicted positives.
    """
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
        curve = curve_of(ranking.is_positive[batch], ranking.scores[batch])
        area, whole = float(curve.gained @ curve.precision), len(curve.positives)
        if key == "roc_auc":
            in_order, tied = curve.pairs
            area, whole = in_order + tied / 2, whole * len(curve.negatives)
        yield area / whole if whole else None


def _batches(e: Explanation[AtThreshold]) -> Iterator[FormulaMistake[AtThreshold]]:
    rows = len(e.detail.ranking.scores)
    yield from batch_mistakes(rows, ["precision", "recall", "f1"], _batch_counts, 0.01)
    for mistake in batch_mistakes(rows, ["average_precision", "roc_auc"], _batch_areas, 12):
        yield replace(mistake, description=f"{mistake.description}, each with its own curve")


def _argmax(e: Explanation[AtThreshold]) -> Iterator[FormulaMistake[AtThreshold]]:
    zeros = np.zeros_like(e.detail.ranking.scores)
    return argmax_mistakes([*e.headline, "pr_trapezoid"], {"scores": zeros, "at": 0.5})


def _from_calibration(name: str, score: Callable[[Forecasts], Term]) -> FormulaMistake[AtThreshold]:
    """Return the mistake of taking a score of the probabilities for one of their order."""

    def work(e: Explanation[AtThreshold], _: str) -> Term | None:
        scores, is_positive = e.detail.ranking.scores, e.detail.ranking.is_positive
        are_probabilities = scores.min() >= 0 and scores.max() <= 1
        return score(of_two_classes(scores, is_positive)) if are_probabilities else None

    says = f"the number is the {name}, which the Calibration page (calibration) explains"
    return FormulaMistake(says, ["roc_auc"], work, rarity=COMMON, in_code=True)


MISTAKES: Mistakes[AtThreshold] = [
    InputMistake(
        "a score equal to the threshold is predicted negative (> in place of ≥)", _strictly_above
    ),
    InputMistake("the other class is positive, with the same scores", _other_class),
    InputMistake("hard labels are given in place of scores", _hard_labels),
    InputMistake("only the retrieved items count, those at or above the threshold", _retrieved),
    FormulaMistake(
        "1 − AUC: the classes or the scores are reversed", ["roc_auc"], lambda e, key: 1 - e[key]
    ),
    FormulaMistake(
        "the trapezoid area is given in place of average precision",
        ["average_precision"],
        lambda e, _: e["pr_trapezoid"].formula,
    ),
    *f1_mistakes("f1"),
    undefined_as(0),
    undefined_as(1),
    InputMistake(
        "the other class is taken as positive, with the same predictions",
        _first_class,
        effect=FIRST_LEVEL,
        rarity=COMMON,
    ),
    InputMistake(
        "probabilities are passed as logits",
        _as_logits,
        effect="a second sigmoid squeezes every score into 0.5 to 0.73",
        in_code=True,
    ),
    *averaged_over_both(lambda detail: detail.confusion),
    InputMistake("the actual and the predicted labels are swapped", _swapped),
    _argmax,
    *broadcast_mistakes(["precision", "recall", "f1"], over_every_pair(lambda x: x.confusion)),
    *_INTERPOLATED,
    *_KERAS,
    _batches,
    _from_calibration("log loss", lambda forecasts: clipped_log_loss(forecasts, FLOAT64_EPSILON)),
    _from_calibration("Brier score", lambda forecasts: brier(forecasts).formula),
]


def wrong_answers(e: Explanation[AtThreshold], key: str) -> Iterator[WrongAnswer]:
    ranking, at, c = e.detail
    yield WrongAnswer(
        f"Look at the score that equals the threshold: you did not predict it “{c.positive}”.",
        at_threshold(ranking, math.nextafter(at, math.inf))[key],
    )
    yield from wrong_count_answers(c, key)
    yield WrongAnswer(
        "You used a threshold of one half, not the one that is given.",
        at_threshold(ranking, 0.5)[key],
    )
    tp, fn, fp, tn = c.counts.values()
    yield WrongAnswer(
        f"You predicted “{c.positive}” for the low scores, not the high ones.",
        getattr(confusion(tp=fn, fp=tn, fn=tp, tn=fp), key),
    )
