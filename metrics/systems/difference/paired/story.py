"""The words for four counts. Two runs that are marked right or wrong share them."""

from collections.abc import Iterator
from dataclasses import replace

from ....working.evidence import Table
from ....working.explanation import Explanation, Outline, Stage, Story
from ....working.uncertainty import wilson
from ....working.values import percent, plural
from ..gap import LEVEL, Gap, ruler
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
    says = "Each score has a plausible range of its own, and these two do not overlap."
    if overlap:
        says = (
            "Each score has a plausible range of its own. These overlap, but that settles nothing: "
            "both models met the same easy and hard items, so compare them item by item."
        )
    table = Table(("model", "score", "95% interval"), rows)
    return Stage("Score each model", says, pairs.scores, [table])


def _test(pairs: Paired) -> Stage:
    m = pairs.disagreements
    if not m:
        says = "They never disagree, so there is nothing to test."
        return Stage("Could luck do this?", says, [pairs.tail, pairs.p_value])
    says = (
        f"If neither model were better, each disagreement (m = {m:,}) would be a coin toss. The "
        "p-value is how often tosses split at least this unevenly, either way (McNemar’s exact "
        f"test); one tail is half of that. Under {LEVEL}, we call the gap clear."
    )
    return Stage("Could luck do this?", says, [pairs.tail, pairs.p_value], [tail(pairs)])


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
            "Find the plausible range",
            "Each item gives +1, −1 or 0. Their spread gives the usual size of luck in the gap "
            "(the standard error, SE), and the 95% interval reaches z of those each way.",
            [pairs.squares, pairs.stderr, *pairs.interval.steps],
            key="range",
        ),
        _test(pairs),
    ]


def _best_of(e: Explanation[Paired]) -> Iterator[Stage]:
    if "p_best" in e.results:
        says = (
            f"Each of {e.settings['tries']:,} tries had its own chance to be lucky, so that chance "
            "is up to so many times as large (Bonferroni’s bound). The range above was widened to "
            "match."
        )
        yield Stage("Allow for picking the best", says, [e["p_best"]])


def tell(e: Explanation[Paired]) -> Story:
    gap = gap_of(e)
    return Story(gap.verdict, [*stages(e.detail), *_best_of(e)], gap.notes)


def main_line(e: Explanation[object]) -> list[Stage]:
    """How the standard error comes about, and the list of items, are left to the full story."""
    return [
        replace(stage, steps=[e["low"], e["high"]]) if stage.key == "range" else stage
        for stage in e.stages
        if stage.key != "disagreements"
    ]


def outline(e: Explanation[Paired]) -> Outline:
    gap = gap_of(e)
    return Outline(gap.tiles(e), main_line(e), [tug(e.detail), *ruler(gap)])
