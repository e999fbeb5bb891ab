from fractions import Fraction

from .... import checks
from ....checks import InputError, Numeric, quoted
from ....working.explanation import Explanation
from .formula import Sureness, items_needed, sureness
from .outline import outline
from .story import tell


def _confidence(typed: Numeric) -> Fraction:
    level = checks.number(typed, "The confidence")
    if 50 <= level < 100:
        level /= 100
    if not Fraction(1, 2) <= level <= Fraction(999_999, 1_000_000):
        raise InputError(f"The confidence must be from 0.5 to 0.999999, not {quoted(typed)}.")
    return level


def interval(*, correct: Numeric, n: Numeric, confidence: Numeric = 0.95) -> Explanation[Sureness]:
    """The standard error and Wilson interval of `correct` right answers out of `n`.

    >>> round(float(interval(correct=81, n=263)["low"]), 4)
    0.2553
    """
    if "%" in str(correct):
        raise InputError(
            "Give a count, not a percentage: 81% of 200 items is 162 right out of 200."
        )
    right, items = checks.whole(correct, "The number right"), checks.whole(n, "n")
    if not items:
        raise InputError("n is 0, so there is no score. Enter how many items the test has.")
    if right > items:
        raise InputError(f"{right:,} right is impossible out of only {items:,} items.")
    s = sureness(right, items, _confidence(confidence))
    return Explanation(
        metric="interval",
        title="How sure a score is",
        inputs={"correct": right, "n": items},
        settings={"confidence": s.confidence},
        results={
            "score": s.score,
            "stderr": s.stderr,
            "low": s.interval.low,
            "high": s.interval.high,
            "items_needed": items_needed(s),
        },
        headline=("score", "stderr", "low", "high"),
        detail=s,
        tell=tell,
        sketch=outline,
    )
