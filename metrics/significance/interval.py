"""The standard error and the Wilson confidence interval of one score.

This module holds their formulas, explanation, mistakes and record.
"""

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import lru_cache, partial
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from .. import checks
from ..checks import InputError, Numeric, quoted
from ..core.evidence import Picture, Table
from ..core.explanation import Explanation, Outline, Stage, Story
from ..core.metric import AMOUNT, PART, SCORE, Metric
from ..core.mistakes import COMMON, FormulaMistake, Mistakes
from ..core.outline import Dial, Stop, Tile
from ..core.settings import Typed, values
from ..core.snippet import Files, Snippet
from ..core.source import Input, Source
from ..core.terms import Step, Term, given, instead, sqrt, step, typed
from ..core.values import as_typed, percent, plural, short
from ..formulas.standard_errors import Interval, stderr_of_share, wald_limit, wilson, z_for

# The statistical power: the probability that a test detects a true difference.
POWER = 0.8


class ScoreInterval(NamedTuple):
    correct: int
    n: int
    confidence: Fraction
    score: Step
    stderr: Step
    interval: Interval


One = Explanation[ScoreInterval]


def sureness(correct: int, n: int, confidence: Fraction) -> ScoreInterval:
    items = given("n", n)
    score = step("Score", given("right", correct, "matched") / items)
    stderr, interval = stderr_of_share(score, items), wilson(score, items, confidence)
    return ScoreInterval(correct, n, confidence, score, stderr, interval)


def items_needed(s: ScoreInterval) -> Step:
    """Return the number of items for each model that it takes to detect a gap of one point.

    It assumes two models near this score, an unpaired test, and a power of POWER.
    """
    # A score of 0 or 1 has no variance, so the centre of its interval is used instead.
    share = s.score if 0 < s.correct < s.n else s.interval.working[0]
    z = z_for(s.confidence) + given("z′", NormalDist().inv_cdf(POWER))
    gap = typed("gap", Fraction(1, 100))
    raw = step("Items needed", 2 * z**2 * share * (1 - share) / gap**2, "Needed")
    return instead(raw, given("items", math.ceil(float(raw))), "items come whole")


def level(s: ScoreInterval) -> str:
    return f"{as_typed(100 * s.confidence)}%"


def make_story(e: One) -> Story:
    s, needed = e.detail, short(e["items_needed"].value)
    summary = (
        f"{s.correct:,} right of {s.n:,} is {percent(s.score.value)}. The {level(s)} confidence "
        f"interval is {percent(e['low'].value)} to {percent(e['high'].value)}. To tell this model "
        f"from one that is a point better takes about {needed} items."
    )
    notes = []
    if s.stderr.value == 0:
        notes.append("With every item alike the standard error is 0, but the score is not certain.")
    stages = [
        Stage(
            "Take the score", f"The model got {s.correct:,} of {plural(s.n, 'item')}.", [s.score]
        ),
        Stage(
            "Estimate the standard error",
            "Another test of the same size would give another score. The usual size of that "
            "difference (the standard error) halves with four times as many items.",
            [s.stderr],
        ),
        Stage(
            "Find the confidence interval",
            f"An interval made this way (Wilson’s interval) holds the model’s true score about "
            f"{level(s)} of the time. It reaches roughly z standard errors each way, from a centre "
            "that leans towards one half, and so never passes 0 or 1.",
            s.interval.steps,
        ),
        Stage(
            "How many items would show a gap of one point?",
            "Say two models near this score truly differ by one point. With this many items each, "
            f"a test sees that {percent(POWER)} of the time, which is what z′ stands for. "
            "Comparing them item by item usually takes fewer.",
            [e["items_needed"]],
        ),
    ]
    return Story(summary, stages, notes)


DOTS = 40
# Each dot is the middle one of this many sorted, seeded draws, which keeps it steady during a drag.
_DRAWS_PER_DOT = 50
_SMALLEST, _LARGEST = 10, 100_000
_SIZES = [m * 10**e for e in range(4) for m in (10, 12, 15, 20, 25, 30, 40, 50, 60, 80)] + [
    _LARGEST
]


class Imagined(NamedTuple):
    now: Stop
    dots: int
    level: str


def _tiles(s: ScoreInterval) -> list[Tile]:
    return [
        Tile(s.score, "Share right", key="score"),
        Tile(s.stderr, "Uncertainty", key="stderr"),
        Tile(s.interval.low, "Could be as low as", key="low"),
        Tile(s.interval.high, "Or as high as", key="high"),
    ]


