"""pass@k (Chen et al. 2021): its score, explanation, mistakes and record.

pass@k is the probability that at least one of k sampled programs passes.
"""

from collections.abc import Callable
from typing import NamedTuple

from .. import checks, limits
from ..checks import InputError, Numeric
from ..core.evidence import Picture, Table
from ..core.explanation import Explanation, Outline, Stage, Story
from ..core.metric import PART, SCORE, Metric
from ..core.mistakes import COMMON, FormulaMistake, Mistakes
from ..core.outline import Tile
from ..core.source import Input, Source
from ..core.terms import Step, apply, because, given, step
from ..core.values import percent, plural


def pass_at_k(*, n: Numeric, c: Numeric, k: Numeric) -> Explanation[None]:
    """Return pass@k for one problem with n samples, of which c pass.

    A benchmark averages this over its problems.

    >>> pass_at_k(n=4, c=1, k=2)["pass_at_k"].value
    Fraction(1, 2)
    """
    size = checks.whole(n, "n, the number of samples,", 1, limits.SAMPLES)
    inputs = {
        "n": size,
        "c": checks.whole(c, "c, the samples that pass,", 0, limits.SAMPLES),
        "k": checks.whole(k, "k", 1, limits.SAMPLES),
    }
    for name, count in inputs.items():
        if count > size:
            raise InputError(
                f"{name} is {count:,}, but it cannot be more than n, which is {size:,}."
            )
    samples, passing, tries = (given(name, value) for name, value in inputs.items())
    all_fail = step(
        "All k fail",
        apply("choose", samples - passing, tries) / apply("choose", samples, tries),
        "Fail",
    )
    results = {
        "pass_at_k": step(f"pass@{tries.value}", 1 - all_fail),
        "shortcut": step("The biased shortcut", 1 - (1 - passing / samples) ** tries, "Shortcut"),
        "all_fail": all_fail,
    }
    return Explanation(
        metric="pass_at_k",
        title="pass@k",
        inputs=inputs,
        settings={},
        results=results,
        headline=("pass_at_k", "shortcut"),
        detail=None,
        make_story=_make_story,
        make_outline=lambda e: outline(e, lambda other: pass_at_k(n=n, c=c, k=other)["pass_at_k"]),
    )


def _make_story(e: Explanation[None]) -> Story:
    n, c, k = e.inputs.values()
    stages = [
        Stage(
            "Count the unlucky draws",
            f"Of all ways to pick {k:,} of the {plural(n, 'sample')}, "
            f"how many hold only the {n - c:,} that fail?",
            [e["all_fail"]],
        ),
        Stage(
            "Take the rest",
            "Every other draw holds a passing sample. The shortcut puts each sample back after "
            "drawing it, and so can come out too low.",
            [e["pass_at_k"], e["shortcut"]],
        ),
    ]
    summary = (
        f"Pick {k:,} of these {plural(n, 'sample')} at random, "
        f"and {percent(e['pass_at_k'].value)} of the time at least one passes."
    )
    return Story(summary, stages)


class Bar(NamedTuple):
    k: int
    chance: float
    says: str


class Tries(NamedTuple):
    n: int
    c: int
    k: int
    bars: list[Bar]


def outline(e: Explanation[None], with_tries: Callable[[int], Step]) -> Outline:
    n, c, k = e.inputs.values()
    shown = range(1, n + 1) if n <= 10 else sorted({1, 2, 5, 10, min(100, n), k, n})
    chances = {tries: with_tries(tries) for tries in shown}
    bars = [Bar(tries, float(chance), percent(chance.value)) for tries, chance in chances.items()]
    table = Table(("tries, k", "pass@k"), [[str(bar.k), bar.says] for bar in bars])
    tiles = [
        Tile(
            e["pass_at_k"], "The chance that a try passes" if k == 1 else "At least one try passes"
        ),
        Tile(e["shortcut"], "If a program could be drawn twice"),
    ]
    return Outline(tiles, e.stages, [Picture("board.tries", Tries(n, c, k, bars), table)])


MISTAKES: Mistakes[None] = [
    FormulaMistake(
        "the biased shortcut 1 − (1 − c/n)^k",
        ["pass_at_k"],
        lambda e, _: e["shortcut"].formula,
        effect="it puts each sample back after drawing it, and so comes out too low",
        rarity=COMMON,
    ),
    FormulaMistake(
        "the share of samples that pass, which is pass@1",
        ["pass_at_k"],
        lambda e, _: given("c", e.inputs["c"]) / given("n", e.inputs["n"]),
    ),
    FormulaMistake(
        "the problem counts as solved if any of the n samples passes, which is pass@n",
        ["pass_at_k"],
        lambda e, _: because(min(e.inputs["c"], 1), "all n samples are tried"),
    ),
]


COUNTS = {"n": "programs sampled", "c": "those that pass", "k": "tries allowed"}
PASS_AT_K = Metric(
    score=pass_at_k,
    title="pass@k",
    summary="the chance that one of k sampled programs passes",
    source=Source(
        [Input(name, meaning, required=True) for name, meaning in COUNTS.items()],
        example={"n": 20, "c": 3, "k": 5},
        perfect={"n": 4, "c": 4, "k": 1},
    ),
    results={"pass_at_k|shortcut": SCORE, "all_fail": PART},
    usual=["pass_at_k"],
    mistakes=MISTAKES,
)
