"""Buttons that download an explanation. Each file is made when its button is pressed."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from metrics import Explanation
from metrics.render import FORMATS
from metrics.render.html import Handout, to_html

from ..state.memory import memory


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
