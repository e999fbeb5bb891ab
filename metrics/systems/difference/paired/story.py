"""The words for four counts. Two runs that are marked right or wrong share them."""

from collections.abc import Iterator

from ....working.evidence import Table
from ....working.explanation import Explanation, Outline, Stage, Story
from ....working.terms import Step
from ....working.uncertainty import wilson
from ....working.values import percent, plural
from ..gap import LEVEL, TEST_TITLE, Gap, ruler
from .formula import Paired
from .pictures import counts_table, tail, tug


def gap_of(e: Explanation[object]) -> Gap:
    return Gap(e["difference"], e["low"], e["high"], e.results.get("p_best", e["p_value"]))


def _each_by_itself(pairs: Paired) -> Stage:
    ends = [wilson(score, pairs.n) for score in pairs.scores]
    rows = [
        (name, percent(score.value), f"{percent(x.low.value)} to {percent(x.high.value)}")
        for name, score, x in zip("AB", pairs.scores, ends, strict=True)
    ]
    overlap = max(float(x.low) for x in ends) <= min(float(x.high) for x in ends)
    says = "Each score has a confidence interval of its own, and these two do not overlap."
    if overlap:
        says = (
            "Each score has a confidence interval of its own. These overlap, but that settles "
            "nothing: both models met the same easy and hard items, so compare them item by item."
        )
    table = Table(("model", "score", "95% interval"), rows)
    return Stage("Score each model", says, pairs.scores, [table])


def _test(pairs: Paired) -> Stage:
    m = pairs.disagreements
    if not m:
        says = "They never disagree, so there is nothing to test."
        return Stage(TEST_TITLE, says, [pairs.tail, pairs.p_value])
    says = (
        f"If neither model were better, each disagreement (m = {m:,}) would be a coin toss. The "
        "p-value is how often tosses split at least this unevenly, either way (McNemar’s exact "
        f"test); one tail is half of that. Under {LEVEL}, the gap is statistically significant."
    )
    return Stage(TEST_TITLE, says, [pairs.tail, pairs.p_value], [tail(pairs)])


def interval_stage(low: Step, high: Step, unit: str = "item") -> Stage:
    says = (
        f"Give each {unit} a random weight, and take the weighted gap. A small test can miss a "
        f"rare disagreement, so one imagined {unit} is added: B wins it (−1) for the lower limit, "
        "and A wins it (1) for the upper limit. The confidence interval holds the middle of the "
        "reweighted gaps (Gaffke’s interval). It includes 0 exactly when the gap is not "
        "statistically significant."
    )
    return Stage("Find the confidence interval", says, [low, high])


def stages(pairs: Paired) -> list[Stage]:
    agreements = plural(pairs.both + pairs.neither, "item")
    return [
        _each_by_itself(pairs),
        Stage(
            "Keep the disagreements",
            f"The {agreements} on which they agree add the same to both scores, and cancel out.",
            [pairs.difference],
            [counts_table(pairs)],
        ),
        Stage(
            "Estimate the standard error",
            "Each item gives a difference of +1, −1 or 0. Their spread gives the standard error "
            "(SE): the usual size of the change in the gap from one such test to another.",
            [pairs.squares, pairs.stderr],
            key="stderr",
        ),
        interval_stage(pairs.interval.low, pairs.interval.high),
        _test(pairs),
    ]


def _best_of(e: Explanation[Paired]) -> Iterator[Stage]:
    if "p_best" in e.results:
        says = (
            f"Each of {e.settings['tries']:,} tries could have led by chance, so the p-value is "
            "multiplied by their number (Bonferroni’s correction). The confidence interval above "
            "was widened to match."
        )
        yield Stage("Allow for picking the best", says, [e["p_best"]])


def tell(e: Explanation[Paired]) -> Story:
    gap = gap_of(e)
    return Story(gap.verdict, [*stages(e.detail), *_best_of(e)])


def main_line(e: Explanation[object]) -> list[Stage]:
    """How the standard error comes about, and the list of items, are left to the full story."""
    return [stage for stage in e.stages if stage.key not in ("stderr", "disagreements")]


def outline(e: Explanation[Paired]) -> Outline:
    gap = gap_of(e)
    return Outline(gap.tiles(e), main_line(e), [tug(e.detail), *ruler(gap)])
