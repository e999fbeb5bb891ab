"""The one channel from the scripts in the browser to Python.

A script calls `sendToServer(name, value)`, which sets a state value of an invisible component and
so starts a run. assets/scripts/bridge.js is the other end.
"""

import streamlit as st

# A number that the next rerun echoes, so that a script knows that every earlier edit has arrived.
PING = "ping"
# What a visitor did in a picture, as [text, nonce]. The nonce makes a repeated click a new value.
MESSAGE = "message"

_component = st.components.v2.component(
    "bridge",
    js="export default ({ setStateValue }) => { window.setBridgeValue = setStateValue; };",
    isolate_styles=False,
)


def mount() -> None:
    """Draw the component, and copy its values into the session state under their own names."""
    # Streamlit keeps only the values that have a callback.
    values = _component(key="bridge", on_ping_change=lambda: None, on_message_change=lambda: None)
    st.session_state.update({name: values.get(name) or "" for name in (PING, MESSAGE)})
