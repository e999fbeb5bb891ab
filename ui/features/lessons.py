"""A page's row of examples, and the question and takeaway of the chosen one."""

from functools import partial

import streamlit as st

from metrics.render.templating import html

from .. import show
from ..catalog import catalog
from ..course import Lesson, course
from ..state import State

# How a page is viewed is no part of its input: choosing a lesson leaves these alone.
VIEW = ("lesson", "present")
# Nor do these count as changing a lesson.
NO_INPUT = (*VIEW, "show", "why", "result", "exercise", "answer", "search")


def _is_at(state: State, lesson: Lesson | None) -> bool:
    start = state.start_of(lesson)
    return all(value == start[name] for name, value in state.values.items() if name not in NO_INPUT)


def current_lesson(state: State) -> Lesson | None:
    chosen = state.lessons.get(state["lesson"])
    return chosen or next((x for x in state.lessons.values() if _is_at(state, x)), None)


def open_lesson(state: State, name: str) -> None:
    if not _is_at(state, current_lesson(state)):
        st.session_state[f"{state.page}/own"] = dict(state.values)
    view = {key: state[key] for key in VIEW if key in state.fields}
    state.open_link({**view, "lesson": name})


def _go_to(state: State, target: Lesson, label: str, direction: str) -> None:
    here = target.page == state.page
    click = partial(open_lesson, state, target.name) if here else None
    key = f"{direction}-to-{target.name}"
    if st.button(label, key, on_click=click, type="tertiary", size="small") and not here:
        view = {"present": "true"} if state.is_on("present") else {}
        st.switch_page(catalog()[target.page].script, query_params={"lesson": target.name, **view})


def _course_buttons(state: State, lesson: Lesson) -> None:
    place = course().index(lesson)
    if place:
        _go_to(state, course()[place - 1], "← Previous lesson", "back")
    if place + 1 < len(course()):
        _go_to(state, course()[place + 1], "Next lesson →", "next")


def _restore(state: State) -> None:
    state.values.update(st.session_state.pop(f"{state.page}/own"))


def examples(state: State) -> None:
    lesson = current_lesson(state)
    untouched = _is_at(state, lesson)
    key = f"{state.page}-examples"
    st.session_state[key] = lesson.name if lesson and untouched else None

    def choose() -> None:
        if name := st.session_state[key]:
            open_lesson(state, name)

    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.pills(
            "Examples",
            list(state.lessons),
            format_func=lambda name: state.lessons[name].title,
            key=key,
            on_change=choose,
            label_visibility="collapsed",
            wrap=True,
        )
        if f"{state.page}/own" in st.session_state:
            st.button("Back to my input", on_click=_restore, args=[state], type="tertiary")
        if lesson:
            st.space("stretch")
            _course_buttons(state, lesson)
    if lesson:
        show.markup(html("dashboard.lesson", lesson, course().index(lesson) + 1, untouched))
    else:
        show.paragraph("Pick an example above, or type your own input below.", "lesson idle")
