"""Hearing which item of a picture was clicked."""

from collections.abc import Callable

import streamlit as st

from ..state import State

# The hidden box into which a script types at a click. A page has one picture that uses it.
_BOX = "clicked-item"


def hear_clicks(state: State, on_message: Callable[[str], None], placeholder: str = "") -> None:
    state.widgets.watch(_BOX, "", on_message)
    st.text_input(_BOX, key=_BOX, placeholder=placeholder, label_visibility="collapsed")


def clicked_index(state: State, count: int) -> int | None:
    """The one of `count` items that was clicked since the last run, told as "<index>~<nonce>"."""
    hear_clicks(state, lambda typed: state.input.memo.update(clicked=typed))
    typed = state.input.memo.pop("clicked", "").partition("~")[0]
    return int(typed) if typed.isdecimal() and int(typed) < count else None
