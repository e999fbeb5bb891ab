import math

from ...working.explanation import Arguments, Explanation
from ...working.f1 import f1_slips
from ...working.slips import FormulaSlip, InputSlip, Slips
from ..slips import undefined_as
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
]
