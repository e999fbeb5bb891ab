"""Hearing which item of a picture was clicked."""

import streamlit as st

from ..state import State

# The hidden box into which a script types "<index>~<nonce>" at a click.
_BOX = "clicked-item"


def clicked_index(state: State, count: int) -> int | None:
    """The one of `count` items that was clicked since the last run, if any."""
    state.wires.watch(_BOX, "", lambda typed: state.input.memo.update(clicked=typed))
    st.text_input(_BOX, key=_BOX, label_visibility="collapsed")
    typed = state.input.memo.pop("clicked", "").partition("~")[0]
    return int(typed) if typed.isdecimal() and int(typed) < count else None
