"""What the server does once, before its first visitor."""

import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module


@asynccontextmanager
async def warm_up(_: object) -> AsyncIterator[None]:
    # When a class arrives at once, one thread's Altair would find another's half-imported pandas.
    for module in "pandas", "ui.charts.base", "ui.page":
        import_module(module)
    # The collector need never look at these modules again.
    gc.freeze()
    yield
