"""The explanation of a leaderboard's averages, their ranking and their confidence intervals.

It has every step in words, and the shorter outline for a page.
"""

import math
from collections.abc import Mapping
from itertools import groupby, pairwise
from typing import NamedTuple

from ...core.evidence import Cell, Picture, Table, TableRow
from ...core.explanation import Explanation, Outline, Stage, Story
from ...core.outline import Tile
from ...core.terms import Step, Term
from ...core.values import joined, plural
from .intervals import Intervals, Part

_INTERVALS_TITLE = "Find the confidence intervals"


def close_ranks(intervals: Intervals, model: str, rank: Mapping[str, int]) -> str:
    """Name the ranks that do not differ significantly from this model, as in "ranks 1 and 3–6"."""
    numbers = sorted({rank[other] for other in intervals.too_close_to(model)})
    words = []
    for _, group in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        adjacent = [str(number) for _, number in group]
        words += [f"{adjacent[0]}–{adjacent[-1]}"] if len(adjacent) > 2 else adjacent
    noun = "rank" if len(numbers) == 1 else "ranks"
    return f"{noun} {joined(words, most=len(words))}" if words else ""


def verdict(intervals: Intervals) -> str:
    """Return a sentence on whether the leader's lead is statistically significant.

    It is empty if there is no other model to compare with.
    """
    if intervals.without_size and len(intervals.spreads) > 1:
        return "Whether that lead is significant cannot be said until every benchmark has a size."
    if not intervals.gaps:
        return ""
    leader = next(iter(intervals.spreads))
    if close := intervals.too_close_to(leader):
        return f"Tests of this size cannot tell {leader} apart from {joined(close, 'or', most=4)}."
    says = f"The lead of {leader} is statistically significant"
    if not all(gap.is_significant for gap in intervals.gaps.values()):
        says += "; some lower ranks cannot be told apart"
    return f"{says}."


def interval_notes(intervals: Intervals) -> list[str]:
    if not intervals.without_size:
        return []
    missing = joined(intervals.without_size, most=8)
    return [f"There are no confidence intervals, because no size is given for {missing}."]


def _table(intervals: Intervals, rank: Mapping[str, int]) -> Table:
    rows = [
        (
            f"{rank[model]}. {model}",
            f"{float(spread.low):.1f} to {float(spread.high):.1f}",
            close_ranks(intervals, model, rank) or "none",
        )
        for model, spread in intervals.spreads.items()
    ]
    return Table(("model", "95% interval", "cannot be told from"), rows)


def interval_stages(intervals: Intervals, rank: Mapping[str, int], in_full: bool) -> list[Stage]:
    """Return the stages that work out the confidence intervals of the averages and their gaps.

    With `in_full`, they cover every model and its gap to the next. Otherwise they cover only the
    first model and the first gap.
    """
    if intervals.without_size:
        steps = [step for spread in intervals.spreads.values() for step in spread.steps]
        says = "A confidence interval needs the size of every benchmark that is averaged."
        return [Stage(_INTERVALS_TITLE, says, steps if in_full else steps[:3], key="luck")]
    most = None if in_full else 1
    errors = (
        "Other questions would give other scores; the standard error is the usual size of that "
        "change. Each score is treated as a share of independent right-or-wrong items. So that a "
        "score near 0 or 100 does not look certain, z² = 3.84 imagined items, half of them right, "
        "are shared out among the benchmarks (“added”)."
    )
    limits = (
        "The 95% confidence interval is the average of these adjusted scores, plus or minus "
        "z = 1.96 of its standard errors."
    )
    spreads = list(intervals.spreads.values())
    if in_full:
        steps = [step for spread in spreads for step in spread.steps]
        stages = [Stage(_INTERVALS_TITLE, f"{errors} {limits}", steps, key="luck")]
    else:
        # The scores all follow one formula, so a newcomer sees it once.
        working = spreads[0].working
        first_score, average = (
            working[: len(Part._fields)],
            spreads[0]._replace(working=working[-2:]),
        )
        stages = [
            Stage("Find the standard error of each score", errors, first_score, key="errors"),
            Stage(_INTERVALS_TITLE, limits, average.steps, key="luck"),
        ]
    if intervals.gaps:
        says = (
            "Two ranks cannot be told apart if the 95% interval of their gap includes 0, whether "
            "or not their own intervals overlap. That does not make the models equal. Each pair "
            "is judged alone, so A may be close to B, and B to C, while A is clear of C. Models "
            "are treated as unpaired, as if each had its own questions. The distances from the two "
            "averages to their limits are squared and added (Newcombe’s method)."
        )
        steps = [
            step
            for pair in list(pairwise(intervals.spreads))[:most]
            for step in intervals.gaps[pair]
        ]
        stages.append(Stage("Judge each gap", says, steps, [_table(intervals, rank)], key="gaps"))
    return stages


