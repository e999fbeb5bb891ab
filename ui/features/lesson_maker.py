"""Making a page's input into a lesson: a link, a lesson file, or one more part of a plan."""

from functools import partial
from urllib.parse import urlencode

import streamlit as st

from metrics.render.templating import html

from .. import show
from ..course import Lesson, course, lesson_file
from ..plans import Entry, read_plan
from ..state import Fields, State
from ..state.address import fits
from ..state.inputs import DRAFT
from ..widgets.form import Form
from .export import as_file_name, download, full_address
from .lessons import lesson_query

DRAFT_FIELDS: Fields = dict.fromkeys(DRAFT, "")
_LONGEST_SHOWN = 2_000


def _draft(form: Form) -> Lesson:
    state, (title, question, takeaway) = form.state, DRAFT
    typed = (
        form.text(title, "Title"),
        form.area(question, "Question, which students see first"),
        form.area(takeaway, "Takeaway, which they see when they ask for the answer"),
    )
    title, question, takeaway = (" ".join(text.split()) for text in typed)
    # A field that is blank must be spelled out, or it would open with the page's sample.
    blanks = {name: "" for name, text in state.defaults.items() if text and not state.values[name]}
    return Lesson(
        "", state.page, title, question, takeaway, state.own_inputs(blanks | state.short_link)
    )


def _ways_to_open(label: str, page: str, query: dict[str, str], holds: str) -> None:
    presented = urlencode({**query, "present": "true"})
    show.markup(html("dashboard.ways_to_open", label, page, urlencode(query), presented, holds))


def _set_plan(state: State, plan: str) -> None:
    state.history.own_plan = plan
    state.edit({"plan": plan})


def _add_button(form: Form, label: str, part: str) -> None:
    state = form.state
    plan = ",".join(filter(None, [state["plan"] or state.history.own_plan, part]))
    if not fits({**state.link, "plan": plan}):
        show.aside("The plan has no room for this lesson, because its link would be too long.")
    elif form.is_pressed(label, key="add-to-plan"):
        _set_plan(state, plan)
        st.rerun()


def _title(entry: Entry) -> str:
    ours = next((lesson.title for lesson in course() if lesson.name == entry.name), "")
    is_exercise = "exercise" in entry.query and "title" not in entry.query
    return f"Exercise {entry.name}" if is_exercise else ours or entry.query.get("title", "Untitled")


def _show_plan(form: Form) -> None:
    plan = form["plan"] or form.state.history.own_plan
    if entries := read_plan(plan)[0]:
        show.markup(html("dashboard.plan", map(_title, entries)))
        first = entries[0]
        _ways_to_open("plan", first.page, {**first.query, "plan": plan}, "every part of the plan")
        shorter = ",".join(plan.replace(",", " ").split()[:-1])
        undo = partial(_set_plan, form.state, shorter)
        form.action("Remove the last part", undo, type="tertiary")


def _show_lesson(form: Form, lesson: Lesson) -> None:
    query = lesson_query(form.state, lesson)
    if not fits(query):
        show.problem("With this text, the lesson is too long for a link. Shorten it or its input.")
        return
    if len(address := full_address(lesson.page, query)) <= _LONGEST_SHOWN:
        st.code(address, language=None, wrap_lines=True)
    _ways_to_open("lesson", lesson.page, query, "your text and the page’s input")
    with st.container(horizontal=True):
        file = f"900-{as_file_name(lesson.title) or 'my-lesson'}.toml"
        download("Save as a lesson file", partial(lesson_file, lesson), file, "application/toml")
        _add_button(form, "Add it to my plan", f"{lesson.page}?{urlencode(query)}")


def lesson_maker(form: Form) -> None:
    state = form.state
    if state.unlinkable or state.input.lost:
        reason = state.unlinkable or "A reload lost part of this input."
        show.paragraph(f"A lesson lives in a link, so it needs an input that fits in one. {reason}")
        return
    show.paragraph(
        "Set the page up as your students should find it, and write the lesson’s text. "
        "Its link holds both, so nothing is stored on the server."
    )
    lesson, opened = _draft(form), state.origin.lesson
    if lesson.title and lesson.question:
        _show_lesson(form, lesson)
    else:
        show.aside("The link appears once the lesson has a title and a question.")
        if opened and not opened.is_from_link and state.is_at(state.input, opened):
            _add_button(form, "Add our lesson to my plan as it is", opened.name)
    _show_plan(form)
