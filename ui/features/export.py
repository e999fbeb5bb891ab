"""Buttons that download an explanation. Each file is made when its button is pressed."""

from functools import partial

import streamlit as st

from metrics import Explanation
from metrics.render import FORMATS


def downloads(e: Explanation[object], name: str) -> None:
    with st.container(horizontal=True):
        for label, render, suffix, mime in FORMATS.values():
            file = f"{name}.{suffix}"
            st.download_button(label, partial(render, e), file, mime, key=file, on_click="ignore")
