"""How far the luck of the draw can move an average: its standard error and interval."""

from fractions import Fraction
from statistics import NormalDist
from typing import NamedTuple

from .terms import Given, Step, Term, apply, because, given, sqrt, step

USUAL_CONFIDENCE = Fraction(95, 100)
_ONE_ITEM = "one item shows no spread"


class Interval(NamedTuple):
    """`working` are the steps that lead to the two ends."""

    low: Step
    high: Step
    working: tuple[Step, ...] = ()

    @property
    def steps(self) -> list[Step]:
        return [*self.working, self.low, self.high]


def z_for(confidence: Fraction = USUAL_CONFIDENCE) -> Given:
    """So many standard errors on either side hold this share of a normal distribution."""
    return given("z", -NormalDist().inv_cdf(float((1 - confidence) / 2)))


def stderr_of_share(share: Term, n: Term) -> Step:
    """With n − 1, as lm-evaluation-harness and Inspect have it."""
    return step("Standard error", sqrt(share * (1 - share) / (n - 1)), "SE", undefined=_ONE_ITEM)


def stderr_of_mean(squares: Term, n: Term) -> Step:
    """`squares` is the sum of the squared distances from the mean."""
    return step("Standard error", sqrt(squares / (n * (n - 1))), "SE", undefined=_ONE_ITEM)


def wilson(share: Term, n: Term, confidence: Fraction = USUAL_CONFIDENCE) -> Interval:
    z = z_for(confidence)
    centre = step("Centre", (share + z**2 / (2 * n)) / (1 + z**2 / n))
    spread = sqrt(share * (1 - share) / n + (z / (2 * n)) ** 2)
    margin = step("Margin", z * spread / (1 + z**2 / n))
    # At either end the two are equal, and rounding must not put the interval past 0 or 1.
    low = because(0, "none is right") if share.value == 0 else centre - margin
    high = because(1, "all are right") if share.value == 1 else centre + margin
    return Interval(step("Low end", low, "Low"), step("High end", high, "High"), (centre, margin))


def normal_interval(
    mean: Term, stderr: Term, lowest: int, confidence: Fraction = USUAL_CONFIDENCE
) -> Interval:
    """Cut off at `lowest` and at 1."""
    z = z_for(confidence)
    return Interval(
        step("Low end", apply("max", lowest, mean - z * stderr), "Low"),
        step("High end", apply("min", 1, mean + z * stderr), "High"),
    )
