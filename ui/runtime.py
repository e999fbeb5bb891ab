"""Every import of Streamlit's internals, and the server's tuning of the interpreter.

Check this module first when Streamlit is upgraded.
"""

import gc
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from streamlit import runtime
from streamlit.delta_generator import DeltaGenerator
from streamlit.navigation.page import Page as MenuEntry
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

# Streamlit's public functions return these types, but it does not export them.
__all__ = ["DeltaGenerator", "MenuEntry", "UploadedFile"]

_OLDEST_GENERATION = 2


def _session_id() -> str:
    context = get_script_run_ctx()
    assert context is not None
    return context.session_id


def connection_check() -> Callable[[], bool]:
    """Return a function, for any thread, that says whether this visitor's tab is still open."""
    session, server = _session_id(), runtime.get_instance()
    return lambda: server.is_active_session(session)


def drop_upload(file: UploadedFile) -> None:
    """Remove Streamlit's copy of a file, which would stay in memory until the session ends."""
    manager = runtime.get_instance().uploaded_file_mgr
    if isinstance(manager, MemoryUploadedFileManager):
        manager.remove_file(_session_id(), file.file_id)


def tune_garbage_collector() -> None:
    """Make collections rarer and shorter. Call this once, after the imports."""
    # The collector need never look at the imported modules again.
    gc.freeze()
    # A run makes thousands of short-lived objects, and the default of 700 would have it collect
    # several times while they are all still in use. Older objects get their turn after fewer of
    # these rare collections, so that a closed visit is still freed soon.
    gc.set_threshold(50_000, 2, 2)


@contextmanager
def switching_threads_often() -> Iterator[None]:
    """Let other visitors' runs take the interpreter back quickly during a long job.

    They give it up at every message that they send, and by default would then wait 5 ms for it.
    """
    usual = sys.getswitchinterval()
    sys.setswitchinterval(usual / 25)
    try:
        yield
    finally:
        sys.setswitchinterval(usual)


class _Collections(threading.local):
    """The time that this thread has spent on full garbage collections.

    One of those walks through every visitor's data, in whichever thread happens to set it off. On
    a full server, that alone could make a light input look like a long job.
    """

    began = 0.0
    seconds = 0.0

    def note(self, phase: str, details: dict[str, int]) -> None:
        if details["generation"] != _OLDEST_GENERATION:
            return
        if phase == "start":
            self.began = time.thread_time()
        else:
            self.seconds += time.thread_time() - self.began


_collections = _Collections()
gc.callbacks.append(_collections.note)


def own_time() -> float:
    """Return this thread's processor seconds, less those spent on full collections."""
    return time.thread_time() - _collections.seconds
