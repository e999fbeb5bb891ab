"""One score's standard error and Wilson interval, and the items that a small gap needs."""

import math
from fractions import Fraction
from statistics import NormalDist
from typing import NamedTuple

from ....working.terms import Step, given, instead, step, typed
from ....working.uncertainty import Interval, stderr_of_share, wilson, z_for

# A real gap should be seen this often.
POWER = 0.8


class Sureness(NamedTuple):
    correct: int
    n: int
    confidence: Fraction
    score: Step
    stderr: Step
    interval: Interval


def sureness(correct: int, n: int, confidence: Fraction) -> Sureness:
    items = given("n", n)
    score = step("Score", given("right", correct, "matched") / items)
    stderr, interval = stderr_of_share(score, items), wilson(score, items, confidence)
    return Sureness(correct, n, confidence, score, stderr, interval)


def items_needed(s: Sureness) -> Step:
    """For each of two models near this score, tested apart, to show a true gap of one point."""
    # A score of 0 or 1 has no spread, so the centre of its interval stands in for it.
    share = s.score if 0 < s.correct < s.n else s.interval.working[0]
    z = z_for(s.confidence) + given("z′", NormalDist().inv_cdf(POWER))
    gap = typed("gap", Fraction(1, 100))
    raw = step("Items needed", 2 * z**2 * share * (1 - share) / gap**2, "Needed")
    return instead(raw, given("items", math.ceil(float(raw))), "items come whole")
