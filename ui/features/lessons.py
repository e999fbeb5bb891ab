"""A page's row of examples, its Undo button, and the banner above its input."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from metrics import Explanation
from metrics.core.explanation import Outline
from metrics.render.documents import Handout
from metrics.render.templating import html

from .. import show
from ..course import Lesson
from ..plans import Entry, every_lesson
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


def lesson_query(state: State, lesson: Lesson) -> dict[str, str]:
    """Return the query parameters of a link that spells out this lesson."""
    words = zip(
        state.layout.word_keys, (lesson.title, lesson.question, lesson.takeaway), strict=True
    )
    return {**{key: text for key, text in words if text}, **lesson.inputs}


def examples(form: Form) -> None:
    state = form.state
    lesson = state.origin.lesson
    untouched = state.is_at(state.input, lesson)
    key, shown = f"{state.page}-examples", lesson.name if lesson and untouched else None

    titles = {name: ours.title for name, ours in state.lessons.items()}
    entries = every_lesson()
    if (linked := state.input.lesson) and linked.is_from_link:
        # A pill's label is Markdown, so it cannot show a visitor's title.
        titles = {linked.name: "The link’s lesson", **titles}
        entries = {
            linked.name: Entry(linked.name, state.page, lesson_query(state, linked)),
            **entries,
        }

    def choose(name: str | None) -> None:
        if name in entries:
            state.widgets.actions.append(partial(open_entry, state, entries[name]))

    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="examples"):
        state.widgets.tie(key, shown, choose)
        st.pills(
            "Examples",
            list(titles),
            default=shown,
            format_func=titles.__getitem__,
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


def handout_of(state: State, outline: Outline, lede: str) -> Handout:
    """Return what a handout holds. It has the lesson's text only while its input is unchanged."""
    lesson = state.origin.lesson
    if not (lesson and state.is_at(state.input, lesson)):
        return Handout(outline, lede)
    if not lesson.is_from_link:
        return Handout(outline, lesson.question, lesson.takeaway)
    credit = (
        "The title, the question and the takeaway came with a link, and are its author’s. "
        "Metric Explainer worked out the numbers."
    )
    return Handout(outline, lesson.question or lede, lesson.takeaway, lesson.title, credit)
