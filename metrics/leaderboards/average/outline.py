"""An average for a newcomer: each model's scores along one scale, and their mean among them."""

import math
from typing import NamedTuple

from ...working.evidence import Picture
from ...working.explanation import Explanation, Outline
from ...working.outline import Tile
from .luck_story import close_ranks, luck_stages
from .story import Board, best_first, ranking_table, ranks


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
    # The ranks that cannot be told from this one, in words.
    close_to: str


class Lanes(NamedTuple):
    """The scale runs from the first tick to the last."""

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
        if board.luck and (spread := board.luck.spreads.get(model)) and spread.low.defined:
            interval = float(spread.low), float(spread.high)
            close_to = close_ranks(board.luck, model, rank)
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
    if e.detail.luck:
        shorter = luck_stages(e.detail.luck, rank, in_full=False)
        replaced = {stage.key for stage in shorter}
        stages = [*(stage for stage in stages if stage.key not in replaced), *shorter]
    return Outline(tiles, stages, [Picture("board.lanes", _lanes(e), ranking_table(e.detail))])
