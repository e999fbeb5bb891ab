"""The processor time that a visitor's own work has taken."""

import gc
import threading
import time

_OLDEST_GENERATION = 2


class _Collections(threading.local):
    """A full garbage collection walks through every visitor's data, in whichever thread happens
    to set it off. On a full server that alone could make a light input look like a long job.
    """

    began = 0.0
    seconds = 0.0

    def hear(self, phase: str, details: dict[str, int]) -> None:
        if details["generation"] != _OLDEST_GENERATION:
            return
        if phase == "start":
            self.began = time.thread_time()
        else:
            self.seconds += time.thread_time() - self.began


_collections = _Collections()
gc.callbacks.append(_collections.hear)


def own_time() -> float:
    """This thread's processor seconds, less those spent on full collections."""
    return time.thread_time() - _collections.seconds
