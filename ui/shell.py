"""The stylesheet and scripts that every page loads."""

import re
from functools import cache

import streamlit as st

from .catalog import asset


@cache
def _bundle() -> str:
    css = re.sub(r"/\*.*?\*/\s*", "", asset("explanation.css") + asset("dashboard.css"), flags=re.S)
    scripts = asset("links.js") + asset("dashboard.js")
    once = f"if (!window.explainerReady) {{ window.explainerReady = true;\n{scripts}}}"
    return f"<div hidden></div><style>{css}</style><script>{once}</script>"


def shell() -> None:
    # The only HTML on which scripts are allowed; it holds nothing from a visitor.
    with st.container(key="shell"):
        st.html(_bundle(), unsafe_allow_javascript=True)
