"""A numbered exercise in place of a page's own input."""

import streamlit as st

from metrics import checks, practice
from metrics.diagnosis.why import Diagnosis
from metrics.render.templating import html

from .. import show
from ..state import Fields, switch
from ..steps import show_steps
from ..widgets.form import Form
from .export import downloads

PRACTICE_FIELDS: Fields = {"practice": switch(), "exercise": "1", "answer": ""}
MOST_SLIPS = 3


def _show_mark(marked: Diagnosis) -> None:
    """Words only: the formulas of a cause would show the answer."""
    slips = [cause.description for cause in marked.causes[:MOST_SLIPS]]
    show.markup(html("practice.mark", marked.kind, marked.verdict, slips))


def show_exercise(form: Form) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        number = form.text("exercise", "Exercise number", ["answer"], width=140)
        task = practice.exercise(form.state.page, number)
        current = checks.whole(number, "The exercise number")
        form.button("Next exercise", {"exercise": current % practice.LAST + 1, "answer": ""})
    show.aside("The same number gives everyone the same exercise.")
    question, reply = st.columns(2, gap="medium")
    with question:
        show.heading(task.question)
        show.evidence(task.given)
    with reply, show.problems_in_place():
        label = "Your answer, as a fraction or to three digits, then Enter"
        if (answer := form.text("answer", label, live=False)).strip():
            _show_mark(practice.mark(answer, task))

    if section := show.fold("Show the working", f"working-{current}"):
        with section:
            show.tiles([task.explanation[task.result]])
            show_steps(task.explanation.stages)
    if section := show.fold("Print this exercise and the next four", "sheets"):
        with section:
            for name, key in ("Question sheet", False), ("Answer key", True):
                show.paragraph(name)
                sheet = practice.sheet(form.state.page, number, key=key)
                downloads(sheet, f"{form.state.page}-{current}-{'key' if key else 'questions'}")
