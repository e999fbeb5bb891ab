"""Taking an explanation away: documents, images and a frame for a course page.

Each file is made when its button is pressed.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from urllib.parse import urlencode, urljoin

import streamlit as st
from markupsafe import escape

from metrics import Explanation
from metrics.core.explanation import LOCAL_DASHBOARD
from metrics.render import FORMATS, IMAGE_FORMATS
from metrics.render.documents import Handout, to_html
from metrics.render.figures import Figure

from .. import show
from ..state import State
from ..state.address import fits
from ..state.inputs import VIEW
from ..state.memory import memory

FRAME_WIDTH, FRAME_HEIGHT = 800, 500


def as_file_name(title: str) -> str:
    """Return the first few words of a title, in the letters that any file system takes."""
    return "-".join(re.findall("[a-z0-9]+", title.lower())[:6])[:50]


def download(label: str, make: Callable[[], str | bytes], file: str, mime: str) -> None:
    made = memory().lend(f"download/{file}", make)
    st.download_button(label, made, file, mime, key=file, on_click="ignore")


def downloads(e: Explanation[object], name: str, handout: Handout | None = None) -> None:
    with st.container(horizontal=True):
        for label, render, suffix, mime in FORMATS.values():
            make = partial(render, e)
            if handout and suffix == "html":
                make = partial(to_html, e, handout)
            download(label, make, f"{name}.{suffix}", mime)


def image_downloads(figures: Sequence[Figure], name: str) -> None:
    """Draw a choice of figure, with a button for each image format."""
    titles = [f"{number}. {figure.name}" for number, figure in enumerate(figures, 1)]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        places = range(len(figures))
        place = st.selectbox("Figure", places, format_func=titles.__getitem__, key=f"{name}-figure")
        for suffix, (render, mime) in IMAGE_FORMATS.items():
            make = partial(render, figures[place])
            download(
                suffix.upper(), make, f"{name}-{as_file_name(figures[place].name)}.{suffix}", mime
            )


def full_address(page: str, query: Mapping[str, str]) -> str:
    """Return a page's address on this server, as the visitor's browser reaches it."""
    base = st.context.url or f"{LOCAL_DASHBOARD}/"
    return f"{urljoin(base, page)}?{urlencode(query)}"


def frame_code(state: State, title: str) -> None:
    """Draw the HTML that puts this page's picture into another page."""
    kept = {name: value for name, value in state.short_link.items() if name not in VIEW}
    query = {**kept, "view": "picture", "embed": "true"}
    if state.unlinkable or state.input.lost or not fits(query):
        show.aside("A frame holds its input in a link, and this input does not fit in one.")
        return
    show.paragraph(
        "This frame shows only the picture, its control and the result. Your students’ browsers "
        "must be able to reach this server. If they cannot, post the HTML handout instead."
    )
    address = escape(full_address(state.page, query))
    size = f'width="{FRAME_WIDTH}" height="{FRAME_HEIGHT}"'
    code = f'<iframe src="{address}" {size} title="{escape(title)}" style="border:0"></iframe>'
    st.code(code, language=None, wrap_lines=True, height=120 if len(code) > 600 else "content")
