"""The explanation of a paired comparison, also used for two runs marked right or wrong."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from ...core.evidence import Cell, Chart, Picture, Table, TableRow
from ...core.explanation import Explanation, Outline, Stage, Story
from ...core.outline import cases_per_mark
from ...core.values import decimal, plural, short
from ...formulas.estimates import Estimate, differences_chart, scores_chart
from ...formulas.gaffke import GaffkeInterval
from ...formulas.gaffke_stages import CHECK, gaffke_stages
from ...formulas.interval_stages import wald_stage
from ...formulas.standard_errors import USUAL_CONFIDENCE, Interval, wilson
from ...formulas.wording import ABOUT_STDERR_OF_DIFFERENCE
from ..gap import LEVEL, SIGNIFICANT_IF, TEST_TITLE, Gap
from .formula import Paired

_MOST_DOTS, _MOST_BARS = 50, 61
# Up to this many tosses, the bars are exact binomial probabilities. Beyond it they follow the
# normal approximation, which looks the same.
_MOST_EXACT = 1_000
STDERR_TITLE = "Estimate the standard error"
_EXTREMES = "that only B gets right", "that only A gets right"


class Side(NamedTuple):
    """One model's side in the picture of the disagreements.

    `items` names the items that only this model got right, if they are known.
    """

    name: str
    wins: int
    dots: int
    items: Sequence[str]


class Disagreements(NamedTuple):
    sides: tuple[Side, Side]
    items_per_dot: int


def counts_table(pairs: Paired) -> Table:
    rows: list[TableRow] = [
        ["A right", Cell(f"{pairs.both:,}"), Cell(f"{pairs.only_a:,}", "side-a")],
        ["A wrong", Cell(f"{pairs.only_b:,}", "side-b"), Cell(f"{pairs.neither:,}")],
    ]
    return Table(("", "B right", "B wrong"), rows, kind="matrix")


def _dots(pairs: Paired, won_by_a: Sequence[str], won_by_b: Sequence[str]) -> Picture:
    size = cases_per_mark(max(pairs.only_a, pairs.only_b), _MOST_DOTS)
    sides = (
        Side("A", pairs.only_a, math.ceil(pairs.only_a / size), won_by_a),
        Side("B", pairs.only_b, math.ceil(pairs.only_b / size), won_by_b),
    )
    table = Table(("right only in", "items"), [(x.name, f"{x.wins:,}") for x in sides])
    return Picture("gaps.disagreements", Disagreements(sides, size), table)


def _probability(heads: int, tosses: int) -> float:
    if tosses <= _MOST_EXACT:
        return float(Fraction(math.comb(tosses, heads), 2**tosses))
    return math.exp(-2 * (heads - tosses / 2) ** 2 / tosses) * math.sqrt(2 / (math.pi * tosses))


def null_distribution(pairs: Paired) -> Chart:
    """Return a chart of how many disagreements A would win under the null hypothesis."""
    m, fewer = pairs.disagreements, pairs.fewer_wins
    reach = max(2 * math.sqrt(m), 1.15 * (m / 2 - fewer), 10)
    first = max(0, math.floor(m / 2 - reach))
    count = min(m - 2 * first + 1, _MOST_BARS)
    spacing = (m - 2 * first) / (count - 1)
    bars = [
        {
            "wins": (k := round(first + spacing * bar)),
            "start": first + spacing * (bar - 0.44),
            "end": first + spacing * (bar + 0.44),
            "probability": _probability(k, m),
            "group": "At least as extreme" if min(k, m - k) <= fewer else "Less extreme",
        }
        for bar in range(count)
    ]
    observed = [{"start": float(pairs.only_a), "label": f"observed: {pairs.only_a:,}"}]
    tails = f"X ≤ {fewer:,} or X ≥ {m - fewer:,}"
    return Chart(
        "significance.null_distribution",
        {"bars": bars, "observed": observed},
        f"The binomial distribution of A’s wins X in {m:,} disagreements. Its tails are {tails}.",
        Table(("disagreements", "at least as extreme"), [(f"{m:,}", tails)]),
    )


def _level(confidence: Fraction) -> str:
    """Return a confidence level as a percentage, with enough digits to keep it below 100%."""
    error = float(100 * (1 - confidence))
    places = max(0, 1 - math.floor(math.log10(error)))
    return f"{100 - error:.{places}f}".rstrip("0").rstrip(".") + "%"


def gap_of(e: Explanation[object]) -> Gap:
    gap = Gap(e["difference"], e["low"], e["high"], e.results.get("p_best", e["p_value"]))
    if isinstance(e.detail, Paired):
        return gap._replace(level=_level(e.detail.confidence), tries=e.detail.tries)
    return gap


def _own_intervals(pairs: Paired) -> Stage:
    each = [
        Estimate(f"Model {name}", score, *wilson(score, pairs.n)[:2], f"side-{name.lower()}")
        for name, score in zip("AB", pairs.scores, strict=True)
    ]
    says = (
        "Each score also has a 95% confidence interval of its own (the Wilson interval). The tab "
        "“One score” derives it step by step. "
    )
    if max(float(x.low) for x in each) <= min(float(x.high) for x in each):
        says += (
            "The two intervals overlap, but that does not decide the comparison, because they "
            "ignore that both models answered the same items."
        )
    else:
        says += "The two intervals do not overlap."
    chart = scores_chart(each)
    return Stage("Compare the models’ own intervals", says, evidence=[chart], key="scores")


def _test(pairs: Paired) -> Stage:
    m, steps = pairs.disagreements, [pairs.tail, pairs.p_value]
    if not m:
        return Stage(TEST_TITLE, "The models never disagree, so the p-value is 1.", steps)
    says = (
        "The null hypothesis is that the two models are equally good. Each of the "
        f"m = {plural(m, 'disagreement')} is then like the toss of a fair coin, and the number X "
        "that A wins has a binomial distribution. The p-value is the probability of a split at "
        "least as uneven as the observed one, in either direction (McNemar’s exact test). "
    )
    if pairs.only_a > pairs.only_b:
        says += (
            f"The distribution is symmetric, so X ≥ {pairs.only_a:,} is as probable as "
            f"X ≤ {pairs.only_b:,}, which we work out. "
        )
    if pairs.has_exact_tail:
        says += (
            "C(m, k), read as “m choose k”, is the number of ways to win k of "
            f"the m, and the sum runs from k = 0 to {pairs.fewer_wins}. "
        )
    return Stage(TEST_TITLE, says + SIGNIFICANT_IF, steps, [null_distribution(pairs)], "test")


def _wald(e: Explanation[object], confidence: Fraction, next_comes: str) -> Stage:
    gap = gap_of(e)
    stage = wald_stage(gap.difference, e["stderr"], "difference", gap.level, confidence)
    return replace(stage, says=f"{stage.says} {next_comes}")


def _both_intervals(gap: Gap, wald: Stage, name: str) -> list[Chart]:
    """Return a chart of the Wald interval above the reported one, if both are defined."""
    low, high = wald.steps
    if not (gap.has_range and low.defined):
        return []
    each = [Estimate("Wald", gap.difference, low, high, "tn"), gap.estimate._replace(name=name)]
    return [differences_chart(each, f"A − B, with {gap.level} confidence interval")]


def bootstrap_stages(
    e: Explanation[object], gaffke: GaffkeInterval, confidence: Fraction = USUAL_CONFIDENCE
) -> Iterator[Stage]:
    """Yield the stages that follow the standard error, where Gaffke's interval is reported."""
    gap = gap_of(e)
    wald = _wald(e, confidence, "We report the bootstrap interval, which the next two steps find.")
    yield replace(wald, evidence=_both_intervals(gap, wald, "Bootstrap"))
    remark = "It leaves out 0 exactly when the p-value is significant."
    yield from gaffke_stages(gaffke, Interval(gap.low, gap.high), _EXTREMES, confidence, remark)


