"""The words that go with the benchmarks' sizes."""

from collections.abc import Mapping
from itertools import groupby, pairwise

from ...working.evidence import Table
from ...working.explanation import Stage
from ...working.values import joined
from .luck import Luck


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
    if not luck.gaps:
        return ""
    leader = next(iter(luck.spreads))
    if close := luck.too_close_to(leader):
        return f"Tests of this size cannot tell {leader} apart from {joined(close, 'or', most=4)}."
    if luck.without_size:
        return "Whether that lead is clear cannot be said until every benchmark has a size."
    says = f"The lead of {leader} is more than the luck of the questions would explain"
    if not all(gap.is_clear for gap in luck.gaps.values()):
        says += "; some lower ranks cannot be told apart"
    return f"{says}."


def luck_notes(luck: Luck) -> list[str]:
    notes = []
    if luck.without_size:
        notes.append(
            f"A score without a size counts as exact ({joined(luck.without_size, most=8)}), so "
            "the intervals are too narrow, and more ranks may be too close to call."
        )
    if any(part.value == 0 for spread in luck.spreads.values() for part in spread.parts):
        notes.append("A score of 0 or 100 gets a standard error of 0, which understates its luck.")
    return notes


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
    most = None if in_full else 1
    says = (
        "Other questions would give other scores; the usual size of that luck is the standard "
        "error. Each score is treated as a share of independent right-or-wrong items, which is "
        "rough for a judge’s grades (MM-Vet) and for a mean of shares (MMBench, HallusionBench). "
        "The plausible range, or 95% interval, reaches z = 1.96 standard errors either way."
    )
    spreads = list(luck.spreads.values())
    # The scores all follow one formula, so a newcomer sees it once.
    first = spreads[0]._replace(parts=spreads[0].parts[:1])
    steps = [step for spread in spreads for step in spread.steps] if in_full else first.steps
    stages = [Stage("Allow for the luck of the questions", says, steps, key="luck")]
    if luck.gaps:
        says = (
            "Two ranks cannot be told apart if the 95% interval of their gap includes 0, whether "
            "or not their own intervals overlap. That does not make the models equal. Each pair "
            "is judged alone, so A may be close to B, and B to C, while A is clear of C. Models "
            "are treated as unpaired, as if each had its own questions."
        )
        steps = [step for pair in list(pairwise(luck.spreads))[:most] for step in luck.gaps[pair]]
        stages.append(Stage("Judge each gap", says, steps, [_table(luck, rank)], key="gaps"))
    return stages
