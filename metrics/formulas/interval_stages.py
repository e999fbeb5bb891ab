"""The stages that derive a confidence interval: Wald's and Wilson's."""

from fractions import Fraction

from ..core.explanation import Stage
from ..core.terms import Step, Term
from ..core.values import decimal
from .standard_errors import USUAL_CONFIDENCE, Interval, wald, wald_limit, z_for


def about_interval(noun: str, level: str = "95%", items: str = "items") -> str:
    """Return the sentences that define the confidence interval of a score or a difference."""
    return (
        f"The true {noun} is the {noun} on all possible {items}. Each new test set would give "
        f"another {level} confidence interval, and {level} of those would contain it."
    )


def wald_stage(
    mean: Term, stderr: Term, noun: str, level: str, confidence: Fraction = USUAL_CONFIDENCE
) -> Stage:
    """Return the stage of the normal approximation: the mean ± z standard errors."""
    says = (
        f"{about_interval(noun, level)} The simplest one is the normal approximation, or Wald "
        f"interval: the {noun} ± z standard errors. Here z = {float(z_for(confidence)):.2f}, "
        f"because {level} of a normal distribution (the bell curve) lies that close to its mean."
    )
    limits = wald(mean, stderr, confidence)
    return Stage("Approximate the confidence interval", says, limits, key="wald")


def _wald_fault(score: Step, stderr: Step, confidence: Fraction) -> str:
    """Return a sentence on how the Wald interval fails on this input, or "" if it does not."""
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
        f"a score near 0 or 1.{_wald_fault(score, stderr, confidence)} We report the Wilson "
        "interval, which does not use the SE above. It tries each possible true score p, whose "
        "standard error would be √(p(1 − p)/n), and keeps p if the observed score lies within z "
        f"such standard errors of it. For example, p = {p} has a standard error of {its_stderr}, "
        f"and {p} {sign} {z:.2f} × {its_stderr} just reaches {decimal(score.value)}. Solving for "
        "both such p gives these formulas."
    )
    return Stage("Find the Wilson confidence interval", says, interval.steps, key="reported")
