"""The explanation of a paired bootstrap, with its histogram."""

from collections.abc import Iterator

import numpy as np

from ...checks import quoted
from ...core.evidence import Picture, Table
from ...core.explanation import Explanation, Outline, Stage, Story
from ...core.terms import Symbol, step
from ...core.values import decimal, plural
from ..gap import LEVEL, TEST_TITLE, Bar, Bars, Gap, signed_points
from .bootstrap import Resampled, movers, resamples

Texts = Explanation[Resampled]
_BINS, _MOST_MOVERS, _MOST_DRAWN = 40, 5, 8
_LONGEST = 120


def _gap(e: Texts) -> Gap:
    return Gap(e["difference"], e["low"], e["high"], e["p_value"], e.detail.is_higher_better)


def _histogram(e: Texts) -> Picture:
    gap, gaps, here = _gap(e), e.detail.gaps, float(e["difference"])
    ends = [float(e[key]) for key in ("low", "high") if e[key].defined]
    low, high = min(gaps.min(), 0, here, *ends), max(gaps.max(), 0, here, *ends)
    width = (high - low) / (_BINS - 2) or 0.001
    # Zero is an edge, so that no bar holds wins of both sides.
    first = np.floor(low / width) - 1 if high > low else -_BINS // 2
    edges = width * np.arange(first, first + _BINS + 2)
    counts, _ = np.histogram(gaps, edges)
    bars = [
        Bar(
            count / counts.max(),
            f"side-{gap.leader(edge + width / 2).lower()}" if high > low else "",
        )
        for count, edge in zip(counts.tolist(), edges.tolist(), strict=False)
    ]
    lines = {"no gap": 0.0, f"here: {signed_points(here)}": here}
    interval = f"Confidence interval: {' to '.join(map(signed_points, ends))} points"
    drawn = Bars(
        bars,
        lines=[(name, (at - edges[0]) / (edges[-1] - edges[0])) for name, at in lines.items()],
        axis=(
            f"← {gap.leader(-1)} is better",
            interval if ends else "The gap",
            f"{gap.leader(1)} is better →",
        ),
        caption=f"Each bar counts resamples: {len(gaps):,} test sets drawn again from this one.",
        interval=tuple((end - edges[0]) / (edges[-1] - edges[0]) for end in ends),
    )
    rows = [(signed_points(x), f"{n:,}") for x, n in zip(edges.tolist(), counts, strict=False) if n]
    return Picture("gaps.bars", drawn, Table(("gap from", "resamples"), rows))


def _one_resample(e: Texts) -> Stage:
    r, segments = e.detail, len(e.detail.a.counts)
    times_drawn = next(resamples(segments, 1, e.settings["seed"]))
    worked = []
    for side, system in ("A", r.a), ("B", r.b):
        result = system.pooled.formula(system.totals(times_drawn)[0])[system.key]
        worked.append(step(f"Resampled {side}", result.formula, Symbol(result.symbol.base, side)))
    counts = times_drawn[0].astype(int).tolist()
    rows = [["times drawn", *map(str, counts[:_MOST_DRAWN])]]
    caption = f"The first {_MOST_DRAWN} of {segments:,}." if segments > _MOST_DRAWN else ""
    table = Table(["segment", *map(str, range(1, len(rows[0])))], rows, caption, kind="grid")
    says = (
        f"Draw {plural(segments, 'segment')} at random from your own, putting each back (a "
        f"resample). In the first, {counts.count(0):,} were never drawn. Both systems are scored "
        "on that same draw."
    )
    gap = step("Resampled gap", worked[0] - worked[1], Symbol("Gap", "1"))
    return Stage("Draw the test set again", says, [*worked, gap], [table])


def _interval(e: Texts) -> Stage:
    r = e.detail
    says = (
        f"The {len(r.gaps):,} resamples (seed {e.settings['seed']}) give as many gaps. In order of "
        "size, the middle 95% of them make the confidence interval (a paired bootstrap)."
    )
    if r.stretch:
        says += (
            f" The systems differ on only {plural(r.differing, 'segment')}, and resamples of so "
            "few vary too little. So each resampled gap is moved further from the real gap by the "
            "factor “Stretch”, for the interval and for the p-value alike."
        )
    steps = [*r.percentiles, *filter(None, [r.stretch]), e["low"], e["high"], r.a_ahead]
    return Stage("Do that many times", says, steps)


def _test(e: Texts) -> Stage:
    says = (
        "Count the resamples in which the lead vanishes or reverses, and double their share, since "
        "either side could have led. The added 1 keeps p above 0."
    )
    if e.settings["test"] == "sacrebleu":
        says = (
            "sacrebleu takes the size of each resample’s gap, subtracts the mean size, and counts "
            "those that are still beyond the real gap."
        )
    says += f" Under {LEVEL}, the gap is statistically significant."
    return Stage(TEST_TITLE, says, [e["p_value"]])


def _movers(e: Texts) -> Iterator[Stage]:
    r = e.detail
    if len(r.a.counts) < 2 or not (found := movers(r.a, r.b, _MOST_MOVERS)):
        return
    rows = [
        (
            f"{segment + 1:,}",
            signed_points(gap),
            quoted(r.a.pooled.references[segment][0], _LONGEST),
            quoted(r.a.pooled.candidates[segment], _LONGEST),
            quoted(r.b.pooled.candidates[segment], _LONGEST),
        )
        for segment, gap in found
    ]
    table = Table(("line", "gap without it", "reference", "A", "B"), rows, kind="words")
    says = f"Leaving out one of these moves the gap of {signed_points(float(r.difference))} most."
    yield Stage("See which segments matter", says, evidence=[table], key="movers")


def _notes(e: Texts) -> Iterator[str]:
    r = e.detail
    if e.settings["test"] == "sacrebleu" and not r.differing:
        yield (
            "These systems get the same counts on every segment. sacrebleu’s test still gives them "
            "a small p-value, which is a quirk of it and no sign of a gap."
        )
    elif not e["low"].defined:
        yield (
            f"The percentile test gives p = {decimal(r.percentile_p.value)}, on the other side of "
            f"{LEVEL}. The confidence interval belongs to that test, so none is given here."
        )
    elif float(e["p_value"]) <= 2 / (len(r.gaps) + 1):
        yield "No resample goes against the gap, so p is this or less. More resamples would tell."
    if e["low"].defined and not _gap(e).has_range:
        yield "Every resample gives the same gap, so the confidence interval has no width."
    if undefined := e.settings["resamples"] - len(r.gaps):
        yield f"Left out {plural(undefined, 'resample')} on which a score is undefined."


def make_story(e: Texts) -> Story:
    r, gap = e.detail, _gap(e)
    better = "higher" if r.is_higher_better else "lower"
    scores = " and ".join(decimal(score.value) for score in r.scores)
    stages = [
        Stage(
            "Score both systems",
            f"On the whole test set, their {r.metric.title} is {scores}; {better} is better.",
            [r.difference],
        ),
        _one_resample(e),
        _interval(e),
        _test(e),
        *_movers(e),
    ]
    return Story(gap.verdict, stages, list(_notes(e)))


def outline(e: Texts) -> Outline:
    return Outline(_gap(e).tiles(e), e.stages, [_histogram(e)])
