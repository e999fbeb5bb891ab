"""The wording of standard errors and confidence intervals that several explanations share."""

from fractions import Fraction

from ..core.explanation import Stage
from ..core.terms import Step
from ..core.values import as_typed
from .standard_errors import USUAL_CONFIDENCE, Interval, wald, z_for

ABOUT_STDERR = (
    "The items are a sample of all the questions that could have been asked, so another sample "
    "would give another score. The standard error (SE) is the standard deviation of the score "
    "over such samples. Four times as many items make it half as large."
)


def about_squares(clusters: int, each: str, mean: str) -> str:
    """Return the sentences that explain SS, the sum of squares in the standard error of a mean."""
    if not clusters:
        return f"SS is the sum of the squared deviations of each item’s {each} from the {mean}."
    return (
        "The items fall into clusters, within which they tend to be right or wrong together. For "
        f"a clustered standard error, the deviations from the {mean} are added up within each of "
        f"the {clusters:,} clusters, and SS is the sum of the squares of those totals."
    )


def wilson_stages(
    score: Step, stderr: Step, interval: Interval, confidence: Fraction = USUAL_CONFIDENCE
) -> list[Stage]:
    """Return the stages that derive a score's confidence interval: roughly, and then Wilson's."""
    level = f"{as_typed(100 * confidence)}%"
    approximate = Stage(
        "Approximate the confidence interval",
        f"A {level} confidence interval is built so that, over many samples of items, {level} of "
        "such intervals contain the model’s true score. By the normal approximation, it is the "
        f"score plus or minus z = {float(z_for(confidence)):.2f} standard errors.",
        wald(score, stderr, confidence),
    )
    wilson = Stage(
        "Find the Wilson confidence interval",
        "The normal approximation is poor for a small test or a score near 0 or 1, so we report "
        "the Wilson interval. It moves the centre towards 0.5 and adjusts the margin, so that the "
        "limits stay between 0 and 1. On a large test the two intervals nearly agree.",
        interval.steps,
    )
    return [approximate, wilson]
