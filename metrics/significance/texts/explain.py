"""The explanation of a paired bootstrap, with its histogram."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ...checks import quoted
from ...core.evidence import Chart, Table
from ...core.explanation import Explanation, Outline, Stage, Story
from ...core.outline import Tile
from ...core.terms import Given, Symbol, step
from ...core.values import decimal, plural
from ...formulas.interval_stages import about_interval
from ..gap import LEVEL, SIGNIFICANT_IF, TEST_TITLE, Gap
from .bootstrap import Resampled, movers, resamples

Texts = Explanation[Resampled]
_BINS, _MOST_MOVERS, _MOST_DRAWN = 40, 5, 8
_LONGEST = 120


def _gap(e: Texts) -> Gap:
    return Gap(e["difference"], e["low"], e["high"], e["p_value"], e.detail.is_higher_better)


def _histogram(e: Texts) -> Chart:
    gap, gaps, here = _gap(e), e.detail.widened, float(e["difference"])
    ends = [float(e[key]) for key in ("low", "high") if e[key].defined]
    low, high = min(gaps.min(), 0, here, *ends), max(gaps.max(), 0, here, *ends)
    width = (high - low) / (_BINS - 2) or 0.001
    # Zero is an edge, so that no bar holds wins of both sides.
    first = np.floor(low / width) - 1 if high > low else -_BINS // 2
    edges = width * np.arange(first, first + _BINS + 2)
    counts, _ = np.histogram(gaps, edges)
    bins = list(zip(edges.tolist(), counts.tolist(), strict=False))
    bars = [
        {
            "start": edge,
            "end": edge + width,
            "resamples": count,
            "group": f"{gap.leader(edge + width / 2)} is better" if high > low else "Tie",
        }
        for edge, count in bins
    ]
    observed = {**gap.estimate.row, "start": here, "label": f"observed: {decimal(here)}"}
    rows = [(decimal(edge), f"{count:,}") for edge, count in bins if count]
    return Chart(
        "significance.resamples",
        {"bars": bars, "observed": [observed]},
        f"A histogram of the difference A − B on {len(gaps):,} resamples. {gap.verdict}",
        Table(("difference from", "resamples"), rows),
        (f"Difference in {e.detail.metric.title}, A − B",),
    )


def _reversals(e: Texts, histogram: Chart) -> Chart:
    """Return the histogram with a line at 0, which counts the resamples that reach or pass it."""
    label = f"{e.detail.reversals:,} of {len(e.detail.gaps):,} reach 0 or pass it"
    at_zero = {**_gap(e).estimate.row, "start": 0.0, "label": label}
    datasets = {**histogram.datasets, "observed": [at_zero]}
    return replace(histogram, datasets=datasets, description=f"Of the resamples, {label}.")


def _one_resample(e: Texts) -> Stage:
    r, segments = e.detail, len(e.detail.a.counts)
    times_drawn = next(resamples(segments, 1, e.settings["seed"]))
    worked = []
    for side, system in ("A", r.a), ("B", r.b):
        result = system.pooled.formula(system.totals(times_drawn)[0])[system.key]
        score = Given(None, result.value)
        worked.append(step(f"Resampled {side}", score, Symbol("Score", f"{side}, 1")))
    counts = times_drawn[0].astype(int).tolist()
    rows = [["times drawn", *map(str, counts[:_MOST_DRAWN])]]
    caption = f"The first {_MOST_DRAWN} of {segments:,}." if segments > _MOST_DRAWN else ""
    table = Table(["segment", *map(str, range(1, len(rows[0])))], rows, caption, kind="grid")
    says = (
        "The bootstrap estimates how much the difference would vary between test sets. It draws "
        f"{plural(segments, 'segment')} at random from this test set, with replacement, to "
        f"make a resample. The first resample leaves out {counts.count(0):,} of them and repeats "
        "others. Both systems are scored on the same resample, which makes the test paired. These "
        "are their scores on the first one."
    )
    gap = step("Resampled difference", worked[0] - worked[1], Symbol("Difference", "1"))
    return Stage("Resample the test set", says, [*worked, gap], [table])


def _interval(e: Texts) -> Iterator[Stage]:
    r = e.detail
    says = (
        f"{about_interval('difference', items='segments')} Each of the {len(r.gaps):,} resamples "
        f"gives a difference (the random seed is {e.settings['seed']}). The bootstrap interval "
        "runs from the 2.5th to the 97.5th percentile (Q) of those differences."
    )
    limits = [e["low"], e["high"], r.a_ahead]
    steps = [*r.percentiles, *([] if r.stretch else limits)]
    yield Stage("Find the confidence interval", says, steps)
    if r.stretch:
        says = (
            f"The systems get different counts on k = {plural(r.differing, 'segment')}, and only "
            "those tell them apart. A sample of fewer than 30 understates the variation, and so do "
            "its resamples. A t interval allows for that in two ways: it uses Student’s critical "
            "value t (with k − 1 degrees of freedom) in place of z, and divides the variance by "
            "k − 1 in place of k. That makes it f times as wide. We stretch the resampled "
            "differences by the same factor, but never past the largest possible difference. The "
            "histograms and the p-value use the stretched ones."
        )
        yield Stage("Widen it for a small test set", says, [r.stretch, *limits])


def _test(e: Texts) -> Stage:
    r, null = e.detail, "The null hypothesis is that the true difference is 0."
    if e.settings["test"] == "sacrebleu":
        says = (
            "sacrebleu takes the absolute difference on each resample, subtracts the mean of "
            "those, and counts the resamples that are still more extreme than the observed one."
        )
        return Stage(TEST_TITLE, f"{null} {says} {SIGNIFICANT_IF}", [e["p_value"]])
    says = (
        "The histogram shows how far sampling moves a difference. Moving from 0 out to the "
        "observed lead is about as rare as moving from that lead back to 0, so we count the "
        "resamples that reach 0 or pass it (“reversed”). The p-value is their share, doubled "
        "because either system could have been ahead. Adding 1 keeps it above 0."
    )
    if e["p_value"].replaces:
        says += (
            " Here that formula gives too small a value. The systems differ on k = "
            f"{plural(r.differing, 'segment')}, and even k tosses of a fair coin all land alike "
            "with the probability 2/2ᵏ. No result can be rarer than that, so that probability is "
            "the p-value."
        )
    return Stage(TEST_TITLE, f"{null} {says} {SIGNIFICANT_IF}", [e["p_value"]], key="test")


def _movers(e: Texts) -> Iterator[Stage]:
    r = e.detail
    if len(r.a.counts) < 2 or not (found := movers(r.a, r.b, _MOST_MOVERS)):
        return
    rows = [
        (
            f"{segment + 1:,}",
            decimal(gap),
            quoted(r.a.pooled.references[segment][0], _LONGEST),
            quoted(r.a.pooled.candidates[segment], _LONGEST),
            quoted(r.b.pooled.candidates[segment], _LONGEST),
        )
        for segment, gap in found
    ]
    table = Table(("segment", "difference without it", "reference", "A", "B"), rows, kind="words")
    says = (
        f"The observed difference is {decimal(r.difference.value)}. These are the segments whose "
        "removal would change it most."
    )
    yield Stage("See which segments matter", says, evidence=[table], key="movers")


def _notes(e: Texts) -> Iterator[str]:
    r = e.detail
    if e.settings["test"] == "sacrebleu" and not r.differing:
        yield (
            "These systems get the same counts on every segment. sacrebleu’s test still gives them "
            "a small p-value, which is a flaw of that test and no evidence of a difference."
        )
    elif not e["low"].defined:
        yield (
            f"The percentile test gives p = {decimal(r.percentile_p.value)}, on the other side of "
            f"{LEVEL}. The confidence interval belongs to that test, so none is given here."
        )
    elif float(e["p_value"]) <= 2 / (len(r.gaps) + 1):
        yield (
            "No resample contradicts the observed difference, so this p-value is an upper bound. "
            "More resamples would give a more precise one."
        )
    if e["low"].defined and not _gap(e).has_range:
        yield "Every resample gives the same difference, so the confidence interval has no width."
    if e["low"] == -1 and e["high"] == 1:
        yield (
            f"The systems differ on only {plural(r.differing, 'segment')}, which is too few to "
            "rule out any difference. The interval narrows as you add segments."
        )
    if undefined := e.settings["resamples"] - len(r.gaps):
        yield f"Left out {plural(undefined, 'resample')} on which a score is undefined."


def make_story(e: Texts) -> Story:
    r, gap = e.detail, _gap(e)
    better = "higher" if r.is_higher_better else "lower"
    scores = " and ".join(decimal(score.value) for score in r.scores)
    scale = ", on a scale from 0 to 1" if r.metric.result(r.a.key).high == 1 else ""
    stages = [
        Stage(
            "Score both systems",
            "A system’s text is a candidate, and the correct text is its reference. "
            f"{r.metric.heading} measures {r.metric.summary}{scale}. On the whole test set, it is "
            f"{scores} for A and B. A {better} score is better. The difference is taken before "
            "rounding.",
            [r.difference],
        ),
        _one_resample(e),
        *_interval(e),
        _test(e),
        *_movers(e),
    ]
    return Story(gap.verdict, stages, list(_notes(e)))


def outline(e: Texts) -> Outline:
    gap = _gap(e)
    histogram = _histogram(e)
    stages = [
        replace(
            stage,
            steps=[x for x in stage.steps if x is not e.detail.a_ahead],
            evidence=[_reversals(e, histogram)] if stage.key == "test" else stage.evidence,
        )
        for stage in e.stages
    ]
    better = "" if e.detail.is_higher_better else "lower is better"
    scores = [
        Tile(e[f"score_{side}"], name=f"{e.detail.metric.heading} of {side.upper()}", detail=better)
        for side in "ab"
    ]
    return Outline([*gap.tiles(), *scores], stages, [histogram])
