"""pass@k (Chen et al. 2021): its score, explanation, mistakes and record.

pass@k is the probability that at least one of k sampled programs passes.
"""

from collections.abc import Iterator

from .. import checks, limits
from ..checks import InputError, Numeric
from ..core.evidence import Chart, Picture, Table
from ..core.explanation import Explanation, Outline, Stage, Story
from ..core.exploration import Exploration, Sweep, setting_of, whole_numbers
from ..core.metric import PART, SCORE, Metric
from ..core.mistakes import COMMON, FormulaMistake, Mistakes
from ..core.outline import Tile
from ..core.routes import Link
from ..core.source import Input, Source
from ..core.terms import apply, because, given, step
from ..core.values import decimal, plural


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
        "Probability that all k fail",
        apply("choose", samples - passing, tries) / apply("choose", samples, tries),
        "P(all fail)",
    )
    results = {
        "pass_at_k": step(f"pass@{tries.value}", 1 - all_fail),
        "shortcut": step("Biased estimate", 1 - (1 - passing / samples) ** tries, "Biased"),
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
        make_outline=outline,
    )


def _make_story(e: Explanation[None]) -> Story:
    n, c, k = e.inputs.values()
    stages = [
        Stage(
            "Find the probability that every attempt fails",
            f"The model wrote n = {plural(n, 'program')} (samples) for one problem, and the tests "
            f"accept c = {c:,}. We draw k = {k:,} at random, without replacement. The binomial "
            "coefficient “n choose k” counts all possible draws, and “n − c choose k” counts the "
            "draws in which every program fails.",
            [e["all_fail"]],
        ),
        Stage(
            "Take the complement",
            "Every other draw has at least one program that passes, so pass@k is 1 minus that "
            "probability. It describes these n programs, and only estimates the true pass@k: the "
            "probability that at least one of k newly written programs would pass. The estimate is "
            "unbiased, which means that its mean over many sets of n programs is the true value.",
            [e["pass_at_k"]],
        ),
        Stage(
            "Compare with the biased estimate",
            "A simpler formula multiplies the failure rate, 1 − c/n, by itself for k attempts. "
            "That lets the same failing program be drawn twice, so for k above 1 it is biased: on "
            "average, it comes out too low.",
            [e["shortcut"]],
        ),
    ]
    summary = (
        f"If we draw {k:,} of the {plural(n, 'program')} at random, the probability that at "
        f"least one passes is {decimal(e['pass_at_k'].value)}."
    )
    return Story(summary, stages)


_POINTS = 20


def _chart(e: Explanation[None]) -> Chart:
    """Return a chart of pass@k against k. Its points are closest where k is small."""
    n, c, k = e.inputs.values()
    spread = {round(n ** (point / _POINTS)) for point in range(_POINTS + 1)}
    shown = range(1, n + 1) if n <= _POINTS else sorted({k, *spread})
    at = {other: pass_at_k(n=n, c=c, k=other) for other in shown}
    curve = [{"k": other, "probability": float(its["pass_at_k"])} for other, its in at.items()]
    label = f"pass@{k} = {decimal(e['pass_at_k'].value)}"
    point = [{"k": k, "probability": float(e["pass_at_k"]), "label": label}]
    rows = [[f"{other:,}", decimal(its["pass_at_k"].value)] for other, its in at.items()]
    return Chart(
        "benchmarks.pass_at_k",
        {"curve": curve, "point": point},
        f"pass@k against the number of attempts, k. Here {label}.",
        Table(("attempts, k", "pass@k"), rows),
    )


def outline(e: Explanation[None]) -> Outline:
    n, c, _ = e.inputs.values()
    tiles = [Tile(e["pass_at_k"], detail="the probability that at least one attempt passes")]
    table = Table(("programs", "that pass"), [(f"{n:,}", f"{c:,}")])
    return Outline(tiles, e.stages, [_chart(e), Picture("board.samples", (n, c), table)])


MISTAKES: Mistakes[None] = [
    FormulaMistake(
        "the biased estimate 1 − (1 − c/n)^k is used",
        ["pass_at_k"],
        lambda e, _: e["shortcut"].formula,
        effect="it draws the samples with replacement, and so comes out too low",
        rarity=COMMON,
    ),
    FormulaMistake(
        "the proportion of samples that pass is given, which is pass@1",
        ["pass_at_k"],
        lambda e, _: given("c", e.inputs["c"]) / given("n", e.inputs["n"]),
    ),
    FormulaMistake(
        "the problem counts as solved if any of the n samples passes, which is pass@n",
        ["pass_at_k"],
        lambda e, _: because(min(e.inputs["c"], 1), "all n samples are tried"),
    ),
]


COUNTS = {"n": "programs sampled", "c": "programs that pass", "k": "attempts allowed"}


def sweeps(e: Explanation[None]) -> Iterator[Sweep]:
    n = e.inputs["n"]
    says = {
        "c": "More or fewer of the same n programs pass, and k stays the same.",
        "k": "The same programs are drawn in larger or smaller groups.",
    }
    for name, fewest in ("c", 0), ("k", 1):
        yield Sweep(
            key=name,
            label=f"{COUNTS[name].capitalize()}, {name}",
            axis=f"{COUNTS[name].capitalize()}, {name}",
            says=says[name],
            present=e.inputs[name],
            values=whole_numbers(fewest, n),
            arguments=setting_of(name),
            results=["pass_at_k", "shortcut"],
            names={"pass_at_k": "pass@k"},
        )


PASS_AT_K = Metric(
    score=pass_at_k,
    title="pass@k",
    summary="the probability that at least one of k sampled programs passes",
    source=Source(
        [Input(name, meaning, required=True) for name, meaning in COUNTS.items()],
        example={"n": 20, "c": 3, "k": 5},
        perfect={"n": 4, "c": 4, "k": 1},
    ),
    results={"pass_at_k|shortcut": SCORE, "all_fail": PART},
    usual=["pass_at_k"],
    mistakes=MISTAKES,
    exploration=Exploration(sweeps=sweeps, size=lambda e: e.inputs["n"] // 10),
    link=Link("leaderboards", lambda e: {"tool": "pass_at_k", **e.inputs}),
)
