"""The sentence that explains an F1 of 0 beside an undefined precision or recall."""

from ..core.terms import Term


def why_f1_is_zero(precision: Term, recall: Term, whose: str = "") -> str:
    """Return the explanation with a leading space, or "" unless exactly one score is undefined.

    `whose` names the class or the type that the scores belong to.
    """
    if precision.defined == recall.defined:
        return ""
    name, cause = "precision", "predicted positives"
    if precision.defined:
        name, cause = "recall", "actual positives"
    subject = f"For {whose}, {name}" if whose else name.capitalize()
    return (
        f" {subject} is 0/0, which is undefined, because there are no {cause}. F1 is still 0, "
        "because its counts form, 2TP/(2TP + FP + FN), has TP = 0 and a denominator above 0."
    )
