"""The clock that the benchmarks share."""

import resource
import time
from collections.abc import Callable
from typing import TypeVar

Outcome = TypeVar("Outcome")


def _processor_time() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def timed(work: Callable[..., Outcome], *arguments: object) -> tuple[float, Outcome]:
    """Return the processor seconds that a call and its commands use, and the call's result."""
    start = _processor_time()
    outcome = work(*arguments)
    return _processor_time() - start, outcome
