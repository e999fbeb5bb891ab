"""How long work says how far it has come. Whoever listens may stop it by raising an error."""

import time
from collections.abc import Callable, Iterator

# Hears the share that is done, from 0 to 1.
Progress = Callable[[float], object]
_ITEMS_BETWEEN_REPORTS = 250
_SECONDS_BETWEEN_REPORTS = 0.02


def reporting(count: int, progress: Progress | None) -> Iterator[int]:
    """range(count), with word of how far it has come every so often, however slow an item is."""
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
    """For one of `count` equal parts of the work."""
    return lambda share: progress and progress((index + share) / count)
