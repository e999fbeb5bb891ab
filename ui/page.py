"""The frame of a metric page: title, examples, inputs beside the answer, and folds."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from html import escape
from typing import Any

import streamlit as st

from metrics import Explanation, InputError
from metrics.assets import asset
from metrics.practice import TOPICS
from metrics.render.html import answer_html, signature_html
from metrics.working.values import short

from . import show
from .catalog import catalog
from .examples import examples
from .export import downloads
from .form import Form
from .practice import PRACTICE_FIELDS, show_exercise
from .state import Fields, switch
from .why import WHY_FIELDS, ask_why

_PRESENTER = (
    '<div class="presenter" data-talk="{}"><button data-by="-1" aria-label="Previous '
    'step">←</button>'
    '<span role="status"></span><button data-by="1" aria-label="Next step">→</button></div>'
)


class Page(Form):
    def __init__(self, name: str, fields: Fields) -> None:
        practice = PRACTICE_FIELDS if name in TOPICS else {}
        super().__init__(name, {**fields, **WHY_FIELDS, **practice, "present": switch()})
        self.about = catalog()[name]
        # Why a link cannot bring this input back, if it cannot.
        self.unlinkable = ""
        self.head = st.container(horizontal=True, vertical_alignment="center", key="head")
        with self.head:
            title, lede = escape(self.about.title), escape(self.about.lede)
            show.markup(f'<h1>{title}</h1><p class="lede">{lede}</p>')
            self.practising = bool(practice) and self.toggle("practice", "Practice")
            self.presenting = not self.practising and self.toggle("present", "Present")

    def lay_out(self, split: float) -> None:
        self.above = st.container(key="above", gap="xsmall")
        with self.above:
            examples(self)
        self.inputs, self.answer = st.columns([split, 1 - split], gap="medium")

    def result(self, e: Explanation[Any], details: Mapping[str, str] | None = None) -> None:
        peek = "".join(
            f"<span>{escape(e[key].title)}<b>{short(e[key].value)}</b></span>"
            for key in e.headline[:4]
        )
        self.answer.html(
            f'<div class="answer" aria-live="polite">{answer_html(e, details)}</div>'
            f'<div class="peek" aria-hidden="true">{peek}</div>'
        )
        ask_why(self, e)

    def go_further(
        self,
        e: Explanation[Any],
        code: Callable[[Any], str],
        elsewhere: Callable[[], None] | None = None,
    ) -> None:
        show.markup(signature_html(e) + "<h2>Go further</h2>")
        if section := show.fold("When it misleads", "misleads"):
            items = "".join(f"<li>{escape(item)}</li>" for item in self.about.misleads)
            section.html(f'<ul class="points">{items}</ul>')
        if elsewhere and (section := show.fold("In other libraries", "libraries")):
            with section:
                elsewhere()
        if section := show.fold("Code that reproduces it", "code"):
            section.code(code(e), wrap_lines=True)
        if section := show.fold("Export", "export"):
            with section:
                downloads(e, e.metric)

    def close(self) -> None:
        if not self.write_address():
            self.unlinkable = (
                "This input is too long for a link, so a reload will not bring it back."
            )
        if not self.unlinkable:
            self.head.html(
                f'<div class="share"><button data-query="{escape(self.full_link())}" '
                'title="The link holds everything you typed on this page">Copy link</button>'
                '<span role="status"></span></div>',
                width="content",
            )
        with self.head:
            show.notes([*self.complaints, *filter(None, [self.unlinkable])])
        if self.presenting:
            talk = _PRESENTER.format(escape(f"{self.page} {self['lesson']}"))
            show.markup(f"{talk}<style>{asset('present.css')}</style>")


@contextmanager
def open_page(name: str, fields: Fields, split: float = 0.42) -> Iterator[Page]:
    """Bad input ends the page's script with a sentence where the answer would stand."""
    page = Page(name, fields)
    if page.practising:
        with show.problems_in_place():
            show_exercise(page)
        page.close()
        st.stop()
    page.lay_out(split)
    try:
        yield page
    except InputError as error:
        with page.answer:
            show.problem(str(error))
    page.close()
