"""Work worth keeping between reruns. It belongs to one visitor, and holds one result a name."""

from collections.abc import Callable
from typing import TypeVar

import streamlit as st

T = TypeVar("T")


def remember(name: str, depends_on: object, work: Callable[[], T]) -> T:
    kept: dict[str, tuple[object, T]] = st.session_state.setdefault("kept", {})
    if name not in kept or kept[name][0] != depends_on:
        kept.pop(name, None)
        kept[name] = depends_on, work()
    return kept[name][1]


def forget() -> None:
    st.session_state.pop("kept", None)
