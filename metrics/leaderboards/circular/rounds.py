"""The rounds in which one question is asked."""

from collections.abc import Sequence
from typing import NamedTuple


class Round(NamedTuple):
    """`gold` and `picked` are places in this round's order. `picked` is None without an answer."""

    options: Sequence[str]
    gold: int
    picked: int | None

    @property
    def is_right(self) -> bool:
        return self.picked == self.gold

    @property
    def outcome(self) -> str:
        if self.picked is None:
            return "no answer"
        return "right" if self.is_right else "wrong"


def rotated(options: Sequence[str], gold: int, picks: Sequence[int | None]) -> list[Round]:
    """From one round to the next, the first option moves to the end."""
    return [
        Round([*options[turns:], *options[:turns]], (gold - turns) % len(options), picked)
        for turns, picked in enumerate(picks)
    ]
