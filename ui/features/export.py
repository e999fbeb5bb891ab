"""Buttons that download an explanation. Each file is made when its button is pressed."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from metrics import Explanation
from metrics.render import FORMATS

from ..state.memory import memory


def download(label: str, make: Callable[[], str | bytes], file: str, mime: str) -> None:
    made = memory().lend(f"download/{file}", make)
    st.download_button(label, made, file, mime, key=file, on_click="ignore")


def downloads(e: Explanation[object], name: str) -> None:
    with st.container(horizontal=True):
        for label, render, suffix, mime in FORMATS.values():
            download(label, partial(render, e), f"{name}.{suffix}", mime)
