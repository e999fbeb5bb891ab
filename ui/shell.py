"""What the server does once before its first visitor, and what every page loads."""

import gc
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from importlib import import_module

import streamlit as st
from markupsafe import Markup

from metrics.assets import asset
from metrics.render.html import STYLES
from metrics.render.templating import html

from .opening import open_browser
from .state.wires import PING

_STYLES = *STYLES, "dashboard", "home", "present", "streamlit"
_SCRIPTS = (
    "streamlit",
    "waiting",
    "history",
    "links",
    "share",
    "dial",
    "cells",
    "tags",
    "results",
    "problem",
    "present",
)


@asynccontextmanager
async def warm_up(_: object) -> AsyncIterator[None]:
    # When a class arrives at once, one thread's Altair would find another's half-imported pandas.
    for module in "pandas", "ui.charts.base", "ui.page":
        import_module(module)
    # The collector need never look at these modules again.
    gc.freeze()
    open_browser()
    yield


@cache
def _bundle() -> str:
    styles = "".join(asset(f"styles/{name}.css") for name in _STYLES)
    without_comments = re.sub(r"(?s)/\*.*?\*/\s*", "", styles)
    scripts = "".join(asset(f"scripts/{name}.js") for name in _SCRIPTS)
    return str(html("dashboard.shell", Markup(without_comments), Markup(scripts)))


def shell() -> None:
    # The only HTML on which scripts are allowed; it holds nothing from a visitor.
    st.html(_bundle(), unsafe_allow_javascript=True)
    st.text_input(PING, key=PING, label_visibility="collapsed")
