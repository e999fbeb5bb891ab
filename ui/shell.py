"""The stylesheet and scripts that every page loads."""

import re
from functools import cache

import streamlit as st

from metrics.assets import asset

_STYLES = "explanation.css", "dashboard.css"
_SCRIPTS = "address.js", "links.js", "dashboard.js", "present.js"


@cache
def _bundle() -> str:
    css = re.sub(r"/\*.*?\*/\s*", "", "".join(map(asset, _STYLES)), flags=re.S)
    scripts = "".join(map(asset, _SCRIPTS))
    once = f"if (!window.explainerReady) {{ window.explainerReady = true;\n{scripts}}}"
    return f"<div id=shell hidden></div><style>{css}</style><script>{once}</script>"


def shell() -> None:
    # The only HTML on which scripts are allowed; it holds nothing from a visitor.
    st.html(_bundle(), unsafe_allow_javascript=True)
