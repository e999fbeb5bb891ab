"""The folds under a page's steps.

Each widget costs every run about as much as the score does, and most of these folds are never
opened. So until its first click a fold is plain HTML, and neighbours share one element.
"""

import streamlit as st
from markupsafe import Markup
from streamlit.delta_generator import DeltaGenerator

from metrics.render.templating import html

from . import show
from .state.wires import PING


def _hear_click(key: str) -> None:
    """assets/scripts/folds.js names clicked folds in a ping, which later messages repeat."""
    ping = st.session_state.get(PING, "")
    if key in ping.split() and st.session_state.get(f"{key}/ping") != ping:
        st.session_state.update({key: True, f"{key}/ping": ping})


class Folds:
    def __init__(self) -> None:
        self._has_heading = False
        self._undrawn: list[Markup] = []

    def add(self, label: str, name: str, opens_for: object = None) -> DeltaGenerator | None:
        """As `show.fold`."""
        if not self._has_heading:
            self._has_heading = True
            self._undrawn.append(html("dashboard.heading", "Go further"))
        key = show.fold_key(name)
        _hear_click(key)
        if opens_for is None and key not in st.session_state:
            self._undrawn.append(html("dashboard.fold", label, key))
            return None
        self.draw()
        return show.fold(label, name, opens_for)

    def draw(self) -> None:
        """Call after the last fold."""
        show.markup(*self._undrawn)
        self._undrawn = []
