"""The stages that derive a confidence interval: the textbook's, Wilson's and Gaffke's.

A stage with the key CHECK verifies a limit. Only the full list of steps shows it.
"""

from collections.abc import Iterator
from fractions import Fraction

from ..core.evidence import Table
from ..core.explanation import Stage
from ..core.terms import Step, Symbol, Term, because, given, step
from ..core.values import decimal
from .gaffke import GaffkeInterval
from .standard_errors import USUAL_CONFIDENCE, Interval, wald, wald_limit, z_for

CHECK = "check"
_MOST_VALUES = 8


def about_interval(noun: str, level: str = "95%") -> str:
    """Return the sentences that define the confidence interval of a score or a difference."""
    return (
        f"The true {noun} is the {noun} on all possible questions. A {level} confidence interval "
        f"is a range that contains it for {level} of all samples of items."
    )


def textbook_stage(
    mean: Term, stderr: Term, noun: str, level: str, confidence: Fraction = USUAL_CONFIDENCE
) -> Stage:
    """Return the stage of the normal approximation: the mean ± z standard errors."""
    says = (
        f"{about_interval(noun, level)} The textbook interval is the {noun} ± z "
        f"standard errors. Here z = {float(z_for(confidence)):.2f}, because {level} of a normal "
        "distribution (the bell curve) lies that close to its mean."
    )
    return Stage("Find the textbook interval", says, wald(mean, stderr, confidence), key="textbook")


def _textbook_fault(score: Step, stderr: Step, confidence: Fraction) -> str:
    """Return a sentence on how the textbook interval fails on this input, or "" if it does not."""
    if not stderr.defined:
        return ""
    if not stderr.value:
        return " Here it would have no width, because the standard error is 0."
    for key in "low", "high":
        limit = float(wald_limit(score, stderr, key, confidence))
        if not 0 <= limit <= 1:
            return f" Here it would reach {decimal(limit)}, which is not a possible score."
    return ""


def wilson_stage(
    score: Step, stderr: Step, interval: Interval, confidence: Fraction = USUAL_CONFIDENCE
) -> Stage:
    """Return the stage that defines the Wilson interval, and checks the definition at one limit."""
    z = float(z_for(confidence))
    limit, sign = (interval.low, "+") if score.value else (interval.high, "−")
    p, its_stderr = decimal(float(limit)), decimal(abs(float(score) - float(limit)) / z)
    says = (
        f"The score ± z standard errors, with z = {z:.2f}, is a poor interval for a small test or "
        f"a score near 0 or 1.{_textbook_fault(score, stderr, confidence)} We report the Wilson "
        "interval. A true score p has the standard error √(p(1 − p)/n), and the interval holds "
        "every p that is within z of its own standard errors of the observed score. For example, "
        f"p = {p} has a standard error of {its_stderr}, and {p} {sign} {z:.2f} × {its_stderr} just "
        f"reaches {decimal(score.value)}. Solving for both such p gives these formulas."
    )
    return Stage("Find the Wilson confidence interval", says, interval.steps, key="reported")


def about_gaffke(gaffke: GaffkeInterval, confidence: Fraction = USUAL_CONFIDENCE) -> str:
    """Return the sentences that say what Gaffke's interval is, and why it is the one reported."""
    return (
        "The bell curve fits badly when some outcome is rare, so we report an interval that does "
        f"not use it (Gaffke’s). It imitates other test sets by weighting the items at random, as "
        f"the bootstrap does. Each possible true {gaffke.noun} gets a p-value from how often those "
        "test sets reach it, and the interval keeps the values whose p-value is at least "
        f"{float(1 - confidence):.3g}."
    )


def gaffke_check(gaffke: GaffkeInterval, low: Step) -> Iterator[Stage]:
    """Yield the stage that checks the lower limit with the beta distribution, if that is used."""
    if not (fit := gaffke.beta_at(float(low))):
        return
    (up, up_squares), (down, down_squares) = (
        (given(Symbol("S", side), total), given(Symbol("SS", side), squares))
        for side, (total, squares) in (("above", fit.above), ("below", fit.below))
    )
    scale = down_squares / down
    reason = "that is scipy.stats.beta.cdf(x, a, b)"
    steps = [
        step("First shape parameter", up**2 / up_squares, "a"),
        step("Second shape parameter", down**2 / down_squares, "b"),
        step("Cut-off", scale / (up_squares / up + scale), "x"),
        step("Probability below the limit", because(fit.probability, reason), "P(X ≤ x)"),
    ]
    says = (
        "Gaffke’s test adds one extra item at the worst or the best value, and imitates other "
        "test sets by giving all items random weights (a Dirichlet distribution). We do not draw "
        "the weights, but approximate their effect with a beta distribution (Satterthwaite’s "
        "method), and search for the limit at which its tail probability is right. To check the "
        "lower limit, take each item’s distance from it, including that of the extra item. S adds "
        "up the distances above or below the limit, and SS their squares. The upper limit is "
        "checked in the same way, with all signs reversed."
    )
    if any(size > 1 for _, size in gaffke.tally):
        says += " A cluster counts as one item, and its distance is multiplied by its size."
    tables = []
    if len(gaffke.tally) <= _MOST_VALUES:
        rows = [
            (f"{x:.4g}".replace("-", "−"), f"{n:,.0f}", decimal(d))
            for x, n, d in gaffke.distances(float(low))
            if n
        ]
        rows[-1] = (f"{rows[-1][0]} (extra)", *rows[-1][1:])
        tables = [Table(("value", "items", "distance from the limit"), rows)]
    yield Stage("Check the lower limit", says, steps, tables, CHECK)
