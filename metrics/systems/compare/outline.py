"""A comparison for a newcomer: each candidate at its score on each metric's line."""

from dataclasses import replace
from typing import NamedTuple

from ...working.evidence import Picture, Table
from ...working.explanation import Explanation, Outline, Stage
from ...working.outline import Tile
from .story import Comparison, score_table

_MOST_TILES = 4


class Place(NamedTuple):
    """Candidates with equal scores share one mark."""

    score: float
    candidates: list[int]
    wins: bool


def places(comparison: Comparison, key: str) -> list[Place]:
    by_score: dict[float, list[int]] = {}
    for number, score in enumerate(comparison.scores[key], 1):
        if score.defined:
            by_score.setdefault(round(float(score), 12), []).append(number)
    leaders = comparison.leaders(key)
    is_tie = len(leaders) == len(comparison.scores[key])
    return [
        Place(at, numbers, wins=numbers[0] in leaders and not is_tie)
        for at, numbers in sorted(by_score.items())
    ]


def _first_places(e: Explanation[Comparison], number: int) -> Tile:
    comparison = e.detail
    leaders = map(comparison.leaders, comparison.columns)
    led = [numbers for numbers in leaders if number in numbers]
    won = led.count([number])
    detail = f"of {len(comparison.columns)}"
    if won < len(led):
        detail += f": {won} won, {len(led) - won} tied"
    return Tile(
        e[f"leads_{number}"], "Metrics that rank it first", f"Candidate {number}’s leads", detail
    )


def _with_a_tile(e: Explanation[Comparison]) -> list[int]:
    """If not all candidates fit, those that lead nothing all go, so that none seems forgotten."""
    leads = {n: e[f"leads_{n}"].number for n in range(1, len(e.inputs["candidates"]) + 1)}
    ranked = sorted(leads, key=lambda n: -leads[n])
    if len(ranked) > _MOST_TILES and any(leads.values()):
        ranked = [n for n in ranked if leads[n]]
    return sorted(ranked[:_MOST_TILES])


def outline(e: Explanation[Comparison]) -> Outline:
    comparison, texts = e.detail, e.inputs["candidates"]
    lines = [(column.label, places(comparison, key)) for key, column in comparison.columns.items()]
    tiles = [_first_places(e, number) for number in _with_a_tile(e)]
    stages = [replace(stage, steps=()) for stage in e.stages[:-1]]
    says = (
        "BLEU-n checks runs of up to n words. ROUGE-1 counts shared words, ROUGE-2 shared pairs, "
        "and L the most words in the same order (Lsum line by line, W with a bonus for unbroken "
        "runs). S4 counts pairs up to four words apart, and SU4 single words as well. All follow "
        "their textbook definitions, and ROUGE is its F1. chrF counts shared sequences of "
        "characters."
    )
    stages.append(Stage("Line them up", says, evidence=[score_table(comparison)]))
    given = [(f"Reference {n}", text[:2_000]) for n, text in enumerate(e.inputs["references"], 1)]
    given += [(f"Candidate {n}", text[:2_000]) for n, text in enumerate(texts, 1)]
    picture = Picture("pictures.standings", lines, score_table(comparison))
    return Outline(tiles, stages, [picture], [Table(("", "text"), given, kind="words")])
