"""Long work says how far it has come, as a share from 0 to 1. Whoever hears that may stop it."""

from collections.abc import Callable, Iterator

Progress = Callable[[float], object]


def reporting(count: int, progress: Progress | None) -> Iterator[int]:
    """range(count), with word of how far it has come every so often."""
    for i in range(count):
        if progress and i % 250 == 249:
            progress(i / count)
        yield i


def part_of(progress: Progress | None, start: float, end: float) -> Progress | None:
    """For one stage of the work, which takes it from `start` to `end`."""
    return (lambda share: progress(start + share * (end - start))) if progress else None
