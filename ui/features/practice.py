"""Practice mode, which shows a numbered exercise in place of a page's own input."""

from contextlib import suppress
from functools import partial

import streamlit as st

from metrics import InputError, checks, practice
from metrics.core.exercise import Exercise
from metrics.diagnosis.why import Diagnosis
from metrics.render.templating import html

from .. import show
from ..plans import exercise_name
from ..state import Fields, Options, State, switch
from ..steps import show_steps
from ..widgets.form import Form
from .export import downloads
from .route import next_and_previous

PRACTICE_FIELDS: Fields = {
    "practice": switch(),
    "exercise": "1",
    "level": Options({"1": "Basic", "2": "Harder"}),
    "answer": "",
}
MOST_MISTAKES = 3


def _show_mark(marked: Diagnosis) -> None:
    """Show the verdict and the likely mistakes, without formulas, which would reveal the answer."""
    mistakes = [cause.description for cause in marked.causes[:MOST_MISTAKES]]
    show.markup(html("practice.mark", marked.kind, marked.verdict, mistakes))


def _present(task: Exercise, title: str) -> None:
    show.markup(html("practice.question", title, task.question))
    given, solution = st.columns(2, gap="medium")
    with given:
        show.evidence(task.given)
    with solution, show.gives_result():
        show.tiles([task.explanation[task.result]])
    show_steps(task.explanation.stages_behind(task.result))


def practice_switch(form: Form) -> bool:
    return form.toggle("practice", "Practice", lambda is_on: form.state.go_on({"practice": is_on}))


def _next_exercise(state: State) -> None:
    with suppress(InputError):
        current = checks.whole(state["exercise"], "The exercise number")
        state.go_on({"exercise": current % practice.LAST + 1, "answer": ""})


def show_exercise(form: Form) -> None:
    """Draw the current exercise and its controls.

    Each exercise that a click leads to gets its own entry in the browser's history.
    """
    state, topic, level = form.state, form.state.page, "1"
    with st.container(horizontal=True, vertical_alignment="bottom", key="examples"):
        if len(practice.levels(topic)) > 1:
            level = form.segments(
                "level", "Level", on_edit=lambda new: state.go_on({"level": new, "answer": ""})
            )
        number = form.text("exercise", "Exercise number", ["answer"], width=140)
        task = practice.exercise(topic, number, level=level)
        current = checks.whole(number, "The exercise number")
        form.action("Next exercise", partial(_next_exercise, state))
        is_presenting = form.is_on("present")
        if is_presenting or form["plan"]:
            next_and_previous(form, exercise_name(topic, str(current), level))
    if is_presenting:
        _present(task, f"Exercise {current}" + ("" if level == "1" else ", harder level"))
        return
    show.aside("The same level and number give everyone the same exercise.")
    question, reply = st.columns(2, gap="medium")
    with question:
        asked, _, rule = task.question.partition(". ")
        show.heading(asked.removesuffix("."), rule)
        show.evidence(task.given)
    with reply, show.problems_in_place():
        label = "Your answer, as a fraction or to three digits, then Enter"
        if (answer := form.text("answer", label, live=False)).strip():
            _show_mark(practice.mark(answer, task))

    name = str(current) if level == "1" else f"level{level}-{current}"
    if section := show.expander("Show the working", f"working-{name}"):
        with section:
            show.tiles([task.explanation[task.result]])
            show_steps(task.explanation.stages)
    if section := show.expander("Print five exercises, from this one on", "sheets"):
        with section:
            for title, key in ("Question sheet", False), ("Answer key", True):
                show.paragraph(title)
                sheet = practice.sheet(topic, number, key=key, level=level)
                downloads(sheet, f"{topic}-{name}-{'key' if key else 'questions'}")
