"""Each session's uploads and cached results, within one memory budget for the whole process.

Each session has a store of its own, which no other session can read. The process tracks the stores
only to measure them and to evict from them.
"""

import math
import os
import time
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from threading import RLock
from typing import Any, TypeVar
from weakref import WeakSet

import streamlit as st

from metrics import InputError

from ..runtime import connection_check
from .footprint import footprint

T = TypeVar("T")

BUDGET = int(os.environ.get("METRIC_EXPLAINER_MEMORY_MB", "512")) * 2**20
IDLE_SECONDS = 600
RECOUNT_SECONDS = 1
_lock = RLock()


@dataclass
class _Kept:
    value: Any
    size: int
    is_file: bool = False
    depends_on: object = None
    used: float = field(default_factory=time.monotonic)


class Memory:
    def __init__(self, is_open: Callable[[], bool]) -> None:
        self.is_open = is_open
        self.run_began = time.monotonic()
        self.kept: dict[str, _Kept] = {}
        with _lock:
            _stores.add(self)

    def _use(self, key: str) -> _Kept | None:
        if kept := self.kept.get(key):
            kept.used = time.monotonic()
        return kept

    def _keep(self, key: str, kept: _Kept) -> None:
        with _lock:
            self.kept[key] = kept
            _tally.at_most += kept.size
            _make_room(self)

    def keep_file(self, key: str, data: bytes) -> None:
        packed = zlib.compress(data, level=1)
        self._keep(key, _Kept(packed, len(packed), is_file=True))

    def has(self, key: str) -> bool:
        return self._use(key) is not None

    def file(self, key: str) -> bytes | None:
        kept = self._use(key)
        return zlib.decompress(kept.value) if kept else None

    def recall(self, key: str) -> Any:
        """Return the result that `remember` stored under this key, or None if it is gone."""
        kept = self._use(key)
        return kept.value if kept else None

    def remember(self, key: str, depends_on: object, work: Callable[[], T]) -> T:
        kept = self._use(key)
        if not kept or kept.depends_on != depends_on:
            # Free the old result first, so that the new work can use its memory.
            del kept
            with _lock:
                self.kept.pop(key, None)
                _make_room(self)
            value = work()
            kept = _Kept(value, footprint(value), depends_on=depends_on)
            self._keep(key, kept)
        result: T = kept.value
        return result

    def lend(self, key: str, make: Callable[[], T]) -> Callable[[], T]:
        """Store `make`, and return a small function that calls it.

        Streamlit would keep `make` itself, and all that it refers to, after the tab closes.
        """
        with _lock:
            self.kept[key] = _Kept(make, 0)

        def borrowed() -> T:
            if not (kept := self._use(key)):
                raise InputError("The server dropped this to free memory. Try again.")
            made: T = kept.value()
            return made

        return borrowed


@dataclass
class _Tally:
    """The bytes in all stores at the last count, plus all that has been added since."""

    at_most: int = 0
    counted_at: float = -math.inf


_stores: WeakSet[Memory] = WeakSet()
_tally = _Tally()


def _make_room(asking: Memory) -> None:
    """Evict entries until the stores fit the budget, except those that `asking` is using now.

    Results can be recomputed, so a closed tab keeps only its files, in case it reconnects.
    """
    # A count visits every visitor's store, which in a full hall costs more than a rerun does.
    if _tally.at_most <= BUDGET and time.monotonic() - _tally.counted_at < RECOUNT_SECONDS:
        return
    closed = {store for store in _stores if not store.is_open()}
    for store in closed:
        store.kept = {key: kept for key, kept in store.kept.items() if kept.is_file}
    everything = [(store, key, kept) for store in _stores for key, kept in store.kept.items()]
    _tally.at_most, _tally.counted_at = sum(x.size for *_, x in everything), time.monotonic()
    if _tally.at_most <= BUDGET:
        return

    def worth(item: tuple[Memory, str, _Kept]) -> tuple[bool, bool, bool, float]:
        store, _, kept = item
        is_active = time.monotonic() - store.run_began < IDLE_SECONDS
        return store not in closed, is_active, kept.is_file, kept.used

    for store, key, kept in sorted(everything, key=worth):
        is_in_use = store is asking and kept.used >= asking.run_began
        if _tally.at_most > BUDGET and not is_in_use:
            del store.kept[key]
            _tally.at_most -= kept.size


def memory() -> Memory:
    if "memory" not in st.session_state:
        st.session_state["memory"] = Memory(connection_check())
    kept: Memory = st.session_state["memory"]
    return kept


def remember(name: str, depends_on: object, work: Callable[[], T]) -> T:
    """Return the result of `work`, cached for this session and page until `depends_on` changes.

    Only one result is kept under each `name`.
    """
    return memory().remember(f"{st.session_state['page']}/{name}", depends_on, work)
