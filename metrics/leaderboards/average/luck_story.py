"""The words that go with the benchmarks' sizes."""

from collections.abc import Mapping
from itertools import groupby, pairwise

from ...working.evidence import Table
from ...working.explanation import Stage
from ...working.values import joined
from .luck import Luck, Part

_TITLE = "Find the confidence intervals"


def close_ranks(luck: Luck, model: str, rank: Mapping[str, int]) -> str:
    """The ranks that cannot be told from this model's, as in "ranks 1 and 3–6"."""
    numbers = sorted({rank[other] for other in luck.too_close_to(model)})
    words = []
    for _, group in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in group]
        words += [f"{run[0]}–{run[-1]}"] if len(run) > 2 else run
    noun = "rank" if len(numbers) == 1 else "ranks"
    return f"{noun} {joined(words, most=len(words))}" if words else ""


def verdict(luck: Luck) -> str:
    """One sentence, about first place. Empty if there is nobody to compare with."""
    if luck.without_size and len(luck.spreads) > 1:
        return "Whether that lead is significant cannot be said until every benchmark has a size."
    if not luck.gaps:
        return ""
    leader = next(iter(luck.spreads))
    if close := luck.too_close_to(leader):
        return f"Tests of this size cannot tell {leader} apart from {joined(close, 'or', most=4)}."
    says = f"The lead of {leader} is statistically significant"
    if not all(gap.is_clear for gap in luck.gaps.values()):
        says += "; some lower ranks cannot be told apart"
    return f"{says}."


def luck_notes(luck: Luck) -> list[str]:
    if not luck.without_size:
        return []
    missing = joined(luck.without_size, most=8)
    return [f"There are no confidence intervals, because no size is given for {missing}."]


def _table(luck: Luck, rank: Mapping[str, int]) -> Table:
    rows = [
        (
            f"{rank[model]}. {model}",
            f"{float(spread.low):.1f} to {float(spread.high):.1f}",
            close_ranks(luck, model, rank) or "none",
        )
        for model, spread in luck.spreads.items()
    ]
    return Table(("model", "95% interval", "cannot be told from"), rows)


def luck_stages(luck: Luck, rank: Mapping[str, int], in_full: bool) -> list[Stage]:
    """In full, every model and each gap to the next are worked out; otherwise the first alone."""
    if luck.without_size:
        steps = [step for spread in luck.spreads.values() for step in spread.steps]
        says = "A confidence interval needs the size of every benchmark that is averaged."
        return [Stage(_TITLE, says, steps if in_full else steps[:3], key="luck")]
    most = None if in_full else 1
    errors = (
        "Other questions would give other scores; the standard error is the usual size of that "
        "change. Each score is treated as a share of independent right-or-wrong items. So that a "
        "score near 0 or 100 does not look certain, z² = 3.84 imagined items, half of them right, "
        "are shared out among the benchmarks (“added”)."
    )
    intervals = (
        "The 95% confidence interval is the average of these adjusted scores, plus or minus "
        "z = 1.96 of its standard errors."
    )
    spreads = list(luck.spreads.values())
    if in_full:
        steps = [step for spread in spreads for step in spread.steps]
        stages = [Stage(_TITLE, f"{errors} {intervals}", steps, key="luck")]
    else:
        # The scores all follow one formula, so a newcomer sees it once.
        working = spreads[0].working
        first_score, average = (
            working[: len(Part._fields)],
            spreads[0]._replace(working=working[-2:]),
        )
        stages = [
            Stage("Find the standard error of each score", errors, first_score, key="errors"),
            Stage(_TITLE, intervals, average.steps, key="luck"),
        ]
    if luck.gaps:
        says = (
            "Two ranks cannot be told apart if the 95% interval of their gap includes 0, whether "
            "or not their own intervals overlap. That does not make the models equal. Each pair "
            "is judged alone, so A may be close to B, and B to C, while A is clear of C. Models "
            "are treated as unpaired, as if each had its own questions. The distances from the two "
            "averages to their limits are squared and added (Newcombe’s method)."
        )
        steps = [step for pair in list(pairwise(luck.spreads))[:most] for step in luck.gaps[pair]]
        stages.append(Stage("Judge each gap", says, steps, [_table(luck, rank)], key="gaps"))
    return stages
