"""The explanation of a leaderboard's averages, their ranking and their confidence intervals.

It has every step in words, and the shorter outline for a page.
"""

from collections.abc import Mapping
from itertools import groupby, pairwise
from typing import NamedTuple

from ...core.evidence import Cell, Chart, Table, TableRow
from ...core.explanation import Explanation, Outline, Stage, Story
from ...core.outline import Tile
from ...core.terms import Step, Term
from ...core.values import decimal, joined, plural
from ...formulas.estimates import Estimate, differences_chart
from .intervals import Intervals, Part

_INTERVALS_TITLE = "Find the confidence intervals"
_MOST_DRAWN = 8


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
        return "A significance test of that lead needs the size of every benchmark."
    if not intervals.gaps:
        return ""
    leader = next(iter(intervals.spreads))
    if close := intervals.too_close_to(leader):
        others = joined(close, most=4)
        return f"The lead of {leader} over {others} is not statistically significant."
    says = f"The lead of {leader} is statistically significant"
    if not all(gap.is_significant for gap in intervals.gaps.values()):
        says += ", but some differences between lower ranks are not"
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
    return Table(("model", "95% confidence interval", "not significantly different from"), rows)


def _differences(intervals: Intervals) -> Chart:
    """Return a chart of the difference between each of the first models and the next."""
    pairs = list(pairwise(intervals.spreads))[: _MOST_DRAWN - 1]
    each = [Estimate(pair[0], *intervals.gaps[pair], places=2) for pair in pairs]
    return differences_chart(each, "Lead over the next model, with 95% interval")


def interval_stages(intervals: Intervals, rank: Mapping[str, int], in_full: bool) -> list[Stage]:
    """Return the stages that work out the confidence intervals of the averages and their gaps.

    With `in_full`, they cover every model and its gap to the next. Otherwise they cover only the
    first model and the first gap.
    """
    if intervals.without_size:
        steps = [step for spread in intervals.spreads.values() for step in spread.steps]
        says = "A confidence interval needs the size of every benchmark that is averaged."
        return [Stage(_INTERVALS_TITLE, says, steps if in_full else steps[:3], key="intervals")]
    most = None if in_full else 1
    errors = (
        "The standard error (SE) is the standard deviation of a score over other samples of "
        "questions. We treat each score as a proportion p of n independent items. A score near 0 "
        "or 100 would then look certain, so the adjusted score (Adj) adds a few items, half of "
        "them right. In all, z² = 3.84 items are added, divided equally among the benchmarks."
    )
    limits = (
        "The 95% confidence interval is the average of these adjusted scores, plus or minus "
        "z = 1.96 standard errors of that average (the adjusted Wald interval)."
    )
    spreads = list(intervals.spreads.values())
    if in_full:
        steps = [step for spread in spreads for step in spread.steps]
        stages = [Stage(_INTERVALS_TITLE, f"{errors} {limits}", steps, key="intervals")]
    else:
        # The scores all follow one formula, so a newcomer sees it once.
        working = spreads[0].working
        first_score, average = (
            working[: len(Part._fields)],
            spreads[0]._replace(working=working[-2:]),
        )
        stages = [
            Stage("Find the standard error of each score", errors, first_score, key="errors"),
            Stage(_INTERVALS_TITLE, limits, average.steps, key="intervals"),
        ]
    if intervals.gaps:
        says = (
            "The difference between two models is statistically significant if its 95% confidence "
            "interval excludes 0, whether or not their own intervals overlap. A difference that is "
            "not significant does not show that they are equal. Each pair is tested alone, with no "
            "correction for multiple comparisons."
        )
        method = (
            "The confidence interval of a difference combines the distances from the two averages "
            "to their limits (Newcombe’s method). It treats the models as unpaired, as if each had "
            "answered different questions."
        )
        steps = [
            step
            for pair in list(pairwise(intervals.spreads))[:most]
            for step in intervals.gaps[pair]
        ]
        evidence = _table(intervals, rank), _differences(intervals)
        stages += [
            Stage("Find the interval of a difference", method, steps, key="differences"),
            Stage("Test each difference", says, evidence=evidence, key="gaps"),
        ]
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
        average = f"{float(board.chosen[model]):.1f}" if model in now else "undefined"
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
        "Each benchmark is first put on a scale from 0 to 100. MMBench is the mean of its English "
        "and Chinese scores, and OCRBench is scored out of 1,000, so it is divided by 10. Every "
        "benchmark then has the same weight. If a score is missing, the average is undefined."
    )
    stage = Stage(f"Average {joined(chosen, most=8)}", says, list(e.detail.chosen.values()))
    says = (
        "The model with the highest average comes first. A rank is highlighted if it differs from "
        "the model’s rank on all eight benchmarks."
    )
    rank = Stage("Rank the models", says, evidence=[ranking_table(e.detail)])
    if intervals := e.detail.intervals:
        stages = [stage, rank, *interval_stages(intervals, ranks(e.detail.chosen), in_full=True)]
        return Story(f"{summary}. {verdict(intervals)}".strip(), stages, interval_notes(intervals))
    if now and "sizes" in e.settings:
        note = "None of the chosen benchmarks has a size, so there are no confidence intervals."
        return Story(f"{summary}.", [stage, rank], [note])
    return Story(f"{summary}.", [stage, rank])


