"""Every style sheet and script, served as one file that the browser caches.

If they were inlined in the page, Streamlit would search and hash all of them at every rerun.
"""

import json
from functools import cache
from hashlib import sha256

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from metrics.assets import asset
from metrics.render.html import STYLES

_STYLES = *STYLES, "dashboard", "exploring", "home", "present", "streamlit"
_SCRIPTS = (
    "streamlit",
    "bridge",
    "waiting",
    "lesson",
    "history",
    "uploads",
    "grids",
    "links",
    "share",
    "dial",
    "dial_box",
    "cells",
    "tags",
    "label_grid",
    "results",
    "problem",
    "explore",
    "present",
    "frame",
)


@cache
def _script() -> str:
    styles = "".join(asset(f"styles/{name}.css") for name in _STYLES)
    scripts = "".join(asset(f"scripts/{name}.js") for name in _SCRIPTS)
    # The element that asks for this file may be drawn more than once.
    return f"""if (!window.explainerReady) {{
        window.explainerReady = true;
        const styles = document.body.appendChild(document.createElement("style"));
        styles.textContent = {json.dumps(styles)};
        {scripts}
    }}"""


@cache
def address() -> str:
    """Return the bundle's URL, relative to any page.

    The URL holds a hash of the content, so a cached copy is never out of date.
    """
    return f"bundle.js?v={sha256(_script().encode()).hexdigest()[:12]}"


async def _serve(_: Request) -> Response:
    headers = {"Cache-Control": "public, max-age=31536000, immutable"}
    return Response(_script(), headers=headers, media_type="text/javascript")


# Streamlit does not put `server.baseUrlPath` before the routes of an app.
ROUTE = Route("/{base:path}bundle.js", _serve)
