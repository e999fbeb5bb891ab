"""pass@k: the chance that at least one of k sampled programs passes (Chen et al. 2021)."""

from ... import checks, limits
from ...checks import InputError, Numeric
from ...working.explanation import Explanation, Stage, Story
from ...working.terms import apply, given, step
from ...working.values import percent, plural
from .outline import outline


def pass_at_k(*, n: Numeric, c: Numeric, k: Numeric) -> Explanation[None]:
    """For one problem with n samples, of which c pass. A benchmark averages this over problems.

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
        tell=_tell,
        sketch=lambda e: outline(e, lambda other: pass_at_k(n=n, c=c, k=other)["pass_at_k"]),
    )


def _tell(e: Explanation[None]) -> Story:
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
            "drawing it, and so comes out too low.",
            [e["pass_at_k"], e["shortcut"]],
        ),
    ]
    summary = (
        f"Pick {k:,} of these {plural(n, 'sample')} at random, "
        f"and {percent(e['pass_at_k'].value)} of the time at least one passes."
    )
    return Story(summary, stages)