class Board(NamedTuple):
    """A leaderboard's averages, scores and confidence intervals.

    Each model has an average over the `chosen` benchmarks, an `official` average over all eight,
    and its eight `scores`.
    """

    chosen: dict[str, Step]
    official: dict[str, Step]
    scores: dict[str, dict[str, Term]]
    intervals: Intervals | None


def ranks(averages: Mapping[str, Step]) -> dict[str, int]:
    known = {model: average.number for model, average in averages.items() if average.defined}
    return {model: 1 + sum(other > own for other in known.values()) for model, own in known.items()}


def best_first(averages: Mapping[str, Step]) -> list[str]:
    """Return the models from the highest average to the lowest. Those without one come last."""
    rank = ranks(averages)
    return sorted(averages, key=lambda model: rank.get(model, len(averages) + 1))


def ranking_table(board: Board) -> Table:
    now, official = ranks(board.chosen), ranks(board.official)
    rows: list[TableRow] = []
    for model in best_first(board.chosen):
        average = f"{float(board.chosen[model]):.1f}" if model in now else "empty"
        moved = now.get(model) != official.get(model)
        rank = Cell(str(now.get(model, "–")), "chosen" if moved else "")
        rows.append([model, average, rank, str(official.get(model, "–"))])
    return Table(("model", "average", "rank", "rank on all eight"), rows)


def make_story(e: Explanation[Board]) -> Story:
    sides = e.detail.chosen, e.detail.official
    now, official = ([m for m, rank in ranks(side).items() if rank == 1] for side in sides)
    chosen = e.settings["benchmarks"]
    summary = f"Averaged over {plural(len(chosen), 'benchmark')}, first place goes to "
    summary += joined(now) or "nobody"
    if official and official != now:
        summary += f"; on all eight it goes to {joined(official)}"
    says = (
        "MMBench is the mean of its English and Chinese scores. OCRBench counts to 1,000, so it is "
        "divided by 10. Then every benchmark weighs the same, and the board shows one decimal. "
        "One missing score leaves the average empty."
    )
    stage = Stage(f"Average {joined(chosen, most=8)}", says, list(e.detail.chosen.values()))
    says = "The highest average comes first. If leaving benchmarks out moves a rank, it is marked."
    rank = Stage("Rank the models", says, evidence=[ranking_table(e.detail)])
    if intervals := e.detail.intervals:
        stages = [stage, rank, *interval_stages(intervals, ranks(e.detail.chosen), in_full=True)]
        return Story(f"{summary}. {verdict(intervals)}".strip(), stages, interval_notes(intervals))
    if now and "sizes" in e.settings:
        note = "None of the chosen benchmarks has a size, so there are no intervals."
        return Story(f"{summary}.", [stage, rank], [note])
    return Story(f"{summary}.", [stage, rank])


class Dot(NamedTuple):
    benchmark: str
    score: float
    is_counted: bool


class Lane(NamedTuple):
    model: str
    rank: int | None
    average: float | None
    dots: list[Dot]
    interval: tuple[float, float] | None
    # The ranks that do not differ significantly from this one, in words.
    close_to: str


class Lanes(NamedTuple):
    """The data for the picture: a lane for each model, on an axis from the first to last tick."""

    lanes: list[Lane]
    ticks: range


def _lanes(e: Explanation[Board]) -> Lanes:
    board, rank = e.detail, ranks(e.detail.chosen)
    lanes = []
    for model in best_first(board.chosen):
        dots = [
            Dot(name, float(score), name in e.settings["benchmarks"])
            for name, score in board.scores[model].items()
            if score.defined
        ]
        average = float(board.chosen[model]) if model in rank else None
        interval, close_to = None, ""
        if (
            board.intervals
            and (spread := board.intervals.spreads.get(model))
            and spread.low.defined
        ):
            interval = float(spread.low), float(spread.high)
            close_to = close_ranks(board.intervals, model, rank)
        lanes.append(Lane(model, rank.get(model), average, dots, interval, close_to))
    scores = [dot.score for lane in lanes for dot in lane.dots]
    scores += [end for lane in lanes for end in lane.interval or ()]
    low = min(10 * math.floor(min(scores, default=0) / 10), 90)
    high = max(10 * math.ceil(max(scores, default=100) / 10), low + 10)
    return Lanes(lanes, range(low, high + 1, 10))


def outline(e: Explanation[Board]) -> Outline:
    rank = ranks(e.detail.chosen)
    tiles = [
        Tile(e.detail.chosen[model], f"Rank {rank[model]}" if model in rank else "Not ranked")
        for model in best_first(e.detail.chosen)[: len(e.headline)]
    ]
    stages = e.stages
    if e.detail.intervals:
        shorter = interval_stages(e.detail.intervals, rank, in_full=False)
        replaced = {stage.key for stage in shorter}
        stages = [*(stage for stage in stages if stage.key not in replaced), *shorter]
    return Outline(tiles, stages, [Picture("board.lanes", _lanes(e), ranking_table(e.detail))])
