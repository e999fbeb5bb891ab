"""What the server does once before its first visitor, and what every page loads."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from importlib import import_module
from urllib.parse import quote

from markupsafe import Markup

from metrics.assets import asset
from metrics.reading.sizes import collector_paused
from metrics.registry import RECORDS
from metrics.render.templating import html

from . import bridge, bundle, show
from .opening import open_browser
from .runtime import tune_garbage_collector

# These are imported at startup. When many visitors arrive at once, Altair in one thread could find
# pandas half imported by another. The metrics import the other libraries lazily, so that a command
# starts quickly, but here that would block every visitor for two seconds at the first link that
# needs them.
_IMPORTED_EARLY = (
    "pandas",
    "metrics.render.charts.base",
    "ui.page",
    "nltk",
    "sacrebleu",
    "ml_dtypes",
)


@asynccontextmanager
async def warm_up(_: object) -> AsyncIterator[None]:
    with collector_paused():
        for module in _IMPORTED_EARLY:
            import_module(module)
        # Reading a record imports its metric.
        list(RECORDS.values())
        tune_garbage_collector()
    open_browser()
    yield


@cache
def icon() -> str:
    return "data:image/svg+xml," + quote(asset("icon.svg"))


@cache
def _loader() -> Markup:
    return html("dashboard.shell", bundle.address(), Markup(asset("scripts/dial_value.js")))


def shell() -> None:
    # The only HTML on which scripts are allowed; it holds nothing from a visitor.
    show.markup(_loader(), unsafe_allow_javascript=True)
    bridge.mount()
