"""The difference between two systems' texts, by the paired bootstrap."""

from collections.abc import Sequence

import numpy as np

from ... import checks, limits
from ...checks import InputError, Numeric
from ...core.explanation import Arguments, Explanation
from ...core.metric import AnyMetric
from ...core.progress import Progress, part
from ...core.values import Undefined
from ...overlap.records import TEST_SETS
from ...text.texts import References
from .bootstrap import TESTS, Resampled, System, resampled_gaps
from .explain import make_story, outline

# sacrebleu's own seed and number of resamples.
SEED, RESAMPLES = 12345, 1_000


def usual_preset(metric: AnyMetric, test: str) -> str | None:
    """Return the preset to use if none is given, or None if the metric has no presets.

    sacrebleu's test gets sacrebleu's preset, because its p-value needs sacrebleu's scores.
    """
    if not metric.presets:
        return None
    if test == "sacrebleu" and "sacrebleu-corpus" in metric.presets.bundles:
        return "sacrebleu-corpus"
    return str(metric.presets.default)


def _its_settings(metric: AnyMetric, test: str, settings: Arguments) -> Arguments:
    chosen = {name: value for name, value in settings.items() if value is not None}
    if stray := chosen.keys() - {setting.name for setting in metric.settings}:
        raise InputError(f"The setting {min(stray)} does not go with {metric.title}.")
    preset = usual_preset(metric, test)
    return {"preset": preset, **chosen} if preset else chosen


def corpus_difference(
    candidates_a: Sequence[str],
    candidates_b: Sequence[str],
    references: Sequence[References],
    *,
    metric: str = "bleu",
    test: str = "percentile",
    seed: Numeric = SEED,
    resamples: Numeric = RESAMPLES,
    progress: Progress | None = None,
    **settings: object,
) -> Explanation[Resampled]:
    """Return A's score minus B's, with a confidence interval and p-value by paired bootstrap.

    `settings` are passed on to the metric.
    """
    record = TEST_SETS[checks.option(metric, "metric", TEST_SETS)]
    its_settings = _its_settings(record, checks.option(test, "test", TESTS), settings)
    count = checks.whole(resamples, "The number of resamples", 40, limits.RESAMPLES)
    seed = checks.whole(seed, "The seed")
    sides = [checks.listed(x, "The corpus", limits.SEGMENTS) for x in (candidates_a, candidates_b)]
    checks.same_length(len(sides[0]), "candidates from A", len(sides[1]), "from B")

    # The work has three parts: A, B and the resamples.
    of_a, of_b = (
        record.score(candidates, references, progress=part(progress, number, 3), **its_settings)
        for number, candidates in enumerate(sides)
    )
    for side, e in ("A", of_a), ("B", of_b):
        if isinstance(value := e[metric].value, Undefined):
            raise InputError(f"The {record.title} of {side} is undefined: {value.reason}.")
    a, b = System(of_a.detail, metric), System(of_b.detail, metric)
    gaps = resampled_gaps(a, b, count, seed, part(progress, 2, 3))
    if np.isnan(gaps).all():
        raise InputError(f"On every resample, {record.title} is undefined. Give more segments.")
    resampled = Resampled(record, (of_a, of_b), a, b, gaps[~np.isnan(gaps)])
    return Explanation(
        metric="corpus_difference",
        title=f"Two systems’ {record.title}",
        inputs={
            "candidates_a": sides[0],
            "candidates_b": sides[1],
            "references": of_a.detail.references,
        },
        settings={
            "metric": metric,
            "test": test,
            "seed": seed,
            "resamples": count,
            **of_a.settings,
        },
        results=resampled.results(test),
        headline=("difference", "p_value"),
        detail=resampled,
        make_story=make_story,
        make_outline=outline,
    )
