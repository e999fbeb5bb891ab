"""What the server does once before its first visitor, and what every page loads."""

import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from importlib import import_module
from urllib.parse import quote

import streamlit as st

from metrics.assets import asset
from metrics.render.templating import html

from . import bundle, show
from .opening import open_browser
from .state.widget_sync import PING

# When a class arrives at once, one thread's Altair would find another's half-imported pandas. The
# metrics import the others late, so that a command starts quickly. Here that would hold up the
# whole class for two seconds, at the first link that needs them.
_IMPORTED_EARLY = "pandas", "ui.charts.base", "ui.page", "nltk", "sacrebleu", "ml_dtypes"


@asynccontextmanager
async def warm_up(_: object) -> AsyncIterator[None]:
    for module in _IMPORTED_EARLY:
        import_module(module)
    # The collector need never look at these modules again.
    gc.freeze()
    # A run makes thousands of short-lived objects, and the default of 700 would have it collect
    # several times while they are all still in use. Older objects get their turn after fewer of
    # these rare collections, so that a closed visit is still freed soon.
    gc.set_threshold(50_000, 2, 2)
    open_browser()
    yield


@cache
def icon() -> str:
    return "data:image/svg+xml," + quote(asset("icon.svg"))


def shell() -> None:
    # The only HTML on which scripts are allowed; it holds nothing from a visitor.
    show.markup(html("dashboard.shell", bundle.address()), unsafe_allow_javascript=True)
    st.text_input(PING, key=PING, label_visibility="collapsed")
