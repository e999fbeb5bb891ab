"""Switching to another page with the current input, including its uploads."""

import secrets
from collections.abc import Mapping

import streamlit as st

from ..catalog import catalog
from ..state import State
from ..state.address import fits
from ..state.history import Handover, Upload
from ..state.origin import OpenedItem


def hand_over(
    state: State, page: str, fields: Mapping[str, str | Upload], item: OpenedItem
) -> None:
    """Open another page on this input. A text that is too long for an address goes as a file."""
    query = {name: held for name, held in fields.items() if isinstance(held, str)}
    files = {name: held for name, held in fields.items() if isinstance(held, Upload)}
    while not fits(query):
        longest = max(query, key=lambda name: len(query[name]))
        files[longest] = Upload(f"{longest}.txt", secrets.token_hex(8))
        state.memory.keep_file(files[longest].key, query.pop(longest).encode(errors="replace"))
    state.history.handover = Handover(files, item)
    st.switch_page(catalog()[page].script, query_params=query)
