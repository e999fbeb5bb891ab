"""A link to another page, which can also say where its input came from."""

from collections.abc import Mapping

import streamlit as st

from ..catalog import catalog
from ..state import State
from ..state.origin import OpenedItem


def link_to(
    state: State, page: str, label: str, query: Mapping[str, str], item: OpenedItem | None
) -> None:
    """Draw a link that opens another page on this input. `item` says where the input is from.

    In a new tab the link starts another session, which gets only the query parameters.
    """
    if item:
        state.history.item_links.append((page, query, item))
    st.page_link(catalog()[page].script, label=label, query_params=query)
