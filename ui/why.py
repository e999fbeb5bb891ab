"""The fold in which a visitor types the number that they got."""

from functools import partial
from html import escape
from typing import Any

import streamlit as st

import metrics
from metrics import Explanation
from metrics.diagnosis.report import as_explanation, headline, same_working, what_was_tried
from metrics.diagnosis.why import Cause, Diagnosis
from metrics.render.html import formula_html

from . import show
from .export import downloads
from .form import Form
from .memory import remember
from .state import Fields

WHY_FIELDS: Fields = {"why": "", "result": ""}
MOST_CAUSES = 4


def _cause_html(cause: Cause, e: Explanation[Any]) -> str:
    sides = "".join(
        f'<div><p class="aside">{whose}</p>{formula_html(step)}</div>'
        for whose, step in (("Here", cause.ours), ("For your number", cause.theirs))
    )
    return (
        f'<div class="cause"><b>{escape(headline(cause, e))}</b>'
        f'<p class="aside">{escape(same_working(cause))}</p><div '
        f'class="abreast">{sides}</div></div>'
    )


def show_diagnosis(diagnosis: Diagnosis, e: Explanation[Any], form: Form | None = None) -> None:
    """With `form`, a cause that is a setting of that page can be applied to it."""
    show.markup(
        f'<p class="verdict {diagnosis.kind}" role="status">{escape(diagnosis.verdict)}</p>'
    )
    show.notes(diagnosis.notes)
    for number, cause in enumerate(diagnosis.causes[:MOST_CAUSES]):
        show.markup(_cause_html(cause, e))
        if form and cause.settings and cause.settings.keys() <= form.fields.keys():
            st.button(
                "Apply these settings",
                key=f"apply-{number}",
                on_click=partial(form.apply, cause.settings),
            )
    if rest := diagnosis.causes[MOST_CAUSES:]:
        show.aside("Less simple causes: " + "; ".join(cause.ways[0] for cause in rest[:20]) + ".")
    for line in what_was_tried(diagnosis):
        show.aside(line)


def _label(key: str, e: Explanation[Any]) -> str:
    return e[key].title + f", candidate {key[-1]}" * (e.metric == "compare")


def ask_why(form: Form, e: Explanation[Any]) -> None:
    if section := show.fold(
        "I got a different number", "why", form.opened if form["why"] else None
    ):
        with section, show.problems_in_place():
            with st.container(horizontal=True):
                hint = "0.408, 84.2%, 16/19 or a sacreBLEU line"
                number = form.text(
                    "why", "The number you got, then Enter", live=False, placeholder=hint
                )
                results = {key: _label(key, e) for key in e.results if not key.startswith("leads")}
                result = form.select(
                    "result", "Which score is it?", {"": "any main result", **results}
                )
            if number.strip():
                asked = dict(form.values), repr(e.results)
                with st.spinner("Trying other conventions"):
                    diagnosis = remember(
                        "why", asked, lambda: metrics.why(number, e, result=result or None)
                    )
                show_diagnosis(diagnosis, e, form)
                if diagnosis.causes:
                    show.paragraph("To send this to someone, copy the page’s link or download it:")
                    downloads(as_explanation(diagnosis, e), f"{e.metric}-why")
