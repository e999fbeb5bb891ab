"""Whose data a page is scoring: a sample, a lesson's, the visitor's, or an item of a run."""

import re
from collections import Counter
from collections.abc import Mapping
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from ..course import Lesson
from .fields import Data

_WORD = re.compile(r"[^\s,;\"]+")


class OriginKind(Enum):
    SAMPLE = "sample"
    LESSON = "lesson"
    VISITOR = "visitor"
    ITEM = "item"


class OpenedItem(NamedTuple):
    """Data that another page or tab handed over, such as one item of a run.

    Without `says_once_edited`, an edit makes it plainly the visitor's own. `question` is what the
    model was asked, where the page has no box for that.
    """

    says: str
    says_once_edited: str = ""
    question: str = ""

    @classmethod
    def named(cls, name: str, question: str = "") -> "OpenedItem":
        edited = f"You have edited this copy of {name}. The original is unchanged."
        return cls(f"This is {name}.", edited, question)


class Origin(NamedTuple):
    """Where a page's data came from, and whether it has been edited since the page was opened."""

    kind: OriginKind
    is_edited: bool
    lesson: Lesson | None = None
    item: OpenedItem | None = None

    @property
    def is_visitors(self) -> bool:
        return self.kind in (OriginKind.VISITOR, OriginKind.ITEM)

    @property
    def whose(self) -> str:
        """The words that go before "run" or "test set"."""
        return "your" if self.is_visitors else "the sample"


def _parts(text: str, by_row: bool) -> Counter[object]:
    """Rows are compared by their cells, because a grid rewrites the separators."""
    if by_row:
        return Counter(tuple(_WORD.findall(row)) for row in text.split("\n") if row.strip())
    return Counter(word.strip(".") for word in _WORD.findall(text.lower()))


# The result is cached because one rerun compares the same two texts about ten times.
@lru_cache(maxsize=16)
def _keeps_most(original: str, text: str, by_row: bool) -> bool:
    before, after = _parts(original, by_row), _parts(text, by_row)
    kept, half = (before & after).total(), before.total() / 2
    return (kept >= half if by_row else kept > half) and 3 * kept >= after.total()


def is_edit_of(original: str, text: str, field: Data) -> bool:
    """Say whether a text keeps most words, or half the rows, of an original and adds few others."""
    if text.strip() == original.strip():
        return True
    # The length alone settles a large paste, which would be slow to split.
    if field.parts == "number" or len(text) > 10 * len(original):
        return False
    return _keeps_most(original, text, field.parts == "rows")


def _replaced(
    data: Mapping[str, Data], start: Mapping[str, str], now: Mapping[str, str]
) -> set[str]:
    return {name for name, field in data.items() if not is_edit_of(start[name], now[name], field)}


def is_other_data(
    data: Mapping[str, Data],
    start: Mapping[str, str],
    now: Mapping[str, str],
    lesson: Lesson | None,
) -> bool:
    """Say whether the values of these fields are no longer the sample or lesson in `start`.

    That is so once every field has been replaced, or one decisive field has. In a sample, any text
    is decisive. A lesson's task may ask for a new text, so there only those that it `keeps` are,
    or failing that a table. One number never is, since changing it is how people explore.
    """
    replaced = _replaced(data, start, now)
    if replaced and replaced >= {name for name in data if start[name].strip()}:
        return True
    decisive = {name for name, field in data.items() if field.parts != "number"}
    if lesson:
        tables = {name for name in decisive if data[name].parts == "rows"}
        decisive = decisive.intersection(lesson.keeps) or tables
    return any(now[name].strip() for name in replaced & decisive)
