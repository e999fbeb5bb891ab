"""Standard errors of a mean, and the Wald and Wilson confidence intervals."""

from fractions import Fraction
from statistics import NormalDist
from typing import NamedTuple

from ..core.terms import Given, Step, Symbol, Term, because, given, sqrt, step

USUAL_CONFIDENCE = Fraction(95, 100)
_ONE_ITEM = "a standard error needs at least two items"


class Interval(NamedTuple):
    """A confidence interval. `working` holds the steps that lead to its two limits."""

    low: Step
    high: Step
    working: tuple[Step, ...] = ()

    @property
    def steps(self) -> list[Step]:
        return [*self.working, self.low, self.high]


def z_for(confidence: Fraction = USUAL_CONFIDENCE) -> Given:
    """Return the critical value z of the normal distribution for a two-sided confidence level."""
    return given("z", -NormalDist().inv_cdf(float((1 - confidence) / 2)))


def stderr_of_share(share: Term, n: Term) -> Step:
    """Return the standard error of a proportion.

    It divides by n − 1, as lm-evaluation-harness and Inspect do.
    """
    return step("Standard error", sqrt(share * (1 - share) / (n - 1)), "SE", undefined=_ONE_ITEM)


def stderr_of_mean(squares: Term, n: Term) -> Step:
    """Return the standard error of a mean. `squares` is the sum of squared deviations from it."""
    return step("Standard error", sqrt(squares / (n * (n - 1))), "SE", undefined=_ONE_ITEM)


def stderr_of_clusters(squares: Term, clusters: Term, n: Term) -> Step:
    """Return the cluster-robust standard error, as Inspect computes it.

    `squares` adds up, over the clusters, the square of the items' summed distances from the mean.
    """
    formula = sqrt(squares * clusters / (clusters - 1)) / n
    too_few = "a clustered standard error needs at least two clusters"
    return step("Standard error", formula, "SE", undefined=too_few)


def wald_limit(mean: Term, stderr: Term, key: str, confidence: Fraction = USUAL_CONFIDENCE) -> Term:
    """Return the "low" or the "high" limit of Wald's interval."""
    margin = z_for(confidence) * stderr
    return mean - margin if key == "low" else mean + margin


def wald(mean: Term, stderr: Term, confidence: Fraction = USUAL_CONFIDENCE) -> list[Step]:
    """Return the limits of the normal approximation: the mean ± z standard errors."""
    return [
        step(
            f"Wald {side} limit",
            wald_limit(mean, stderr, key, confidence),
            Symbol(key.title(), "Wald"),
        )
        for key, side in (("low", "lower"), ("high", "upper"))
    ]


def t_for(freedom: int) -> Given:
    """Return Student's critical value t for a 95% interval with `freedom` degrees of freedom."""
    from scipy.special import stdtrit

    return given("t", float(stdtrit(freedom, float((1 + USUAL_CONFIDENCE) / 2))))


def wilson_centre_and_margin(share: Term, n: Term, z: Term) -> tuple[Step, Step]:
    """Return the centre and the margin of the Wilson interval, for the critical value `z`."""
    centre = step("Centre", (n * share + z**2 / 2) / (n + z**2))
    return centre, step("Margin", z * sqrt(n * share * (1 - share) + z**2 / 4) / (n + z**2))


def wilson(share: Term, n: Term, confidence: Fraction = USUAL_CONFIDENCE) -> Interval:
    """Return the Wilson score interval for a proportion of `n` items."""
    centre, margin = wilson_centre_and_margin(share, n, z_for(confidence))
    # At a proportion of 0 or 1 the limit is exactly 0 or 1, and rounding must not move it past
    # that.
    low = because(0, "no item is right") if share.value == 0 else centre - margin
    high = because(1, "every item is right") if share.value == 1 else centre + margin
    return Interval(
        step("Lower limit", low, "Low"), step("Upper limit", high, "High"), (centre, margin)
    )
