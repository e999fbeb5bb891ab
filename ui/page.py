"""The frame of a metric page: title, lesson, inputs beside the answer, steps and expanders."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from typing import TypeVar
from urllib.parse import urlencode

import streamlit as st

from metrics import Explanation, InputError, Question
from metrics.core.evidence import Chart, Evidence
from metrics.core.explanation import Outline
from metrics.core.exploration import Sweep
from metrics.exploring.changes import change_of, moved_terms, what_changed
from metrics.practice import TOPICS
from metrics.registry import record_of
from metrics.render.charts import with_pinned
from metrics.render.figures import figures_of
from metrics.render.html import Moved, answer_html
from metrics.render.templating import html

from . import show
from .catalog import catalog
from .features.code import Slots, code_for
from .features.explore import EXPLORE_FIELDS, Explorer, ToFields, show_explorers, sweep_explorers
from .features.export import downloads, frame_code, image_downloads
from .features.last_edit import before_last_edit
from .features.lesson_maker import DRAFT_FIELDS, lesson_maker
from .features.lessons import examples, handout_of, show_origin
from .features.libraries import LIBRARY_FIELDS, other_libraries
from .features.pin import PIN_FIELDS, has_pin, kept_input, pin_buttons, show_comparison
from .features.practice import PRACTICE_FIELDS, practice_switch, show_exercise
from .features.present import PRESENT_FIELDS, presenter
from .features.why import WHY_FIELDS, ask_why
from .plans import plan_faults
from .runtime import DeltaGenerator
from .state import Fields, Options, State
from .state.address import fits
from .state.arrival import arrive
from .steps import Drawings, show_steps
from .widgets.form import Form
from .widgets.questions import ask

Detail = TypeVar("Detail")
_VIEWS = Options({"page": "the whole page", "picture": "the picture alone"}, "")
_LOST = (
    "What you entered was too long for the page’s address, so a reload could not bring it back. "
    "Paste again into each empty box."
)


class Page(Form):
    """A metric page: a form with the shared layout around it. `state` holds the visitor's input."""

    def __init__(self, name: str, fields: Fields) -> None:
        practice = PRACTICE_FIELDS if name in TOPICS else {}
        fields = {**fields, **LIBRARY_FIELDS, **WHY_FIELDS, **practice, **PRESENT_FIELDS}
        fields |= {**PIN_FIELDS, **EXPLORE_FIELDS, **DRAFT_FIELDS, "view": _VIEWS}
        super().__init__(State(name, fields))
        run_marker = arrive(self.state)
        self.about = catalog()[name].on_tab(self.state.tab)
        self.outline: Outline | None = None
        self._has_expanders = False
        # The terms that the last edit changed, and the pinned input once it has been compared.
        self._moved: Moved = {}
        self.pinned: Explanation[object] | None = None
        self._is_compared = False
        self.head = st.container(horizontal=True, vertical_alignment="center", key="head")
        with self.head:
            show.markup(run_marker, html("dashboard.title", self.about.title, self.about.lede))
            self.practising = bool(practice) and practice_switch(self)
            self.is_framed = self["view"] == "picture" and not self.practising
            # A frame leaves out all that a slide does, and the steps too.
            self.presenting = self.is_framed or self.toggle("present", "Present")
            if self.presenting and not self.is_framed:
                presenter(self.state)

    def lay_out(self, split: float) -> None:
        self.above = st.container(gap="xsmall")
        with self.above:
            examples(self)
        self.inputs, self.answer = st.columns([split, 1 - split], gap="medium")

    def result(
        self,
        e: Explanation[object],
        details: Mapping[str, str] | None = None,
        outline: Outline | None = None,
        beside: Explanation[object] | None = None,
    ) -> None:
        """Draw the result, and the banner that says whose input it is.

        `outline` replaces the explanation's own, for a page that adjusts it. `beside` is a second
        result that the page shows, which can also complete a lesson's task.
        """
        if self.state.is_incomplete:
            raise InputError(_LOST)
        self.outline = outline or e.outline
        with self.above:
            show_origin(self.state, [e, beside] if beside else [e])
        earlier = before_last_edit(self.state, e, self.outline)
        if has_pin(self.state):
            earlier = {}  # Beside a pinned input, a second baseline would be confusing.
        self._moved = moved_terms(earlier)
        tiles = [tile._replace(change=change_of(tile, earlier)) for tile in self.outline.tiles]
        charts, others = show.charts_apart(self.outline.picture)
        drawn = replace(self.outline, picture=others, tiles=tiles)
        answer = answer_html(e, drawn, details, what_changed(drawn, earlier))
        # The result and any HTML picture are one element, so charts stand above it or below it.
        charts_lead = bool(charts) and self.outline.picture[0] is charts[0]
        charts = self.with_pinned(e, charts)
        with self.answer, st.container(key="main-charts") if charts else nullcontext():
            if charts_lead:
                show.evidence(*charts)
            show.markup(answer, html("dashboard.peek", self.outline.tiles[:4]))
            if not charts_lead:
                show.evidence(*charts)

    def with_pinned(self, e: Explanation[object], charts: Sequence[Chart]) -> list[Chart]:
        """Return these charts of `e`, with the pinned input drawn in those that can show it.

        The first call also draws the results of both inputs, above the page's columns.
        """
        if not self._is_compared:
            self._is_compared = True
            with self.above:
                self.pinned = show_comparison(self, e)
        return show.charts_apart(self._beside_pinned(charts))[0]

    def _beside_pinned(self, evidence: Sequence[Evidence]) -> Sequence[Evidence]:
        return with_pinned(evidence, self.pinned.outline) if self.pinned else evidence

    def steps(self, pictures: Drawings | None = None) -> None:
        """Draw the main steps of the calculation."""
        assert self.outline
        if self.is_framed:
            return
        # A slide shows one step alone, so it needs its own copy of the picture.
        stages = self.outline.stages if self.presenting else self.outline.stages_under_picture
        if self.pinned:
            stages = [replace(x, evidence=self._beside_pinned(x.evidence)) for x in stages]
        show_steps(stages, pictures, moved=self._moved)

    def explore(
        self,
        e: Explanation[object],
        to_fields: ToFields = dict,
        own: Sequence[Explorer] = (),
        sweeps: Iterable[Sweep] | None = None,
        can_pin: bool = True,
    ) -> None:
        """Draw the Explore section under the steps, and the pin button beside the title.

        A click on a sweep edits the fields that are named like the changed arguments, unless
        `to_fields` converts them. `own` are the page's views, which come before the sweeps.
        `sweeps` replace the record's, for a page that adjusts them.
        """
        if self.presenting:
            return
        with self.head:
            pin_buttons(self, e, can_pin)
        sweeps = record_of(e).exploration.sweeps(e) if sweeps is None else sweeps
        if explorers := [*own, *sweep_explorers(self, e, sweeps, to_fields)]:
            with self.inputs:
                show.markup(html("exploring.shortcut"))
            show_explorers(self, explorers)

    def expander(self, label: str, key: str, opens_for: object = None) -> DeltaGenerator | None:
        """Draw an expander under the steps, and return it if it is open. Present mode has none."""
        if self.presenting:
            return None
        if not self._has_expanders:
            self._has_expanders = True
            show.markup(html("dashboard.heading", "Go further"))
        return show.expander(label, key, opens_for)

    def go_further(
        self,
        e: Explanation[Detail],
        pictures: Drawings | None = None,
        panels: Drawings | None = None,
        slots: Slots | None = None,
        exported: Explanation[object] | None = None,
        more_downloads: Callable[[], None] | None = None,
    ) -> None:
        """Draw "I got a different number" beside the result, and the expanders under the steps.

        `pictures` and `panels` are for the list of every step. `slots` says where
        the input came from, if that may have been an upload. `exported` is for a page that shows
        more than `e`, and `more_downloads` draws a page's own buttons under Export.
        """
        if self.presenting:
            return
        outline = self.outline or e.outline
        with self.answer:
            diagnosis = ask_why(self, e)
        if section := self.expander("When it misleads", "misleads"):
            with section:
                show.markup(html("dashboard.points", self.about.misleads))
        if record_of(e).diagnostics.preset_difference and (
            section := self.expander("In other libraries", "libraries")
        ):
            with section:
                other_libraries(self, e)
        has_more_steps = outline.stages != e.stages
        label = "Export, code and every step" if has_more_steps else "Export and code"
        if section := self.expander(label, "export"):
            with section:
                drawn = exported.outline if exported else outline
                handout = handout_of(self.state, drawn, self.about.lede)
                show.heading("Download this explanation", level=3)
                downloads(exported or e, e.metric, handout)
                if more_downloads:
                    more_downloads()
                show.heading("Download a figure", level=3)
                image_downloads(figures_of(e, outline, show.drawn_charts.get()), e.metric)
                show.heading("Put the picture in a course page", level=3)
                frame_code(self.state, self.about.title)
                show.heading("Code that reproduces it", level=3)
                code_for(self.state, e, diagnosis, slots)
                if has_more_steps:
                    show.heading("Every step, in full", level=3)
                    show_steps(e.stages, pictures, panels=panels, is_main_line=False)

    def close(self) -> None:
        state, link = self.state, self.state.link
        if not self.practising and not self.outline:
            with self.above:
                show_origin(state, [])
        if not state.unlinkable and kept_input(state):
            state.unlinkable = "A link cannot hold the pinned input, and a reload would lose it."
        if not state.unlinkable and not fits(link):
            state.unlinkable = (
                "This input is too long for a link, and a reload would lose part of it."
            )
        if self.is_framed:
            whole = urlencode({name: value for name, value in link.items() if name != "view"})
            show.markup(html("dashboard.framed", state.page, whole))
        elif not self.practising and (section := self.expander("Make this a lesson", "lesson")):
            with section:
                lesson_maker(self)
        with self.head:
            if not state.unlinkable and not state.input.lost:
                holds = "this exercise" if self.practising else "everything you typed on this page"
                show.markup(html("dashboard.share", urlencode(link), holds), width="content")
            faults = [*state.input.complaints, *plan_faults(state["plan"])]
            if not self.presenting:
                faults.append(state.unlinkable)
            show.notes(filter(None, faults))
        state.widgets.finish()

    def release(self) -> None:
        """Drop the page's reference to its outline.

        Widget callbacks refer to the page, and Streamlit keeps them even after the tab closes.
        The outline would stay alive too, outside the memory budget, and slow every full garbage
        collection.
        """
        self.outline, self._moved, self.pinned = None, {}, None


@contextmanager
def _problems_as_answer(page: Page) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        with page.answer:
            if page.state.is_incomplete:
                show.problem(_LOST)
            elif isinstance(error, Question):
                ask(page, error)
            else:
                show.problem(str(error), isinstance(error, show.IncompleteError))
    except show.PostponedError:
        pass


@contextmanager
def open_page(name: str, fields: Fields, split: float = 0.42) -> Iterator[Page]:
    """Set up a metric page, yield it to the page's script, and finish it afterwards.

    Bad input ends the script early, with a message or a question in place of the score.
    """
    page = Page(name, fields)
    if page.practising:
        with show.problems_in_place():
            show_exercise(page)
        page.close()
        st.stop()
    page.lay_out(split)
    collecting, placing = show.drawn_charts.set([]), show.answer_column.set(page.answer)
    try:
        with _problems_as_answer(page):
            yield page
        page.close()
    finally:
        page.release()
        show.drawn_charts.reset(collecting)
        show.answer_column.reset(placing)
