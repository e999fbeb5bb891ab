"""A page's row of examples, the way back from one, and the chosen one's question and takeaway."""

from functools import partial

import streamlit as st

from metrics.render.templating import html

from .. import show
from ..catalog import catalog
from ..course import Lesson, course
from ..state import State
from ..state.inputs import VIEW
from ..widgets.form import Form


def _open(state: State, lesson: Lesson) -> None:
    view = {name: state[name] for name in VIEW if state[name] != state.defaults[name]}
    query = {"lesson": lesson.name, **view}
    if lesson.page == state.page:
        state.open_link(query)
    else:
        st.switch_page(catalog()[lesson.page].script, query_params=query)


def _course_buttons(form: Form, lesson: Lesson) -> None:
    place = course().index(lesson)
    for by, direction, label in (-1, "back", "← Previous lesson"), (1, "next", "Next lesson →"):
        if 0 <= place + by < len(course()):
            target = course()[place + by]
            look = {"key": f"{direction}-to-{target.name}", "type": "tertiary", "size": "small"}
            form.action(label, partial(_open, form.state, target), **look)


def _undo_button(form: Form) -> None:
    given = form.state.input
    if given.replaced is None:
        return
    if given.by_undo:
        label = "Redo"
    elif form.state.is_own(given.replaced) and not form.state.is_own(given):
        label = "Undo: back to my input"
    else:
        label = "Undo"
    form.action(label, form.state.undo, key="undo", size="small")


def examples(form: Form) -> None:
    state = form.state
    lesson = state.lesson_of(state.input)
    untouched = state.is_at(state.input, lesson)
    key, shown = f"{state.page}-examples", lesson.name if lesson and untouched else None

    def choose(name: str | None) -> None:
        if name:
            state.wires.actions.append(partial(_open, state, state.lessons[name]))

    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        state.wires.tie(key, shown, choose)
        st.pills(
            "Examples",
            list(state.lessons),
            default=shown,
            format_func=lambda name: state.lessons[name].title,
            key=key,
            label_visibility="collapsed",
            wrap=True,
        )
        _undo_button(form)
        if lesson:
            st.space("stretch")
            _course_buttons(form, lesson)
    if lesson:
        show.markup(html("dashboard.lesson", lesson, course().index(lesson) + 1, untouched))
    else:
        show.paragraph("Pick an example above, or type your own input below.", "lesson idle")
