"""The explanation of a leaderboard's averages, their ranking and their confidence intervals.

It has every step in words, and the shorter outline for a page.
"""

from collections.abc import Mapping
from dataclasses import replace
from itertools import groupby, pairwise
from typing import NamedTuple

from ...core.evidence import Cell, Chart, Table, TableRow
from ...core.explanation import Explanation, Outline, Stage, Story
from ...core.outline import Tile
from ...core.terms import Step, Term
from ...core.values import Value, decimal, is_rounded, joined, plural, short
from ...formulas.estimates import Estimate, differences_chart, scores_chart
from ...formulas.interval_stages import about_interval
from .inputs import BENCHMARKS, brief_name
from .intervals import Intervals, Working

_INTERVALS_TITLE = "Find the confidence intervals"
_MOST_DRAWN = 8
_ABOUT_STDERR = (
    "Another sample of n questions would give another score. The standard error (SE) is the "
    "typical size of that variation: the standard deviation of the score over such samples."
)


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
        return (
            f"The lead of {leader} over {others} is not statistically significant: the choice of "
            "questions could explain it."
        )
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


def _lead(intervals: Intervals, pair: tuple[str, str]) -> Estimate:
    return Estimate(" − ".join(map(brief_name, pair)), *intervals.gaps[pair], places=2)


def _differences(intervals: Intervals) -> Chart:
    """Return a chart of the difference between each of the first models and the next."""
    pairs = list(pairwise(intervals.spreads))[: _MOST_DRAWN - 1]
    each = [_lead(intervals, pair) for pair in pairs]
    return differences_chart(each, "Lead over the next model, with 95% interval")


def _test(intervals: Intervals, rank: Mapping[str, int], caveat: str = "") -> Stage:
    says = (
        "A lead is statistically significant if its confidence interval excludes 0, even if the "
        "two models’ own intervals overlap. A lead that is not significant does not show that "
        f"they are equal. {caveat}"
    )
    evidence = _table(intervals, rank), _differences(intervals)
    return Stage("Test each lead", says.strip(), evidence=evidence, key="gaps")


def _without_sizes(steps: list[Step]) -> Stage:
    says = "A confidence interval needs the size of every benchmark that is averaged."
    return Stage(_INTERVALS_TITLE, says, steps, key="intervals")


def interval_stages(intervals: Intervals, rank: Mapping[str, int]) -> list[Stage]:
    """Return the stages that work out the reported interval of every average and every gap."""
    steps = [step for spread in intervals.spreads.values() for step in spread.steps]
    if intervals.without_size:
        return [_without_sizes(steps)]
    says = (
        f"{_ABOUT_STDERR} A 95% confidence interval reaches z = 1.96 standard errors each way. A "
        "score near 0 or 100 would look certain, so about two right and two wrong answers (z²/2 of "
        "each) are added, and shared among the benchmarks. With p as the proportion right, that "
        "gives each adjusted score (Adj) and its standard error (SE′). The interval is built from "
        "those (the adjusted Wald interval). The plain SE is given for comparison."
    )
    stages = [Stage(_INTERVALS_TITLE, says, steps, key="intervals")]
    if intervals.gaps:
        says = (
            "The confidence interval of a difference combines the distances from the two averages "
            "to their limits (Newcombe’s method). It treats the models as unpaired, as if each had "
            "answered different questions."
        )
        steps = [step for pair in pairwise(intervals.spreads) for step in intervals.gaps[pair]]
        caveat = (
            "Each pair is tested alone, so among many pairs a few may look significant by accident "
            "(there is no correction for multiple comparisons)."
        )
        stages += [
            Stage("Find the interval of a difference", says, steps, key="differences"),
            _test(intervals, rank, caveat),
        ]
    return stages


def _stderr_stages(model: str, scores: Mapping[str, Term], working: Working) -> list[Stage]:
    """Return the stages that adjust one model's scores, and find their standard errors."""
    first, part = next(iter(working.parts.items()))
    adjusting = (
        "The next steps find how far an average might move on other questions of the same kind: "
        "about 1.96 standard errors each way. This step is a small refinement. A "
        "score of 0 or 100 would seem unable to move at all, so we first add about four made-up "
        "answers, half of them right (Agresti and Coull’s remedy). The exact number is z², "
        "where z = 1.96 is the multiplier of a 95% confidence interval. Each benchmark gets an "
        f"equal share, called “added”. This gives the adjusted score (Adj) of {model} on {first}, "
        "which has n questions and a proportion p right. On a large benchmark it hardly differs "
        "from the score."
    )
    says = (
        f"{_ABOUT_STDERR} We work it out from the adjusted score, and so write it SE′. The "
        f"formula shows {first}, and the table all of {model}’s benchmarks."
    )
    rows = [
        (
            name,
            short(scores[name].value),
            f"{working.sizes[name]:,}",
            decimal(its.adjusted.value),
            decimal(its.adjusted_stderr.value),
        )
        for name, its in working.parts.items()
    ]
    table = Table(("benchmark", "score", "n", "Adj", "SE′"), rows)
    title = "Find the standard error of each score"
    return [
        Stage("Move each score slightly towards 50", adjusting, [working.added, part.adjusted]),
        Stage(title, says, [part.adjusted_stderr], [table], "errors"),
    ]


def _lead_stage(intervals: Intervals) -> Stage:
    (first, second), gap = next(iter(intervals.gaps.items()))
    its = intervals.spreads[second]
    says = (
        f"The interval of {second} is {short(its.low.value)} to {short(its.high.value)}. The lead "
        f"would shrink if {first} fell to its lower limit, or if {second} rose to its upper "
        "limit. Those two distances are independent errors, which combine as the root of their "
        "summed squares, not as their sum (Newcombe’s method). The lead’s upper limit uses the "
        "distances to the opposite limits."
    )
    return Stage("Find the confidence interval of the lead", says, gap, key="differences")


