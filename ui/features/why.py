"""The fold in which a visitor types the number that they got."""

import streamlit as st

import metrics
from metrics import Explanation
from metrics.diagnosis.report import as_explanation, headline, same_working, what_was_tried
from metrics.diagnosis.why import Diagnosis
from metrics.lookup import record_of
from metrics.render.html import formula_html
from metrics.render.templating import html

from .. import show
from ..state import Fields, State
from ..state.memory import remember
from ..widgets.form import Form
from .export import downloads

WHY_FIELDS: Fields = {"why": "", "result": ""}
MOST_CAUSES = 4


def _show_diagnosis(diagnosis: Diagnosis, e: Explanation[object], form: Form) -> None:
    """A cause that is a setting of this page can be applied to it."""
    show.paragraph(diagnosis.verdict, f"verdict {diagnosis.kind}", "status")
    show.notes(diagnosis.notes)
    for number, cause in enumerate(diagnosis.causes[:MOST_CAUSES]):
        sides = formula_html(cause.ours), formula_html(cause.theirs)
        show.markup(html("dashboard.cause", headline(cause, e), same_working(cause), *sides))
        if cause.settings and cause.settings.keys() <= form.state.fields.keys():
            form.button("Apply these settings", cause.settings, key=f"apply-{number}")
    if rest := diagnosis.causes[MOST_CAUSES:]:
        show.aside("Less simple causes: " + "; ".join(cause.ways[0] for cause in rest[:20]) + ".")
    for line in what_was_tried(diagnosis):
        show.aside(line)


def came_to_ask_why(state: State) -> bool:
    """Then the fold stands under the result. It must not jump there while a number is typed."""
    return bool(state.input.memo.setdefault("came to ask why", state["why"]))


def ask_why(form: Form, e: Explanation[object]) -> Diagnosis | None:
    opens_for = form.state.opened if form["why"] else None
    if not (section := show.fold("I got a different number", "why", opens_for)):
        return None
    results = {key: e[key].title for key in e.results if record_of(e).result(key).checkable}
    with section, show.problems_in_place():
        with st.container(horizontal=True):
            hint = "0.408, 84.2% or 16/19"
            number = form.text(
                "why", "The number you got, then Enter", live=False, placeholder=hint
            )
            result = form.select("result", "Which score is it?", {"": "any main result", **results})
        if not number.strip():
            return None
        asked = dict(form.state.values), dict(form.state.input.files), repr(e.results)
        with st.spinner("Trying other conventions"):
            diagnosis = remember(
                "why", asked, lambda: metrics.why(number, e, result=result or None)
            )
        _show_diagnosis(diagnosis, e, form)
        if diagnosis.causes:
            show.paragraph("To send this to someone, copy the page’s link or download it:")
            downloads(as_explanation(diagnosis, e), f"{e.metric}-why")
        return diagnosis
    return None
