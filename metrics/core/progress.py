"""Progress reports from long computations. The callback may stop the work by raising an error."""

import time
from collections.abc import Callable, Iterator

# A callback that receives the fraction of the work that is done, from 0 to 1.
Progress = Callable[[float], object]
_ITEMS_BETWEEN_REPORTS = 250
_SECONDS_BETWEEN_REPORTS = 0.02


def reporting(count: int, progress: Progress | None) -> Iterator[int]:
    """Yield range(count), and report progress at regular intervals of both items and time."""
    reported_at = time.monotonic()
    for i in range(count):
        yield i
        if progress and (
            (i + 1) % _ITEMS_BETWEEN_REPORTS == 0
            or time.monotonic() - reported_at > _SECONDS_BETWEEN_REPORTS
        ):
            progress((i + 1) / count)
            reported_at = time.monotonic()


def part(progress: Progress | None, index: int, count: int) -> Progress:
    """Return the progress callback for part `index` of `count` equal parts of the work."""
    return lambda share: progress and progress((index + share) / count)
