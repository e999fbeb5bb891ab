"""The frame of a metric page: title, examples, inputs beside the answer, and folds."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import TypeVar
from urllib.parse import urlencode

import streamlit as st

from metrics import Explanation, InputError
from metrics.lookup import record_of
from metrics.practice import TOPICS
from metrics.render.html import answer_html
from metrics.render.templating import html
from metrics.working.values import short

from . import show
from .catalog import catalog
from .features.export import downloads
from .features.lessons import examples
from .features.libraries import LIBRARY_FIELDS, other_libraries
from .features.practice import PRACTICE_FIELDS, show_exercise
from .features.present import PRESENT_FIELDS, presenter
from .features.why import WHY_FIELDS, ask_why
from .state import Fields, State
from .state.address import fits
from .state.arrival import arrive
from .widgets.form import Form

Detail = TypeVar("Detail")
_LOST = (
    "What you entered was too long for the page’s address, so a reload could not bring it back. "
    "Paste it into the empty box again."
)


class Page(Form):
    """A form with a frame around it. What the visitor gave is held in `state`."""

    def __init__(self, name: str, fields: Fields) -> None:
        practice = PRACTICE_FIELDS if name in TOPICS else {}
        fields = {**fields, **LIBRARY_FIELDS, **WHY_FIELDS, **practice, **PRESENT_FIELDS}
        super().__init__(State(name, fields))
        arrive(self.state)
        self.about = catalog()[name]
        self.head = st.container(horizontal=True, vertical_alignment="center", key="head")
        with self.head:
            show.markup(html("dashboard.title", self.about.title, self.about.lede))
            self.practising = bool(practice) and self.toggle("practice", "Practice")
            self.presenting = not self.practising and self.toggle("present", "Present")

    def lay_out(self, split: float) -> None:
        self.above = st.container(gap="xsmall")
        with self.above:
            examples(self)
        self.inputs, self.answer = st.columns([split, 1 - split], gap="medium")

    def result(self, e: Explanation[object], details: Mapping[str, str] | None = None) -> None:
        if self.state.is_incomplete:
            raise InputError(_LOST)
        figures = [(e[key].title, short(e[key].value)) for key in e.headline[:4]]
        with self.answer:
            show.markup(html("dashboard.answer", answer_html(e, details), figures))
        ask_why(self, e)

    def go_further(
        self,
        e: Explanation[Detail],
        code: Callable[[Explanation[Detail]], str] | None = None,
        elsewhere: Callable[[], None] | None = None,
    ) -> None:
        """`code` and `elsewhere` take the place of what the metric's record would give."""
        metric = record_of(e)
        show.markup(html("explanation.signature", e), html("dashboard.heading", "Go further"))
        if section := show.fold("When it misleads", "misleads"):
            with section:
                show.markup(html("dashboard.points", self.about.misleads))
        if (elsewhere or metric.habit) and (
            section := show.fold("In other libraries", "libraries")
        ):
            with section:
                if elsewhere:
                    elsewhere()
                else:
                    other_libraries(self, e)
        if section := show.fold("Code that reproduces it", "code"):
            section.code((code or metric.snippet)(e), wrap_lines=True)
        if section := show.fold("Export", "export"):
            with section:
                downloads(e, e.metric)

    def close(self) -> None:
        state, link = self.state, self.state.link
        if not state.unlinkable and not fits(link):
            state.unlinkable = "This input is too long for a link. It stays until you reload."
        with self.head:
            if not state.unlinkable and not state.input.lost:
                st.html(str(html("dashboard.share", urlencode(link))), width="content")
            show.notes(filter(None, [*state.input.complaints, state.unlinkable]))
        if self.presenting:
            presenter(state)
        state.wires.finish()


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
            show.problem(_LOST if page.state.is_incomplete else str(error))
    page.close()
