"""Running one step of a model at a time, on one core."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

_LOCK = threading.Lock()


@cache
def _libraries() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


@contextmanager
def one_step() -> Iterator[None]:
    """Let only one step of one text run at a time, which bounds the memory.

    numpy releases the GIL, so other visitors' pages run meanwhile. Its own threads are turned off:
    they would take every core from the other visitors, and they are very slow on a busy machine.
    """
    with _LOCK, _libraries().limit(limits=1, user_api="blas"):
        yield