def _interval_stages(e: Explanation[object], pairs: Paired) -> list[Stage]:
    if pairs.gaffke:
        return list(bootstrap_stages(e, pairs.gaffke, pairs.confidence))
    wald = _wald(e, pairs.confidence, "The next step refines it.")
    says = (
        "The Wald interval tends to be too narrow. If the models never disagreed, it would have "
        "no width at all. The standard remedy is to add two imaginary items first, one that only "
        "A gets right and one that only B does, which moves the centre a little towards 0. With a "
        "and b as the new shares of those two kinds, the items’ values have the mean a − b and "
        "the mean square a + b, which give the variance in SE′. We report this adjusted Wald "
        "interval (Bonett and Price’s)."
    )
    charts = _both_intervals(gap_of(e), wald, "Adjusted")
    adjusted = Stage("Adjust it for small counts", says, pairs.interval.steps, charts, "reported")
    return [wald, adjusted]


def _stderr(pairs: Paired) -> Stage:
    kinds = [
        (Cell("only A right", "side-a"), 1, pairs.only_a),
        (Cell("they agree"), 0, pairs.both + pairs.neither),
        (Cell("only B right", "side-b"), -1, pairs.only_b),
    ]
    rows: list[TableRow] = [[name, short(value), f"{n:,}"] for name, value, n in kinds]
    says = (
        f"{ABOUT_STDERR_OF_DIFFERENCE} Give each item the value in the table. The difference is "
        "the mean of those values, and SS adds up their squared deviations from it. "
        "SS/(n − 1) is their sample variance, s², and the standard error of a mean is √(s²/n)."
    )
    table = Table(("kind of item", "value", "items"), rows)
    return Stage(STDERR_TITLE, says, [pairs.squares, pairs.stderr], [table], "stderr")


