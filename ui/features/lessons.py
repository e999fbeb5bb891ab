"""A page's row of examples, its Undo button, and the banner above its input."""

from collections.abc import Sequence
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


def _undo_button(form: Form) -> None:
    given = form.state.input
    if given.replaced is None:
        return
    if given.by_undo:
        label = "Redo"
    elif form.state.is_changed(given.replaced) and not form.state.is_changed(given):
        label = "Undo: back to my input"
    else:
        label = "Undo"
    form.action(label, form.state.undo, key="undo", size="small")


def examples(form: Form) -> None:
    state = form.state
    lesson = state.origin.lesson
    untouched = state.is_at(state.input, lesson)
    key, shown = f"{state.page}-examples", lesson.name if lesson and untouched else None

    def choose(name: str | None) -> None:
        if name:
            state.widgets.actions.append(partial(open_entry, state, every_lesson()[name]))

    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="examples"):
        state.widgets.tie(key, shown, choose)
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


def _task_status(state: State, lesson: Lesson, results: Sequence[Explanation[object]]) -> str:
    """Return "done", "open", or "strayed" if the goal was reached by changing something else."""
    inputs = {name: value or state.inherited.get(name, "") for name, value in state.values.items()}
    if not lesson.done or not any(
        all(x.holds(e.results, inputs) for x in lesson.done) for e in results
    ):
        return "open"
    start, kept = state.input.start, [name for name in lesson.keeps if name in state.fields]
    # A tab that has taken the lesson over holds its data in fields of its own.
    unused = state.layout.all_data.keys() - state.layout.data_of(state.values).keys()
    allowed = {name: (start[name], start[name] or state.inherited.get(name, "")) for name in kept}
    is_kept = all(
        state.values[name].split() in map(str.split, allowed[name])
        for name in kept
        if name not in unused
    )
    return "done" if is_kept else "strayed"


def _show_lesson(state: State, lesson: Lesson, results: Sequence[Explanation[object]]) -> None:
    status, history = _task_status(state, lesson, results), state.history
    if status == "done":
        history.lessons_done.add(lesson.name)
    history.lesson_work[lesson.name] = {k: v for k, v in state.address.items() if k in state.fields}
    untouched = state.is_at(state.input, lesson)
    show.markup(html("dashboard.lesson", lesson, position(state, lesson.name), untouched, status))


def show_origin(state: State, results: Sequence[Explanation[object]]) -> None:
    """Draw the banner that says whose data this is. `results` is empty if the input is invalid."""
    origin, given = state.origin, state.input
    if origin.lesson:
        _show_lesson(state, origin.lesson, results)
    elif item := origin.item:
        says = item.says_once_edited if origin.is_edited else item.says
        show.markup(html("dashboard.origin", says, item.question))
    elif not origin.is_visitors:
        show.paragraph("Pick an example above, or type your own input below.", "lesson idle")
    elif given.files or state.edited_at(*state.layout.data_of(state.values)):
        mixed = "Part of this input is yours, and the rest is still our sample."
        says = mixed if state.layout.still_ours(given) else "This is your own input."
        show.paragraph(says, "lesson idle")
    else:
        show.paragraph("This input came with the link. You can edit it below.", "lesson idle")


def lesson_words(state: State) -> tuple[str, str]:
    """Return the lesson's question and takeaway, or empty strings unless its input is unchanged."""
    lesson = state.origin.lesson
    if lesson and state.is_at(state.input, lesson):
        return lesson.question, lesson.takeaway
    return "", ""