def _imagined_scores(s: ScoreInterval) -> list[float]:
    draws = np.random.default_rng(0).binomial(s.n, float(s.score), DOTS * _DRAWS_PER_DOT)
    return list(np.sort(draws)[_DRAWS_PER_DOT // 2 :: _DRAWS_PER_DOT] / s.n)


def _stop(s: ScoreInterval) -> Stop:
    along = math.log(s.n / _SMALLEST) / math.log(_LARGEST / _SMALLEST)
    places = {
        "x": min(max(along, 0), 1),
        "low": float(s.interval.low),
        "high": float(s.interval.high),
        **{f"dot{number}": score for number, score in enumerate(_imagined_scores(s))},
    }
    plausible = f"{percent(s.interval.low.value)} to {percent(s.interval.high.value)}"
    texts = {"x": f"{s.n:,}", "range": plausible, "spoken": f"{s.n:,} items: {plausible}"}
    for tile in _tiles(s):
        texts |= tile.texts
    return Stop(str(s.n), {name: round(float(x), 4) for name, x in places.items()}, texts)


@lru_cache(maxsize=32)
def _stops(rate: Fraction, confidence: Fraction) -> list[Stop]:
    return [_stop(sureness(round(rate * n), n, confidence)) for n in _SIZES]


def outline(e: One, rate: Fraction | None = None) -> Outline:
    """Return the outline for a page, with a dial for the number of items.

    Dragging the dial keeps the score as near to `rate` as whole items allow. By default, `rate` is
    the current score.
    """
    s, now = e.detail, _stop(e.detail)
    scores = _imagined_scores(s)
    row = f"{s.n:,}", percent(min(scores)), percent(max(scores))
    table = Table(("items", "lowest imagined score", "highest"), [row])
    picture = Picture("gaps.imagined", Imagined(now, DOTS, level(s)), table)
    stops = _stops(Fraction(s.correct, s.n) if rate is None else rate, s.confidence)
    return Outline(_tiles(s), e.stages, [picture], dial=Dial("size", now, stops))


def _confidence(written: Numeric) -> Fraction:
    confidence = checks.number(written, "The confidence")
    if 50 <= confidence < 100:
        confidence /= 100
    if not Fraction(1, 2) <= confidence <= Fraction(999_999, 1_000_000):
        raise InputError(f"The confidence must be from 0.5 to 0.999999, not {quoted(written)}.")
    return confidence


def interval(
    *, correct: Numeric, n: Numeric, confidence: Numeric = 0.95
) -> Explanation[ScoreInterval]:
    """Return the standard error and Wilson interval of `correct` right answers out of `n`.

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
        make_story=make_story,
        make_outline=outline,
    )


def _plain_stderr(e: One, _: str = "") -> Term:
    return sqrt(e["score"] * (1 - e["score"]) / given("n", e.detail.n))


def _wald(stderr: Callable[[One], Term], e: One, key: str) -> Term:
    return wald_limit(e["score"], stderr(e), key, e.detail.confidence)


def _clopper_pearson(e: One, key: str) -> Term | None:
    from scipy.special import betaincinv

    right, wrong = e.detail.correct, e.detail.n - e.detail.correct
    tail = float(1 - e.detail.confidence) / 2
    if key == "low":
        return given("quantile", float(betaincinv(right, wrong + 1, tail))) if right else None
    return given("quantile", float(betaincinv(right + 1, wrong, 1 - tail))) if wrong else None


_ENDS = ["low", "high"]
MISTAKES: Mistakes[ScoreInterval] = [
    FormulaMistake(
        "the standard error divides by n, not by n − 1", ["stderr"], _plain_stderr, rarity=COMMON
    ),
    FormulaMistake(
        "z standard errors, which is half of an interval",
        ["stderr"],
        lambda e, _: z_for(e.detail.confidence) * e["stderr"],
    ),
    FormulaMistake(
        "the score ± z × √(p(1 − p)/n), Wald’s interval and statsmodels’ default",
        _ENDS,
        partial(_wald, _plain_stderr),
        rarity=COMMON,
    ),
    FormulaMistake("the score ± z standard errors", _ENDS, partial(_wald, lambda e: e["stderr"])),
    FormulaMistake(
        "Clopper and Pearson’s exact interval, SciPy’s default", _ENDS, _clopper_pearson
    ),
]


def _snippets(e: One, _: Files | None) -> Iterator[Snippet]:
    s = e.detail
    code = f"""\
from statsmodels.stats.proportion import proportion_confint

low, high = proportion_confint({s.correct}, {s.n}, alpha={float(1 - s.confidence)}, method="wilson")
print("low", low)
print("high", high)
"""
    yield Snippet("statsmodels", code, _ENDS, ["confidence"])


INTERVAL = Metric(
    score=interval,
    title="a score’s interval",
    summary="the standard error and Wilson interval of one score",
    source=Source(
        [Input("correct", "items right", required=True), Input("n", "all items", required=True)],
        example={"correct": 37, "n": 50},
        perfect={"correct": 12, "n": 12},
    ),
    settings=[Typed("confidence", "Confidence", default=0.95, tries=values(0.9, 0.95, 0.99))],
    results={
        "score": SCORE,
        "stderr|low|high": PART,
        "items_needed": AMOUNT._replace(checkable=False),
    },
    usual=["low", "high", "stderr", "score"],
    mistakes=MISTAKES,
    snippets=_snippets,
)
