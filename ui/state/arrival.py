"""The start of a rerun: deciding which input the page shows, and telling the browser."""

import time
from urllib.parse import urlencode

import streamlit as st
from markupsafe import Markup

from metrics.render.templating import html

from ..bridge import PING
from .history import PageInput, now
from .inputs import State

# What assets/scripts/history.js adds to the address on Back and Forward: "<mark>~<nonce>".
# For a link in our own HTML, the mark is "link".
_RETURN = "_return"


def _show_again(state: State, known: PageInput) -> None:
    """Show an earlier input, with the expanders open that were open when it was left."""
    state.history.show(state.page, known)
    st.session_state.update(dict.fromkeys(known.open_expanders, True))


def _enter(state: State, query: dict[str, str]) -> None:
    """Show the right input for a visitor who arrives by the menu or by a link."""
    history = state.history
    latest = history.latest.get(state.page)
    history.add_step()
    if latest and not history.handover and (not query or query == state.address):
        _show_again(state, latest)
    else:
        state.put(state.read(query))
    if handover := history.handover:
        history.handover = None
        state.input.files.update(handover.files)
        state.input.mark_as(handover.item)
    for page, offered, item in history.item_links:
        if (page, offered) == (state.page, query):
            state.input.mark_as(item)
    history.came_by_menu = not query


def _return(state: State, mark: str, query: dict[str, str]) -> None:
    if known := state.history.return_to(mark):
        known.shown_at = now()
        _show_again(state, known)
    else:
        state.put(state.read(query))
    state.history.came_by_menu = False


def arrive(state: State) -> Markup:
    """Apply the visitor's edits, and load the page's input if they have just navigated to it.

    The query parameters are used only after navigation, because they lag behind the widgets while
    someone types. Return a hidden element that tells the browser this rerun's history step and
    address. Draw it first.
    """
    history = state.history
    state.memory.run_began = time.monotonic()
    state.widgets.listen()
    st.session_state["page"] = state.page
    sent = st.query_params.to_dict()
    query = {name: value for name, value in sent.items() if name != _RETURN}
    # The browser repeats these parameters until it has our next ones, so handle each return once.
    if sent.get(_RETURN, history.last_return) != history.last_return:
        history.last_return = sent[_RETURN]
        mark = sent[_RETURN].partition("~")[0]
        if mark == "link":
            _enter(state, query)
        else:
            _return(state, mark, query)
    elif history.page != state.page:
        _enter(state, query)
    history.item_links = []

    address = state.address
    # Streamlit's copy of the address is what a restarted server would get. Until the visitor does
    # something, our scripts may not have loaded. Streamlit would then write the change into the
    # browser's history: as a new entry, or over the one that Back or Forward has just reached.
    if sent != address and not history.is_untouched:
        st.query_params.from_dict(address)
    ping = st.session_state.get(PING, "")
    return html("dashboard.run_marker", history, urlencode(address), ping)
