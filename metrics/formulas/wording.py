"""The wording of standard errors that several explanations share."""

ABOUT_STDERR = (
    "The items are a sample of all the questions that could have been asked, so another sample "
    "would give another score. The standard error (SE) is the standard deviation of the score "
    "over such samples. Four times as many items make it half as large."
)
ABOUT_STDERR_OF_DIFFERENCE = (
    "Another test set of this size would give another difference. The standard error (SE) is the "
    "standard deviation of the difference over such test sets."
)
WHY_N_MINUS_1 = (
    "Many textbooks divide by n. We use n − 1, as evaluation tools do, because a sample slightly "
    "understates the variation."
)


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
