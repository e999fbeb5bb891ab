"""The line on a terminal that shows how far a slow command has come."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from ..core.progress import Progress

# Work that ends within this time shows nothing.
REDRAW_SECONDS = 0.5
_WIDTH = 60


def _write(text: str) -> None:
    print(f"\r{text:<{_WIDTH}}\r", end="", file=sys.stderr, flush=True)


@contextmanager
def progress_line(task: str) -> Iterator[Progress]:
    """Show the task's seconds on stderr, if that is a terminal, and any share that it reports.

    A thread draws the line, so that work which reports nothing is still seen to be running.
    """
    done, began, reported = threading.Event(), time.monotonic(), [0.0]

    def draw() -> None:
        is_drawn = False
        while not done.wait(REDRAW_SECONDS):
            share = f"{reported[0]:.0%}, " if reported[0] else ""
            _write(f"{task}: {share}{time.monotonic() - began:.0f} s")
            is_drawn = True
        if is_drawn:
            _write("")

    drawer = threading.Thread(target=draw, daemon=True)
    if sys.stderr.isatty():
        drawer.start()
    try:
        yield lambda share: reported.__setitem__(0, share)
    finally:
        done.set()
        if drawer.ident:
            drawer.join()
