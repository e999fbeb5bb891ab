"""A link to another page, which can also say where its input came from."""

from collections.abc import Mapping

import streamlit as st

from ..catalog import catalog
from ..state import State
from ..state.origin import OpenedItem


def link_to(
    state: State, page: str, label: str, query: Mapping[str, str], item: OpenedItem | None
) -> None:
    """Opened in a new tab, the link starts another visit, which knows only the query."""
    if item:
        state.history.item_links.append((page, query, item))
    st.page_link(catalog()[page].script, label=label, query_params=query)
