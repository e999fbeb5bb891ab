"""The words that go with a leaderboard's average."""

from collections.abc import Mapping
from typing import NamedTuple

from ...working.evidence import Cell, Row, Table
from ...working.explanation import Explanation, Stage, Story
from ...working.terms import Step, Term
from ...working.values import joined, plural
from .luck import Luck
from .luck_story import luck_notes, luck_stages, verdict


class Board(NamedTuple):
    """Each model's average over the chosen benchmarks and over all eight, and its eight scores."""

    chosen: dict[str, Step]
    official: dict[str, Step]
    scores: dict[str, dict[str, Term]]
    luck: Luck | None


def ranks(averages: Mapping[str, Step]) -> dict[str, int]:
    known = {model: average.number for model, average in averages.items() if average.defined}
    return {model: 1 + sum(other > own for other in known.values()) for model, own in known.items()}


def best_first(averages: Mapping[str, Step]) -> list[str]:
    """Models without an average come last."""
    rank = ranks(averages)
    return sorted(averages, key=lambda model: rank.get(model, len(averages) + 1))


def ranking_table(board: Board) -> Table:
    now, official = ranks(board.chosen), ranks(board.official)
    rows: list[Row] = []
    for model in best_first(board.chosen):
        average = f"{float(board.chosen[model]):.1f}" if model in now else "empty"
        moved = now.get(model) != official.get(model)
        rank = Cell(str(now.get(model, "–")), "chosen" if moved else "")
        rows.append([model, average, rank, str(official.get(model, "–"))])
    return Table(("model", "average", "rank", "rank on all eight"), rows)


def tell(e: Explanation[Board]) -> Story:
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
    if luck := e.detail.luck:
        stages = [stage, rank, *luck_stages(luck, ranks(e.detail.chosen), in_full=True)]
        return Story(f"{summary}. {verdict(luck)}".strip(), stages, luck_notes(luck))
    if now and "sizes" in e.settings:
        note = "None of the chosen benchmarks has a size, so there are no intervals."
        return Story(f"{summary}.", [stage, rank], [note])
    return Story(f"{summary}.", [stage, rank])
