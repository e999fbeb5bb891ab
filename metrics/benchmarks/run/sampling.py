"""The chart of how a score varies from one sample of items to another."""

import math

from ...core.evidence import Chart, Table
from ...core.values import decimal

_MOST_BARS = 41
# The chart reaches this many standard errors to each side of the score.
_REACH = 4


def _binomial(k: int, n: int, p: float) -> float:
    ways = math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)
    return math.exp(ways + k * math.log(p) + (n - k) * math.log1p(-p))


def sampling_distribution(right: int, n: int, stderr: float) -> Chart:
    """Return the distribution of the score over samples of `n` items, if right/n were the truth.

    The score must lie strictly between 0 and 1.
    """
    score, reach = right / n, math.ceil(_REACH * stderr * n)
    spacing = math.ceil(2 * reach / _MOST_BARS)
    counts = range(right - reach // spacing * spacing, right + reach + 1, spacing)
    bars = [
        {
            "score": k / n,
            "start": (k - 0.44 * spacing) / n,
            "end": (k + 0.44 * spacing) / n,
            "probability": _binomial(k, n, score),
            "group": "Within one SE" if abs(k / n - score) <= stderr else "Further away",
        }
        for k in counts
        if 0 <= k <= n
    ]
    return Chart(
        "significance.sampling_distribution",
        {
            "bars": bars,
            "observed": [{"start": score, "label": f"if the true score is {score:.4g}"}],
        },
        f"The scores of other samples of {n:,} items vary by about {decimal(stderr)}.",
        Table(("true score", "standard error"), [(decimal(score), decimal(stderr))]),
    )
