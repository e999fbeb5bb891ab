"""What counts as a visitor's own work. The processor's clock is a stand-in, so nothing is timed."""

import gc
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from ui import runtime


@pytest.fixture
def spend(monkeypatch):
    """Moves the calling thread's clock on by some seconds."""
    thread = threading.local()
    monkeypatch.setattr(runtime.time, "thread_time", lambda: getattr(thread, "seconds", 0))

    def spend(seconds):
        thread.seconds = runtime.time.thread_time() + seconds

    return spend


def in_a_new_thread(work):
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(work).result()


@pytest.mark.parametrize("generation, charged", [(0, 3 + 40), (2, 3)])
def test_only_a_full_collection_is_left_out(spend, generation, charged):
    class SlowToFree:
        def __del__(self):
            spend(40)

    def work():
        spend(3)
        garbage = SlowToFree()
        garbage.cycle = garbage
        del garbage
        gc.collect(generation)
        return runtime.own_time(), in_a_new_thread(runtime.own_time)

    # Without this, a collection of the interpreter's own choosing could come first.
    gc.collect()
    assert in_a_new_thread(work) == (charged, 0)
