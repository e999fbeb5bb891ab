"""The stages that derive Gaffke's confidence interval from resamples of the test set.

A stage with the key CHECK verifies a limit. Only the full list of steps shows it.
"""

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise

import numpy as np

from ..core.evidence import Chart, Table
from ..core.explanation import Stage
from ..core.terms import Step, Symbol, because, given, in_decimals, step, total, typed
from ..core.values import decimal
from .estimates import decimals_alike, histogram_bins
from .gaffke import GaffkeInterval, beta_parameters
from .standard_errors import USUAL_CONFIDENCE, Interval

CHECK = "check"
_MOST_VALUES, _EXAMPLES = 8, 3
# The chart has this many bins between the limits.
_BINS = 20


def _written(value: float) -> str:
    return f"{value:.4g}".replace("-", "−")


def _examples(gaffke: GaffkeInterval) -> tuple[Step, Table]:
    """Return a table of a few resamples, which are drawn with a fixed seed, and the first's mean.

    The weights are rounded before they are averaged, so that a reader gets the same means.
    """
    kinds = sorted(((*kind, count) for kind, count in gaffke.tally.items() if count), reverse=True)
    values, sizes, counts = np.array(kinds, dtype=float).T
    items = sizes * counts
    drawn = np.random.default_rng(0).gamma(counts, size=(_EXAMPLES, len(kinds))) * sizes
    tenths = np.floor(10 * items.sum() * drawn / drawn.sum(axis=1, keepdims=True))
    tenths[:, items.argmax()] += 10 * items.sum() - tenths.sum(axis=1)
    columns = [items, *(tenths / 10)]
    rows = [
        (_written(value), f"{n:,.0f}", *(f"{weight:,.1f}" for weight in weights))
        for value, n, *weights in zip(values, *columns, strict=True)
    ]
    rows.append(("mean", *decimals_alike([np.average(values, weights=x) for x in columns])))
    headings = "value", "items", *(f"resample {n + 1}" for n in range(_EXAMPLES))
    products = [
        typed("weight", Fraction(int(weight), 10)) * typed("value", Fraction(f"{value:.4g}"))
        for weight, value in zip(tenths[0], values, strict=True)
    ]
    mean = total(products, "weight × value") / given("n", int(items.sum()))
    first = step("First resample", mean, Symbol(gaffke.noun.title(), "1"))
    return in_decimals(first), Table(headings, rows)


def _resampling(gaffke: GaffkeInterval) -> Stage:
    says = (
        "The Wald interval is too narrow when one kind of item is rare. The bootstrap needs no "
        "bell curve: it imitates other test sets by resampling this one. In a resample, each item "
        "gets a random weight, as if it had been asked that many times, and the weights add up to "
        f"n. The weighted mean of the items’ values is that resample’s {gaffke.noun}. Weights "
        "need not be whole numbers in this version, which is called the Bayesian bootstrap."
    )
    title = "Resample the test set"
    if any(size > 1 for _, size in gaffke.tally):
        says += " The items of a cluster share one weight."
    if len(gaffke.tally) > _MOST_VALUES:
        return Stage(title, says, key="resamples")
    first, table = _examples(gaffke)
    says += " The table shows three resamples, with the total weight of each kind of item."
    return Stage(title, says, [first], [table], "resamples")


