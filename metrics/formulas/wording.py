"""The wording of standard errors and confidence intervals that several explanations share."""

from collections.abc import Sequence
from fractions import Fraction

from ..core.explanation import Stage
from ..core.terms import Step
from ..core.values import as_typed
from .estimates import decimals_alike
from .standard_errors import USUAL_CONFIDENCE, Interval, wald, z_for

ABOUT_STDERR = (
    "The items are a sample of all the questions that could have been asked, so another sample "
    "would give another score. The standard error (SE) is the standard deviation of the score "
    "over such samples. Four times as many items make it half as large."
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


def about_gaffke(approximate: Sequence[Step], low: Step, high: Step) -> str:
    """Return the sentences that say what Gaffke's interval is, and how far it moves the limits."""
    says = (
        "So we report Gaffke’s interval, a more cautious refinement. It has no short formula: the "
        "computer searches for its limits."
    )
    if not all(limit.defined for limit in approximate):
        return says
    moves = [float(new) - float(old) for old, new in zip(approximate, (low, high), strict=True)]
    lower, upper = (
        f"{'down' if move < 0 else 'up'} by {size}"
        for move, size in zip(moves, decimals_alike([abs(x) for x in moves]), strict=True)
    )
    return f"{says} Here it moves the lower limit {lower}, and the upper limit {upper}."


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
