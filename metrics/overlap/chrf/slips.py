"""Other ways to a chrF, on one pair of texts and on a test set."""

from collections.abc import Callable
from typing import Any

from ...working.explanation import Explanation
from ...working.slips import COMMON, RARE, FormulaSlip, InputSlip, Slips
from ...working.terms import Term, count_undefined_as, given, step, total, typed
from ..pooling import Pooled, segment_mean
from ..slips import subword_marks, swapped_sets, wrong_texts
from .counting import Compared
from .formula import Tally, f_beta
from .settings import ChrfSettings

EACH_ORDER = "each length gets an F-score of its own, and those are averaged (eps smoothing)"
POOLED_ORDERS = "the matches of all lengths are added up before dividing"
PLAIN_MEAN = "the plain mean of precision and recall"


def _tally(e: Explanation[Any]) -> Tally:
    if isinstance(e.detail, Compared):
        return e.detail.tally
    return Tally(e.detail.total, ChrfSettings(**e.settings))


def _mean_of_f_scores(tally: Tally, beta: Term) -> Term:
    """As in chrF++.py, nltk and torchmetrics, where a length without a match scores about 0."""
    each = [step("F", f_beta(row.precision, row.recall, beta)) for row in tally.counted]
    scores = [count_undefined_as(score, 0, "smoothing") for score in each]
    return total(scores or [0], "F") / given("lengths", len(tally.rows))


def _pooled_orders(tally: Tally, beta: Term) -> Term:
    matches = given("matches", sum(row.matches for row in tally.rows))
    precision = matches / given("in the candidate", sum(row.candidate for row in tally.rows))
    recall = matches / given("in the reference", sum(row.reference for row in tally.rows))
    return f_beta(precision, recall, beta)


def _from_counts(formula: Callable[[Tally, Term], Term]) -> Callable[[Explanation[Any], str], Term]:
    return lambda e, _: formula(_tally(e), typed("β", e.settings["beta"]))


_FORMULAS: Slips[Any] = [
    FormulaSlip(
        EACH_ORDER,
        ["chrf"],
        _from_counts(_mean_of_f_scores),
        effect="chrF++.py, nltk and torchmetrics do so, and keep the lengths that a text lacks",
        rarity=COMMON,
        goes_with=["word_order", "beta"],
    ),
    FormulaSlip(POOLED_ORDERS, ["chrf"], _from_counts(_pooled_orders), rarity=RARE),
    FormulaSlip(PLAIN_MEAN, ["chrf"], lambda e, _: (e["precision"] + e["recall"]) / 2, rarity=RARE),
]
SLIPS: Slips[Compared] = [*wrong_texts(), subword_marks, *_FORMULAS]
CORPUS_SLIPS: Slips[Pooled] = [
    InputSlip("candidate and reference are swapped", swapped_sets),
    InputSlip(
        "only the first reference counts", lambda e: {"references": e.detail.first_references}
    ),
    subword_marks,
    FormulaSlip(
        "the mean of the segments’ own scores",
        ["chrf"],
        lambda e, key: segment_mean("chrF", e.detail.each(key)).formula,
        heavy=True,
        rarity=COMMON,
    ),
    *_FORMULAS,
]