def _best_of(e: Explanation[object], pairs: Paired) -> Iterator[Stage]:
    if "p_best" in e.results:
        says = (
            f"Each of the {pairs.tries:,} tries could have come out ahead through sampling "
            "variation alone. The Bonferroni correction allows for that by multiplying the p-value "
            "by the number of tries. That is the same as asking for an uncorrected p-value below "
            f"{LEVEL}/{pairs.tries:,} = {float(1 - pairs.confidence):.3g}, so the confidence level "
            f"of the intervals rises from 95% to {_level(pairs.confidence)}."
        )
        yield Stage("Correct for multiple comparisons", says, [e["p_best"]])


def stages(
    e: Explanation[object],
    pairs: Paired,
    won_by_a: Sequence[str] = (),
    won_by_b: Sequence[str] = (),
) -> list[Stage]:
    """Return the stages of a paired comparison. The last two arguments name the items won."""
    agreements = plural(pairs.both + pairs.neither, "item")
    return [
        Stage(
            "Score each model",
            "A model’s score is the proportion of the n items (questions) that it gets right. Both "
            "models answered the same items, so we can compare them item by item (a paired test).",
            pairs.scores,
        ),
        Stage(
            "Count the disagreements",
            f"The models are both right or both wrong on {agreements}, which cannot separate "
            "them. The difference in score comes only from the items on which they disagree.",
            [pairs.difference],
            [_dots(pairs, won_by_a, won_by_b), counts_table(pairs)],
        ),
        _test(pairs),
        *_best_of(e, pairs),
        _stderr(pairs),
        *_interval_stages(e, pairs),
        _own_intervals(pairs),
    ]


def make_story(e: Explanation[Paired]) -> Story:
    return Story(gap_of(e).verdict, stages(e, e.detail))


def outline(e: Explanation[object], with_scores: bool = False) -> Outline:
    """Return the outline, whose picture is the interval of the difference.

    `with_scores` moves the chart of the models' own intervals from its step into the picture.
    """
    gap = gap_of(e)
    shown = [stage for stage in e.stages if stage.key not in ("disagreements", CHECK)]
    scores = [x for stage in shown if with_scores and stage.key == "scores" for x in stage.evidence]
    difference, p_value = gap.tiles()
    both = f"A scores {decimal(e['score_a'].value)} and B {decimal(e['score_b'].value)}"
    tiles = [difference._replace(detail=f"{difference.detail}; {both}"), p_value]
    return Outline(tiles, shown, [*scores, *gap.charts()])
