"""A file that a visitor uploaded."""

from typing import NamedTuple

import streamlit as st

from metrics.reading.decoding import Source

from .inputs import State


class Supplied(NamedTuple):
    """`identity` changes when the source does, and is cheap to compare."""

    source: Source
    identity: str


def upload(state: State, name: str, label: str) -> Supplied | None:
    # Keyed by the number of links opened, so that opening a link or a lesson clears the file.
    key = f"{state.page}-file-{name}-{state.opened}"
    file = st.file_uploader(label, key=key, label_visibility="collapsed")
    if file is None:
        return None
    state.unlinkable = (
        "A link cannot hold an uploaded file. Reloading or leaving this page drops it."
    )
    return Supplied(file.getvalue(), file.file_id)
