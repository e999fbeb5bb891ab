"""A page's row of examples, the way back from one, and the chosen one's question and task."""

from functools import partial

import streamlit as st

from metrics import Explanation
from metrics.render.templating import html

from .. import show
from ..course import Lesson
from ..plans import every_lesson
from ..state import State
from ..widgets.form import Form
from .route import next_and_previous, open_entry, position

# With another choice in one of these fields, a page is no longer about the same thing.
_SUBJECT = "source", "tool"


def current_lesson(state: State) -> Lesson | None:
    """A page that merely opens on a lesson's values keeps that lesson through edits too."""
    given = state.input
    if given.files:
        return None
    if lesson := state.lesson_of(given):
        given.memo["lesson"] = lesson
        return lesson
    earlier: Lesson | None = given.memo.get("lesson")
    start = state.start_of(earlier)
    is_same_subject = all(given.values.get(name) == start.get(name) for name in _SUBJECT)
    return earlier if is_same_subject else None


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
    lesson = current_lesson(state)
    untouched = state.is_at(state.input, lesson)
    key, shown = f"{state.page}-examples", lesson.name if lesson and untouched else None

    def choose(name: str | None) -> None:
        if name:
            state.wires.actions.append(partial(open_entry, state, every_lesson()[name]))

    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="examples"):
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
        next_and_previous(form, lesson.name if lesson else "")


def show_lesson(state: State, e: Explanation[object] | None) -> None:
    """`e` is None while the input has a fault."""
    if origin := state.input.memo.get("origin"):
        show.markup(html("dashboard.origin", origin))
        return
    if not (lesson := current_lesson(state)):
        offer = "Pick an example above, or type your own input below."
        show.paragraph("This is your own input." if state.input.files else offer, "lesson idle")
        return
    inputs = {name: value or state.inherited.get(name, "") for name, value in state.values.items()}
    is_done = bool(e and lesson.done and all(x.holds(e.results, inputs) for x in lesson.done))
    untouched = state.is_at(state.input, lesson)
    show.markup(html("dashboard.lesson", lesson, position(state, lesson.name), untouched, is_done))


def lesson_words(state: State) -> tuple[str, str]:
    """The question and the takeaway, as long as they are true of the input."""
    lesson = current_lesson(state)
    if lesson and state.is_at(state.input, lesson):
        return lesson.question, lesson.takeaway
    return "", ""
