"""pass@k for a newcomer: the sampled programs, and how the chance grows with more tries."""

from collections.abc import Callable
from typing import NamedTuple

from ...working.evidence import Picture, Table
from ...working.explanation import Explanation, Outline
from ...working.outline import Tile
from ...working.terms import Step
from ...working.values import percent


class Bar(NamedTuple):
    k: int
    chance: float
    says: str


class Tries(NamedTuple):
    n: int
    c: int
    k: int
    bars: list[Bar]


def outline(e: Explanation[None], with_tries: Callable[[int], Step]) -> Outline:
    n, c, k = e.inputs.values()
    shown = range(1, n + 1) if n <= 10 else sorted({1, 2, 5, 10, min(100, n), k, n})
    chances = {tries: with_tries(tries) for tries in shown}
    bars = [Bar(tries, float(chance), percent(chance.value)) for tries, chance in chances.items()]
    table = Table(("tries, k", "pass@k"), [[str(bar.k), bar.says] for bar in bars])
    tiles = [
        Tile(
            e["pass_at_k"], "The chance that a try passes" if k == 1 else "At least one try passes"
        ),
        Tile(e["shortcut"], "If a program could be drawn twice"),
    ]
    return Outline(tiles, e.stages, [Picture("board.tries", Tries(n, c, k, bars), table)])
