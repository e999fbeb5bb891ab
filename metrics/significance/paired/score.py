"""Two models on the same items, compared from four counts."""

from ... import checks
from ...checks import InputError, Numeric
from ...core.explanation import Explanation
from ...core.terms import apply, given, step
from .explain import make_story, outline
from .formula import Paired

COUNTS = {
    "both": "Both right",
    "only_a": "Only A right",
    "only_b": "Only B right",
    "neither": "Neither right",
}


def paired(
    *, both: Numeric, only_a: Numeric, only_b: Numeric, neither: Numeric, tries: Numeric = 1
) -> Explanation[Paired]:
    """Return the difference A minus B, with its confidence interval and McNemar's exact p-value.

    If the leader was the best of several `tries`, the result `p_best` is the p-value with
    Bonferroni's correction.

    >>> round(float(paired(both=0, only_a=70, only_b=59, neither=0)["p_value"]), 6)
    0.378688
    """
    typed = zip(COUNTS.items(), (both, only_a, only_b, neither), strict=True)
    counts = {name: checks.whole(count, f"“{label}”") for (name, label), count in typed}
    if not any(counts.values()):
        raise InputError("All four counts are 0, so there are no items to compare the models on.")
    attempts = checks.whole(tries, "The number of tries", low=1)
    pairs = Paired(**counts, tries=attempts)
    results = pairs.results
    if attempts > 1:
        bound = apply("min", 1, given("tries", attempts) * pairs.p_value)
        results["p_best"] = step("Corrected p-value", bound, "p′")
    return Explanation(
        metric="paired",
        title="Two models on the same items",
        inputs=counts,
        settings={"tries": attempts},
        results=results,
        headline=("difference", "p_value"),
        detail=pairs,
        make_story=make_story,
        make_outline=outline,
    )