def _leaders_stages(board: "Board", intervals: Intervals) -> list[Stage]:
    """Return the stages that work out the leader's interval, and that of its lead, for a page."""
    leader, spread = next(iter(intervals.spreads.items()))
    if not (working := spread.working):
        return [_without_sizes(spread.steps)]
    says = (
        f"{about_interval('average')} Its centre is the mean of the adjusted scores, and its "
        "margin is z = 1.96 standard errors of that mean. Independent standard errors are combined "
        "by adding their squares. The other models’ intervals are found in the same way."
    )
    steps = [working.centre, working.margin, spread.low, spread.high]
    stages = [
        *_stderr_stages(leader, board.scores[leader], working),
        Stage("Find the confidence interval of the average", says, steps, key="intervals"),
    ]
    if intervals.gaps:
        stages += [_lead_stage(intervals), _test(intervals, ranks(board.chosen))]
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
        "These benchmarks ask questions about images. We average them as the OpenCompass "
        "leaderboard did in January 2025. Each is first put on a scale from 0 to 100: MMBench is "
        "the mean of its English (EN) and Chinese (CN) scores, and OCRBench is scored out of "
        "1,000, so it is divided by 10. Every benchmark then has the same weight. If a score is "
        "missing, the average is undefined."
    )
    averaged = "the eight benchmarks" if len(chosen) == len(BENCHMARKS) else joined(chosen, most=8)
    stage = Stage(f"Average {averaged}", says, list(e.detail.chosen.values()))
    says = (
        "The model with the highest average comes first. A rank is highlighted if it differs from "
        "the model’s rank on all eight benchmarks."
    )
    rank = Stage("Rank the models", says, evidence=[ranking_table(e.detail)])
    if intervals := e.detail.intervals:
        stages = [stage, rank, *interval_stages(intervals, ranks(e.detail.chosen))]
        return Story(f"{summary}. {verdict(intervals)}".strip(), stages, interval_notes(intervals))
    if now and "sizes" in e.settings:
        note = "None of the chosen benchmarks has a size, so there are no confidence intervals."
        return Story(f"{summary}.", [stage, rank], [note])
    return Story(f"{summary}.", [stage, rank])


def _scores_chart(e: Explanation[Board]) -> Chart:
    """Return a chart of the best models' scores on each benchmark."""
    board, best = e.detail, best_first(e.detail.chosen)[:_MOST_DRAWN]
    scores, labels = [], {"MMBench": "MMBench, mean"}
    if e.settings.get("ocrbench_scale") != "100" and not e.settings.get("shares"):
        labels["OCRBench"] = "OCRBench ÷ 10"
    # The models keep the order of the input, so that a change of rank does not swap their colours.
    for model in (model for model in board.chosen if model in best):
        for name, score in board.scores[model].items():
            label, is_left_out = labels.get(name, name), name not in e.settings["benchmarks"]
            scores.append(
                {
                    "model": model,
                    "name": f"{label} (left out)" if is_left_out else label,
                    "score": score.float_or_none,
                    "is_left_out": is_left_out,
                }
            )
        average = board.chosen[model].float_or_none
        scores.append({"model": model, "name": "Average", "score": average, "is_left_out": False})
    title = "Score out of 100"
    if len(best) < len(board.chosen):
        title += f" (top {len(best)} models)"
    description = f"Each model’s benchmark scores. {e.summary}"
    datasets = {"scores": scores}
    return Chart("benchmarks.leaderboard", datasets, description, ranking_table(board), (title,))


def _intervals_chart(board: Board, intervals: Intervals) -> Chart:
    """Return a chart of the best averages, on an axis that is fitted to their intervals."""
    rank = ranks(board.chosen)
    each = [
        Estimate(f"{rank[model]}. {model}", board.chosen[model], its.low, its.high, places=1)
        for model, its in intervals.spreads.items()
    ]
    return scores_chart(each[:_MOST_DRAWN])


class _AverageTile(Tile):
    """A tile that shows an average to one decimal, as the leaderboard does, and then in full."""

    @property
    def figure(self) -> str:
        return decimal(self.result.value, 1)

    def written(self, value: Value) -> str:
        return short(value)

    @property
    def small_print(self) -> str:
        if not self.result.defined:
            return super().small_print
        is_exact = not is_rounded(self.result.value, self.figure)
        return "" if is_exact else f"rounded from {short(self.result.value)}"


def outline(e: Explanation[Board]) -> Outline:
    rank, intervals = ranks(e.detail.chosen), e.detail.intervals
    tiles = [
        _AverageTile(
            e.detail.chosen[model],
            f"Rank {rank[model]}" if model in rank else "Not ranked",
            f"{model}’s average",
        )
        for model in best_first(e.detail.chosen)[: len(e.headline)]
    ]
    (averaging, ranking, *_), chart = e.stages, _scores_chart(e)
    uncertainty = _leaders_stages(e.detail, intervals) if intervals else []
    if intervals and not intervals.without_size:
        # The leads decide the ranking, so they are the picture, and the other charts go in steps.
        ranking = replace(ranking, evidence=[*ranking.evidence, chart])
        chart = _intervals_chart(e.detail, intervals)
        if intervals.gaps:
            uncertainty[-1] = replace(uncertainty[-1], evidence=[*uncertainty[-1].evidence, chart])
            chart = _differences(intervals)
    return Outline(tiles, [averaging, ranking, *uncertainty], [chart])
