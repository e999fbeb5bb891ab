"""The standard error and the Wilson confidence interval of one score.

This module holds their formulas, explanation, mistakes and record.
"""

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import lru_cache, partial
from statistics import NormalDist
from typing import NamedTuple

from .. import checks
from ..checks import InputError, Numeric, quoted
from ..core.evidence import Chart, Table
from ..core.explanation import Explanation, Outline, Stage, Story
from ..core.exploration import Exploration, Sweep, decades, setting_of
from ..core.metric import AMOUNT, PART, SCORE, Metric
from ..core.mistakes import COMMON, FormulaMistake, Mistakes
from ..core.outline import Dial, Stop, Tile
from ..core.routes import Link
from ..core.settings import Typed, values
from ..core.snippet import Files, Snippet
from ..core.source import Input, Source
from ..core.terms import Step, Term, given, instead, sqrt, step, typed
from ..core.values import as_typed, decimal, percent, plural, short
from ..formulas.estimates import Estimate
from ..formulas.interval_stages import wald_stage, wilson_stage
from ..formulas.standard_errors import Interval, stderr_of_share, wald_limit, wilson, z_for
from ..formulas.wording import ABOUT_STDERR, WHY_N_MINUS_1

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


def score_interval(correct: int, n: int, confidence: Fraction) -> ScoreInterval:
    items = given("n", n)
    score = step("Score", given("right", correct, "matched") / items)
    stderr, interval = stderr_of_share(score, items), wilson(score, items, confidence)
    return ScoreInterval(correct, n, confidence, score, stderr, interval)


def items_needed(s: ScoreInterval) -> Step:
    """Return the number of items for each model that it takes to detect a difference of 0.01.

    It assumes two models near this score, an unpaired test, and a power of POWER.
    """
    # A score of 0 or 1 has no variance, so the centre of its interval is used instead.
    share = s.score if 0 < s.correct < s.n else s.interval.working[0]
    z = z_for(s.confidence) + given("z′", NormalDist().inv_cdf(POWER))
    gap = typed("d", Fraction(1, 100))
    raw = step("Items needed", 2 * z**2 * share * (1 - share) / gap**2, "N")
    return instead(
        raw, given("items", math.ceil(float(raw))), "the number is rounded up to a whole item"
    )


def level(s: ScoreInterval) -> str:
    return f"{as_typed(100 * s.confidence)}%"


def _limits(s: ScoreInterval) -> str:
    return Estimate("Score", s.score, s.interval.low, s.interval.high).limits


def make_story(e: One) -> Story:
    s, needed = e.detail, short(e["items_needed"].value)
    summary = (
        f"The model gets {s.correct:,} of {plural(s.n, 'item')} right, for a score of "
        f"{decimal(s.score.value)}. The {level(s)} confidence interval of its true score is "
        f"{_limits(s)}."
    )
    notes = []
    if s.stderr.value == 0:
        notes.append(
            "Every item has the same result, so the standard error is 0. The true score is still "
            "uncertain, as the confidence interval shows."
        )
    stages = [
        Stage(
            "Compute the score",
            "The score is the model’s accuracy: the proportion of the n items (questions) that it "
            "gets right.",
            [s.score],
        ),
        Stage("Estimate the standard error", f"{ABOUT_STDERR} {WHY_N_MINUS_1}", [s.stderr]),
        wald_stage(s.score, s.stderr, "score", level(s), s.confidence),
        wilson_stage(s.score, s.stderr, s.interval, s.confidence),
        Stage(
            "Find the test size that detects a difference of 0.01",
            "Suppose that two models near this score truly differ by d = 0.01. With about "
            f"{needed} items for each, a significance test detects that {percent(POWER)} of the "
            "time. This probability is the test’s power, and z′ is its normal quantile. A paired "
            "test, on the same items, usually needs fewer.",
            [e["items_needed"]],
            key="power",
        ),
    ]
    return Story(summary, stages, notes)


_SMALLEST, _LARGEST = 10, 100_000
_SIZES = [m * 10**e for e in range(4) for m in (10, 12, 15, 20, 25, 30, 40, 50, 60, 80)] + [
    _LARGEST
]


def _tiles(s: ScoreInterval) -> list[Tile]:
    return [
        Tile(s.score, name="Score (accuracy)", key="score"),
        Tile(s.stderr, detail="typical sampling error", key="stderr"),
        Tile(s.interval.low, detail=f"{level(s)} Wilson interval", key="low"),
        Tile(s.interval.high, detail=f"{level(s)} Wilson interval", key="high"),
    ]


class _AtSize(NamedTuple):
    """The chart's row and the dial's texts for one size of test."""

    n: int
    row: dict[str, object]
    texts: dict[str, str]

    def stop(self, smallest: int, largest: int) -> Stop:
        """Return the dial's stop, on a log axis between these two sizes."""
        along = math.log(self.n / smallest) / math.log(largest / smallest)
        return Stop(str(self.n), {"x": round(along, 4)}, self.texts)


