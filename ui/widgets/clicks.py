"""Receiving a visitor's clicks and edits in a picture. At most one picture per page sends them."""

from collections.abc import Callable

import streamlit as st

from ..bridge import MESSAGE
from ..state import State


def on_message(state: State, handle: Callable[[str], None]) -> None:
    """Call `handle` with the text of each message that a script sends from now on."""

    def hear(message: object) -> None:
        if isinstance(message, list) and message:
            handle(str(message[0]))

    state.widgets.watch(MESSAGE, st.session_state.get(MESSAGE), hear)


def clicked_index(state: State, count: int) -> int | None:
    """Return the index of the item, out of `count`, that was clicked since the last run."""
    on_message(state, lambda text: state.input.memo.update(clicked=text))
    clicked = state.input.memo.pop("clicked", "")
    return int(clicked) if clicked.isdecimal() and int(clicked) < count else None