def _model_row(board: Board, model: str, rank: int | None) -> dict[str, object]:
    average = board.chosen[model]
    row: dict[str, object] = {
        "name": f"{rank}. {model}" if rank else model,
        "score": average.float_or_none,
        "label": decimal(average.value, 1) if rank else "undefined: a score is missing",
        "low": None,
        "high": None,
    }
    if board.intervals and (spread := board.intervals.spreads.get(model)):
        estimate = Estimate(model, average, spread.low, spread.high, places=1).row
        row |= {key: estimate[key] for key in ("label", "low", "high")}
    return row


def _chart(e: Explanation[Board]) -> Chart:
    board, rank = e.detail, ranks(e.detail.chosen)
    drawn = best_first(board.chosen)[:_MOST_DRAWN]
    models = [_model_row(board, model, rank.get(model)) for model in drawn]
    scores = []
    for model, row in zip(drawn, models, strict=True):
        for name, score in {**board.scores[model], "Average": board.chosen[model]}.items():
            kind = "Benchmark" if name in e.settings["benchmarks"] else "Left out"
            scores.append(
                {
                    "name": row["name"],
                    "benchmark": name,
                    "score": score.float_or_none,
                    "kind": name if name == "Average" else kind,
                }
            )
    title = "Score out of 100"
    if any(row["low"] is not None for row in models):
        title += ", with 95% interval"
    if len(drawn) < len(board.chosen):
        title += f" (top {len(drawn)})"
    description = f"Each model’s benchmark scores and their average. {e.summary}"
    datasets = {"models": models, "scores": scores}
    return Chart("benchmarks.leaderboard", datasets, description, ranking_table(board), (title,))


class _AverageTile(Tile):
    """A tile that shows an average to one decimal, as the leaderboard does."""

    @property
    def figure(self) -> str:
        return decimal(self.result.value, 1)


def outline(e: Explanation[Board]) -> Outline:
    rank = ranks(e.detail.chosen)
    tiles = [
        _AverageTile(
            e.detail.chosen[model], f"Rank {rank[model]}" if model in rank else "Not ranked"
        )
        for model in best_first(e.detail.chosen)[: len(e.headline)]
    ]
    stages = e.stages
    if e.detail.intervals:
        shorter = interval_stages(e.detail.intervals, rank, in_full=False)
        replaced = {stage.key for stage in shorter}
        stages = [*(stage for stage in stages if stage.key not in replaced), *shorter]
    return Outline(tiles, stages, [_chart(e)])
