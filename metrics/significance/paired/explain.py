"""The explanation of a paired comparison, also used for two runs marked right or wrong."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from ...core.evidence import Cell, Chart, Picture, Table, TableRow
from ...core.explanation import Explanation, Outline, Stage, Story
from ...core.outline import cases_per_mark
from ...core.values import plural
from ...formulas.estimates import Estimate, scores_chart
from ...formulas.standard_errors import USUAL_CONFIDENCE, wald, wilson, z_for
from ...formulas.wording import WHY_N_MINUS_1, about_gaffke
from ..gap import SIGNIFICANT_IF, TEST_TITLE, Gap
from .formula import Paired

_MOST_DOTS, _MOST_BARS = 50, 61
# Up to this many tosses, the bars are exact binomial probabilities. Beyond it they follow the
# normal approximation, which looks the same.
_MOST_EXACT = 1_000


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
    confidence = e.detail.confidence if isinstance(e.detail, Paired) else USUAL_CONFIDENCE
    p = e.results.get("p_best", e["p_value"])
    return Gap(e["difference"], e["low"], e["high"], p, level=_level(confidence))


def _each_by_itself(pairs: Paired) -> Stage:
    each = [
        Estimate(f"Model {name}", score, *wilson(score, pairs.n)[:2], f"side-{name.lower()}")
        for name, score in zip("AB", pairs.scores, strict=True)
    ]
    says = (
        "A model’s score is the proportion of the n items (questions) that it gets right. Other "
        "items would give other scores, so each has a 95% confidence interval: the true scores "
        "that are consistent with this test. By the Wilson method, it is "
        f"{each[0].limits} for A, and {each[1].limits} for B. "
    )
    if max(float(x.low) for x in each) <= min(float(x.high) for x in each):
        says += (
            "The two intervals overlap, but that does not decide the comparison. Both models "
            "answered the same items, so we compare them item by item, in a paired test."
        )
    else:
        says += "The two intervals do not overlap."
    return Stage("Score each model", says, pairs.scores, [scores_chart(each)], key="scores")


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
    if pairs.has_exact_tail:
        says += (
            "C(m, k) is the number of ways to win k of the m, and the sum runs from k = 0 to "
            f"{pairs.fewer_wins}. "
        )
    return Stage(TEST_TITLE, says + SIGNIFICANT_IF, steps, [null_distribution(pairs)])


def interval_stages(e: Explanation[object], confidence: Fraction = USUAL_CONFIDENCE) -> list[Stage]:
    """Return the stages that derive the difference's confidence interval from its standard error.

    The normal approximation comes first, and then the interval that is reported.
    """
    gap = gap_of(e)
    low, high = wald(gap.difference, e["stderr"], confidence)
    approximate = (
        f"By the normal approximation, the {gap.level} confidence interval is the difference plus "
        f"or minus z = {float(z_for(confidence)):.2f} standard errors. If an interval includes 0, "
        "the results are consistent with two equally good models."
    )
    reported = (
        "The approximation is too narrow when the models seldom disagree: with no disagreements, "
        f"it would have no width at all. {about_gaffke([low, high], gap.low, gap.high)} The "
        "difference is statistically significant exactly when this interval excludes 0."
    )
    rows = [Estimate("Approximate", gap.difference, low, high, "tn")] if low.defined else []
    charts = gap.charts(*rows, gap.estimate._replace(name="Refined"))
    return [
        Stage("Approximate the confidence interval", approximate, [low, high]),
        Stage("Refine the interval", reported, [gap.low, gap.high], charts, key="interval"),
    ]


def stages(
    e: Explanation[object],
    pairs: Paired,
    won_by_a: Sequence[str] = (),
    won_by_b: Sequence[str] = (),
) -> list[Stage]:
    """Return the stages of a paired comparison. The last two arguments name the items won."""
    agreements = plural(pairs.both + pairs.neither, "item")
    return [
        _each_by_itself(pairs),
        Stage(
            "Count the disagreements",
            f"The models are both right or both wrong on {agreements}, which cannot separate "
            "them. The difference in score comes only from the items on which they disagree.",
            [pairs.difference],
            [_dots(pairs, won_by_a, won_by_b), counts_table(pairs)],
        ),
        Stage(
            "Estimate the standard error",
            "The standard error (SE) is the standard deviation of the difference over test sets "
            "of this size. An item counts +1 if only A is right, −1 if only B is right, and "
            "otherwise 0. SS is the sum of the squared deviations of these values from their mean. "
            f"{WHY_N_MINUS_1}",
            [pairs.squares, pairs.stderr],
            key="stderr",
        ),
        *interval_stages(e, confidence=pairs.confidence),
        _test(pairs),
    ]


def _best_of(e: Explanation[Paired]) -> Iterator[Stage]:
    if "p_best" in e.results:
        says = (
            f"Each of the {e.settings['tries']:,} versions that were tried could have come out "
            "ahead through sampling variation alone. The Bonferroni correction allows for that by "
            "multiplying the p-value by the number of tries. The confidence interval above was "
            "widened to match."
        )
        yield Stage("Correct for multiple comparisons", says, [e["p_best"]])


def make_story(e: Explanation[Paired]) -> Story:
    return Story(gap_of(e).verdict, [*stages(e, e.detail), *_best_of(e)])


def outline(e: Explanation[object]) -> Outline:
    """Return the outline, whose picture holds the intervals of the scores and their difference."""
    gap = gap_of(e)
    scores = [x for stage in e.stages if stage.key == "scores" for x in stage.evidence]
    shown = [stage for stage in e.stages if stage.key != "disagreements"]
    return Outline(gap.tiles(e), shown, [*scores, *gap.charts()])