def _at_size(s: ScoreInterval, is_now: bool = False) -> _AtSize:
    row = {
        "value": str(s.n),
        "is_now": is_now,
        "n": float(s.n),
        "score": float(s.score),
        "low": float(s.interval.low),
        "high": float(s.interval.high),
        "low_label": f"lower limit {decimal(s.interval.low.value)}",
        "high_label": f"upper limit {decimal(s.interval.high.value)}",
        "handle": f"◂ n = {s.n:,} ▸",
    }
    texts = {"spoken": f"{s.n:,} items: {_limits(s)}"}
    for tile in _tiles(s):
        texts |= tile.texts
    return _AtSize(s.n, row, texts)


@lru_cache(maxsize=32)
def _at_every_size(rate: Fraction, confidence: Fraction) -> list[_AtSize]:
    return [_at_size(score_interval(round(rate * n), n, confidence)) for n in _SIZES]


def outline(e: One, rate: Fraction | None = None) -> Outline:
    """Return the outline for a page, with a dial for the number of items.

    Dragging the dial keeps the score as near to `rate` as whole items allow. By default, `rate` is
    the current score.
    """
    s, now = e.detail, _at_size(e.detail, is_now=True)
    usual = _at_every_size(Fraction(s.correct, s.n) if rate is None else rate, s.confidence)
    sizes = sorted([now, *(x for x in usual if x.n != s.n)], key=lambda x: x.n)
    ends = sizes[0].n, sizes[-1].n
    chart = Chart(
        "intervals.by_size",
        {"sizes": [x.row for x in sizes]},
        f"The {level(s)} confidence interval narrows as the test grows. At {now.texts['spoken']}.",
        Table(("items", "confidence interval"), [(f"{s.n:,}", _limits(s))]),
    )
    dial = Dial("size", now.stop(*ends), [x.stop(*ends) for x in sizes], "The number of items")
    stages = [stage for stage in e.stages if stage.key != "power"]
    return Outline(_tiles(s), stages, [chart], dial=dial)


def _confidence(written: Numeric) -> Fraction:
    confidence = checks.number(written, "The confidence level")
    if 50 <= confidence < 100:
        confidence /= 100
    if not Fraction(1, 2) <= confidence <= Fraction(999_999, 1_000_000):
        raise InputError(
            f"The confidence level must be from 0.5 to 0.999999, not {quoted(written)}."
        )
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
    s = score_interval(right, items, _confidence(confidence))
    return Explanation(
        metric="interval",
        title="The confidence interval of a score",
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
        "the margin of error (z standard errors) is given in place of the standard error",
        ["stderr"],
        lambda e, _: z_for(e.detail.confidence) * e["stderr"],
    ),
    FormulaMistake(
        "the interval is Wald’s, the score ± z × √(p(1 − p)/n), which is statsmodels’ default",
        _ENDS,
        partial(_wald, _plain_stderr),
        rarity=COMMON,
    ),
    FormulaMistake(
        "the interval is the score ± z standard errors",
        _ENDS,
        partial(_wald, lambda e: e["stderr"]),
    ),
    FormulaMistake(
        "the interval is Clopper and Pearson’s exact one, which is SciPy’s default",
        _ENDS,
        _clopper_pearson,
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


def _sweeps(e: One) -> Iterator[Sweep]:
    rate, limits = Fraction(e.detail.correct, e.detail.n), ["high", "score", "low"]
    yield Sweep(
        key="n",
        label="Items in the test, n",
        axis="Items in the test, n",
        says="The same share of the items is right, rounded to whole items. Four times as many "
        "items make the interval about half as wide.",
        present=e.detail.n,
        values=decades(1, 5),
        arguments=lambda n: {"n": int(n), "correct": round(rate * n)},
        results=limits,
        scale="log",
    )
    yield Sweep(
        key="confidence",
        label="Confidence level",
        axis="Confidence level",
        says="The test stays the same. To be surer of holding the true score, an interval must be "
        "wider.",
        present=e.settings["confidence"],
        values=[Fraction(n, 100) for n in (*range(50, 90, 2), *range(90, 100))],
        arguments=setting_of("confidence"),
        results=limits,
        scale="linear",
    )


INTERVAL = Metric(
    score=interval,
    title="a score’s confidence interval",
    summary="the standard error and Wilson confidence interval of one score",
    source=Source(
        [
            Input("correct", "the number of items answered right", required=True),
            Input("n", "the number of items in the test", required=True),
        ],
        example={"correct": 37, "n": 50},
        perfect={"correct": 12, "n": 12},
    ),
    settings=[Typed("confidence", "Confidence level", default=0.95, tries=values(0.9, 0.95, 0.99))],
    results={
        "score": SCORE,
        "stderr|low|high": PART,
        "items_needed": AMOUNT._replace(checkable=False),
    },
    usual=["low", "high", "stderr", "score"],
    mistakes=MISTAKES,
    snippets=_snippets,
    exploration=Exploration(sweeps=_sweeps),
    link=Link("difference", lambda e: {"source": "one", **e.inputs}),
)
