"""The adjusted Wald interval of a paired difference (Bonett and Price 2012)."""

from fractions import Fraction

from ...core.terms import Step, Term, apply, in_decimals, instead, sqrt, step
from ...formulas.standard_errors import Interval, wald_limit


def _limit(title: str, symbol: str, formula: Term) -> Step:
    """Return a limit, cut off at the largest possible lead."""
    if abs(float(formula)) > 1:
        formula = apply("min", 1, formula) if formula > 0 else apply("max", -1, formula)
    return in_decimals(step(title, formula, symbol))


def adjusted_wald(only_a: Term, only_b: Term, n: Term, confidence: Fraction) -> Interval:
    """Return Wald's interval after one imaginary item is added to each model's wins."""
    size = step("Adjusted number of items", n + 2, "n′")
    a = in_decimals(step("Adjusted share of only A right", (only_a + 1) / size, "a"))
    b = in_decimals(step("Adjusted share of only B right", (only_b + 1) / size, "b"))
    centre = in_decimals(step("Adjusted difference", a - b, "Difference′"))
    stderr = in_decimals(
        step("Adjusted standard error", sqrt((a + b - (a - b) ** 2) / size), "SE′")
    )
    low, high = (
        _limit(title, key.title(), wald_limit(centre, stderr, key, confidence))
        for key, title in (("low", "Lower limit"), ("high", "Upper limit"))
    )
    return Interval(low, high, (size, a, b, centre, stderr))


def holds_zero(interval: Interval) -> bool:
    return bool(interval.low <= 0 <= interval.high)


def extended_to_zero(interval: Interval) -> Interval:
    """Extend an interval that excludes 0, by moving its nearer limit to 0."""
    reason = "the interval must include 0 when the difference is not significant"
    if interval.low > 0:
        return interval._replace(low=instead(interval.low, 0, reason))
    return interval._replace(high=instead(interval.high, 0, reason))
