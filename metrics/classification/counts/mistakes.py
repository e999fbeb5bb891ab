from collections.abc import Iterator

from ...working.explanation import Explanation
from ...working.mistakes import Mistake
from ..confusion import Confusion
from ..mistakes import with_counts


def mistakes(e: Explanation[Confusion], key: str) -> Iterator[Mistake]:
    return with_counts(e.detail, key)
