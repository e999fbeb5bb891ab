"""What scoring a run leaves behind: the column in use, and how it compares with other marks."""

from dataclasses import dataclass
from functools import cached_property

from ...reading.runs.rows import is_as_stated
from .averages import Average
from .marking import Column, Marks, Run


@dataclass(frozen=True)
class Scored:
    run: Run
    column: Column
    average: Average
    subjects: dict[str, Average]

    def _differing(self, one: Marks, other: Marks | None) -> list[int]:
        if other is None or one.credits == other.credits:
            return []
        pairs = enumerate(zip(one.credits, other.credits, strict=True))
        return [index for index, (this, that) in pairs if (this or 0) != (that or 0)]

    @cached_property
    def flipped(self) -> list[int]:
        """The items whose credit the chosen rule changes."""
        return self._differing(self.column.marks, self.column.usual)

    @cached_property
    def disputed(self) -> list[int]:
        """The items on which the harness's own rule, run by us, differs from its log."""
        return self._differing(self.column.usual, self.column.recomputed)

    @property
    def other_stated(self) -> float | None:
        """The score that the file states, if its items do not give that score."""
        stated = self.run.log.stated.get((self.column.metric, self.column.filter))
        if stated is None or not 0 <= stated <= 1:
            return None
        return None if is_as_stated(stated, float(self.column.usual_average.score)) else stated

    @property
    def has_other_rule(self) -> bool:
        return self.column.marks.rule != self.column.usual.rule

    @cached_property
    def ids_repeat(self) -> bool:
        return len({item[0] for item in self.column.items}) < len(self.column.items)

    def name_of(self, index: int) -> str:
        id, subject, *_ = self.column.items[index]
        return f"{subject} {id}".strip() if self.ids_repeat else id
