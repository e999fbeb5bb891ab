"""Other ways to a standard error or an interval."""

from collections.abc import Callable
from functools import partial

from ....working.explanation import Explanation
from ....working.slips import COMMON, FormulaSlip, Slips
from ....working.terms import Term, given, sqrt
from ....working.uncertainty import wald_limit, z_for
from .formula import Sureness

One = Explanation[Sureness]


def _plain_stderr(e: One, _: str = "") -> Term:
    return sqrt(e["score"] * (1 - e["score"]) / given("n", e.detail.n))


def _wald(stderr: Callable[[One], Term], e: One, key: str) -> Term:
    return wald_limit(e["score"], stderr(e), key, e.detail.confidence)


def _clopper_pearson(e: One, key: str) -> Term | None:
    from scipy.special import betaincinv

    right, wrong = e.detail.correct, e.detail.n - e.detail.correct
    tail = float(1 - e.detail.confidence) / 2
    if key == "low":
        return given("quantile", float(betaincinv(right, wrong + 1, tail))) if right else None
    return given("quantile", float(betaincinv(right + 1, wrong, 1 - tail))) if wrong else None


_ENDS = ["low", "high"]
SLIPS: Slips[Sureness] = [
    FormulaSlip(
        "the standard error divides by n, not by n − 1", ["stderr"], _plain_stderr, rarity=COMMON
    ),
    FormulaSlip(
        "z standard errors, which is half of an interval",
        ["stderr"],
        lambda e, _: z_for(e.detail.confidence) * e["stderr"],
    ),
    FormulaSlip(
        "the score ± z × √(p(1 − p)/n), Wald’s interval and statsmodels’ default",
        _ENDS,
        partial(_wald, _plain_stderr),
        rarity=COMMON,
    ),
    FormulaSlip("the score ± z standard errors", _ENDS, partial(_wald, lambda e: e["stderr"])),
    FormulaSlip("Clopper and Pearson’s exact interval, SciPy’s default", _ENDS, _clopper_pearson),
]