def _resamples_chart(
    gaffke: GaffkeInterval, interval: Interval, extremes: tuple[str, str], tail: str
) -> Chart:
    """Return the distributions of the resampled means, with the tail that each limit cuts off."""
    low, high = float(interval.low), float(interval.high)
    edges, inside = histogram_bins(low, high, _BINS)
    names = tuple(f"With an extra item {extreme}" for extreme in extremes)
    tails = range(inside.start), range(inside.stop, len(edges))
    bars = [
        {"start": start, "end": end, "share": share, "extra": name, "is_tail": n in its_tail}
        for name, its_tail, shares in zip(names, tails, gaffke.shares_between(edges), strict=True)
        for n, ((start, end), share) in enumerate(zip(pairwise(edges), shares, strict=True))
    ]
    below, above = (
        f"{tail} {side} {limit}"
        for side, limit in zip(("below", "above"), decimals_alike([low, high]), strict=True)
    )
    limits = [{"start": low, "label": below}, {"start": high, "label": above}]
    return Chart(
        "significance.two_tails",
        {"bars": bars, "limits": limits},
        f"The resampled {gaffke.noun}s, of which {below.replace(' ', ' fall ', 1)} and {above}.",
        Table(("resamples", "tail"), list(zip(names, (below, above), strict=True))),
        (f"Resampled {gaffke.noun}", *names),
    )


def gaffke_stages(
    gaffke: GaffkeInterval,
    interval: Interval,
    extremes: tuple[str, str],
    confidence: Fraction = USUAL_CONFIDENCE,
    remark: str = "",
) -> Iterator[Stage]:
    """Yield the stages that lead to these limits. `remark` follows their definition.

    `extremes` describe an item of the lowest and one of the highest value, each with a clause.
    """
    tail = f"{float(50 * (1 - confidence)):.3g}%"
    says = (
        f"A bootstrap interval cuts off the lowest {tail} and the highest {tail} of the resampled "
        f"{gaffke.noun}s. But a resample cannot hold a kind of item that this test happened to "
        "miss, so we move each limit outwards by adding one imaginary item to the test. For the "
        f"lower limit, it is an item {extremes[0]}, which shifts the resamples down. For the upper "
        f"limit, it is one {extremes[1]}. The result is known as Gaffke’s interval. {remark}"
    )
    formula = (
        "We take the percentiles from a formula for all possible resamples, which the full list of "
        "steps works out."
    )
    has_width = float(interval.low) < float(interval.high)
    charts = [_resamples_chart(gaffke, interval, extremes, tail)] if has_width else []
    yield _resampling(gaffke)
    yield Stage(
        "Take the percentiles of the resamples",
        f"{says.strip()} {formula}",
        interval.steps,
        charts,
        "reported",
    )
    yield from _check(gaffke, interval.low)


def _check(gaffke: GaffkeInterval, low: Step) -> Iterator[Stage]:
    """Yield the stage that checks the lower limit with the beta distribution, if that is used."""
    if not (fit := gaffke.beta_at(float(low))):
        return
    above, below = (
        (given(Symbol("S", side), distances), given(Symbol("SS", side), squares))
        for side, (distances, squares) in zip(("above", "below"), fit, strict=True)
    )
    a, b, cut_off = beta_parameters(above, below)
    reason = "that is scipy.stats.beta.cdf(x, a, b)"
    steps = [
        step("First shape parameter", a, "a"),
        step("Second shape parameter", b, "b"),
        step("Cut-off", cut_off, "x"),
        step("Probability below the limit", because(fit.probability, reason), "P(X ≤ x)"),
    ]
    says = (
        "The random weights have a Dirichlet distribution. For the limits we do not draw "
        "them, but approximate their effect with a beta distribution (Satterthwaite’s "
        "method), and search for the limit at which its tail probability is right. To check the "
        "lower limit, take each item’s distance from it, including that of the extra item. S adds "
        "up the distances above or below the limit, and SS their squares. The upper limit is "
        "checked in the same way, with all signs reversed."
    )
    if any(size > 1 for _, size in gaffke.tally):
        says += " A cluster counts as one item, and its distance is multiplied by its size."
    tables = []
    if len(gaffke.tally) <= _MOST_VALUES:
        rows = [
            (_written(x), f"{n:,.0f}", decimal(d)) for x, n, d in gaffke.distances(float(low)) if n
        ]
        rows[-1] = (f"{rows[-1][0]} (extra)", *rows[-1][1:])
        tables = [Table(("value", "items", "distance from the limit"), rows)]
    yield Stage("Check the lower limit", says, steps, tables, CHECK)
