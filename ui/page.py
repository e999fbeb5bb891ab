"""The frame of a metric page: title, examples, inputs beside the answer, steps, and folds."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from html import escape
from typing import Any

import streamlit as st

from metrics import Explanation, InputError
from metrics.render import FORMATS
from metrics.render.html import answer_html, signature_html

from . import show
from .catalog import catalog
from .examples import examples
from .form import Form
from .state import Fields
from .why import WHY_FIELDS, ask_why


class Page(Form):
    def __init__(self, name: str, fields: Fields) -> None:
        super().__init__(name, {**fields, **WHY_FIELDS})
        self.about = catalog()[name]
        # Why a link cannot bring this input back, if it cannot.
        self.unlinkable = ""

    def lay_out(self, split: float) -> None:
        title, self.tools = st.columns([3, 1], vertical_alignment="top")
        with title:
            show.markup(
                f'<h1>{escape(self.about.title)}</h1><p class="lede">{escape(self.about.lede)}</p>'
            )
        examples(self)
        self.notices = st.container()
        with st.container(key="first-screen"):
            self.inputs, self.answer = st.columns([split, 1 - split], gap="medium")

    def result(self, e: Explanation[Any], details: Mapping[str, str] | None = None) -> None:
        with self.answer:
            show.markup(f'<div class="answer" aria-live="polite">{answer_html(e, details)}</div>')
        ask_why(self, e)

    def go_further(
        self,
        e: Explanation[Any],
        code: Callable[[Any], str] | None = None,
        elsewhere: Callable[[], None] | None = None,
    ) -> None:
        show.markup(signature_html(e) + "<h2>Go further</h2>")
        if self.about.misleads and (section := show.fold("When it misleads", "misleads")):
            items = "".join(f"<li>{escape(item)}</li>" for item in self.about.misleads)
            section.html(f'<ul class="points">{items}</ul>')
        if elsewhere and (section := show.fold("In other libraries", "libraries")):
            with section:
                elsewhere()
        if code and (section := show.fold("Code that reproduces it", "code")):
            section.code(code(e), wrap_lines=True)
        if section := show.fold("Export", "export"):
            with section:
                downloads(e)

    def close(self) -> None:
        if not self.write_address():
            self.unlinkable = (
                "This input is too long for a link, so a reload will not bring it back."
            )
        with self.notices:
            show.notes([*self.complaints, *filter(None, [self.unlinkable])])
        if not self.unlinkable:
            self.tools.html(
                f'<div class="share"><button data-query="{escape(self.full_link())}" '
                'title="The link holds everything you typed on this page">Copy link</button>'
                '<span role="status"></span></div>'
            )


def downloads(e: Explanation[Any]) -> None:
    with st.container(horizontal=True):
        for label, render, suffix, mime in FORMATS.values():
            name = f"{e.metric}.{suffix}"
            st.download_button(label, partial(render, e), name, mime, on_click="ignore")


@contextmanager
def open_page(name: str, fields: Fields, split: float = 0.42) -> Iterator[Page]:
    """Bad input ends the page's script with a sentence where the answer would stand."""
    page = Page(name, fields)
    page.lay_out(split)
    try:
        yield page
    except InputError as error:
        with page.answer:
            show.problem(str(error))
    page.close()
