"""The wording of standard errors and confidence intervals that several explanations share."""

from fractions import Fraction

from ..core.explanation import Stage
from ..core.terms import Step
from ..core.values import as_typed, decimal
from .standard_errors import USUAL_CONFIDENCE, Interval, wald, z_for

ABOUT_STDERR = (
    "The items are a sample of all the questions that could have been asked, so another sample "
    "would give another score. The standard error (SE) is the standard deviation of the score "
    "over such samples. Four times as many items make it half as large."
)
ABOUT_STDERR_OF_DIFFERENCE = (
    "The standard error (SE) is the standard deviation of the difference over test sets of this "
    "size."
)
WHY_N_MINUS_1 = "We divide by n − 1, not n, because a sample slightly understates the variation."


def about_squares(clusters: int, each: str, mean: str) -> str:
    """Return the sentences that explain SS, the sum of squares in the standard error of a mean."""
    if not clusters:
        return (
            f"SS is the sum of the squared deviations of each item’s {each} from the {mean}. "
            f"{WHY_N_MINUS_1}"
        )
    return (
        "The items fall into clusters, within which they tend to be right or wrong together. For "
        f"a clustered standard error, the deviations from the {mean} are added up within each of "
        f"the {clusters:,} clusters, and SS is the sum of the squares of those totals."
    )


def _about_wilson(score: Step, interval: Interval, z: float) -> str:
    """Return the sentences that give the idea of Wilson's interval, and check it at one limit."""
    limit, sign = (interval.low, "+") if score.value else (interval.high, "−")
    p, stderr = decimal(float(limit)), decimal(abs(float(score) - float(limit)) / z)
    return (
        "The approximation is poor for a small test or a score near 0 or 1, so we report the "
        "Wilson interval. Suppose that the true score is p. The standard error is then "
        "√(p(1 − p)/n), with n instead of n − 1 because nothing is estimated from the sample. We "
        f"keep p in the interval if the observed score is at most {z:.2f} standard errors away. "
        f"For example, p = {p} has a standard error of {stderr}, and {p} {sign} {z:.2f} × {stderr} "
        f"just reaches {decimal(score.value)}, so it is the {limit.title.lower()}. The formulas "
        "give both limits directly."
    )


def wilson_stages(
    score: Step, stderr: Step, interval: Interval, confidence: Fraction = USUAL_CONFIDENCE
) -> list[Stage]:
    """Return the stages that derive a score's confidence interval: roughly, and then Wilson's."""
    level, z = f"{as_typed(100 * confidence)}%", float(z_for(confidence))
    approximate = Stage(
        "Approximate the confidence interval",
        "The model’s true score is its score on all possible questions. Over many samples of "
        f"items, {level} of all {level} confidence intervals contain it. By the normal "
        f"approximation, the interval is the score plus or minus z = {z:.2f} standard errors, "
        f"because {level} of a normal distribution (the bell curve) lies that close to its mean. "
        "This is the quick check to do by hand, and the next step refines it.",
        wald(score, stderr, confidence),
    )
    says = _about_wilson(score, interval, z)
    wilson = Stage("Find the Wilson confidence interval", says, interval.steps)
    return [approximate, wilson]
