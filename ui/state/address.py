"""A page's inputs as its address, and as a link to copy."""

from urllib.parse import urlencode

import streamlit as st

from .inputs import State

# httptools, which the server parses requests with, refuses an address past 65,535 characters.
LONGEST_LINK = 60_000


def write_address(state: State) -> str:
    """Put what was changed in the address, and return a query that spells out every input.

    The defaults are in that query too, so that a copied link outlives a change of default.
    """
    start = state.start_of(state.lessons.get(state["lesson"]))
    full = urlencode({name: state[name] for name in state.fields if state[name] or start[name]})
    query = state.changes
    if len(full) > LONGEST_LINK:
        query = {}
        state.unlinkable = "This input is too long for a link, so a reload will not bring it back."
    if st.query_params.to_dict() != query:
        st.query_params.from_dict(query)
    return full
