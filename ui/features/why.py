"""The expander in which a visitor types the number that they got."""

from functools import partial

import streamlit as st

import metrics
from metrics import Explanation
from metrics.core.explanation import spell
from metrics.diagnosis.causes import as_clause
from metrics.diagnosis.report import (
    as_explanation,
    headline,
    mechanism,
    same_working,
)
from metrics.diagnosis.why import Cause, Diagnosis
from metrics.registry import record_of
from metrics.render.html import formula_html
from metrics.render.templating import html

from .. import show
from ..heavy import heavy
from ..state import Fields, State
from ..state.memory import remember
from ..widgets.form import Form
from ..widgets.texts import open_pair
from .export import downloads

WHY_FIELDS: Fields = {"why": "", "result": ""}
MOST_CAUSES = 4
_SEARCH_ALL = "search everything for"


def _offer_settings(cause: Cause, page_metric: str, form: Form, number: int) -> None:
    """Draw a button that applies a cause's settings.

    A comparison has no settings, so there a link opens the candidate on its metric's own page.
    """
    if cause.settings.keys() <= form.state.fields.keys():
        form.button("Apply these settings", cause.settings, key=f"apply-{number}")
    elif (e := cause.origin) and e.metric != page_metric:
        chosen = {**e.settings, **cause.settings, "why": form["why"]}
        pages = {e.metric: {name: spell(value) for name, value in chosen.items()}}
        texts = e.inputs["candidate"], e.inputs["references"]
        open_pair(form.state, "These settings", *texts, pages)


def _show_causes(diagnosis: Diagnosis, e: Explanation[object], form: Form) -> None:
    for number, cause in enumerate(diagnosis.causes[:MOST_CAUSES]):
        words = headline(cause, e), mechanism(cause), same_working(cause)
        sides = formula_html(cause.ours), formula_html(cause.theirs)
        show.markup(html("dashboard.cause", number == 1, *words, *sides))
        if cause.settings:
            _offer_settings(cause, e.metric, form, number)
    if rest := diagnosis.causes[MOST_CAUSES:]:
        ways = "; ".join(as_clause(cause.ways[0]) for cause in rest[:20])
        show.aside(f"These causes are less likely still: {ways}.")
    for line in diagnosis.what_was_tried:
        show.aside(line)


def is_asked_by_a_link(state: State) -> bool:
    """Return whether the number to diagnose came in a link, on a page with no upload.

    Anyone can send a link to a whole class, so the search that it starts is a quick one.
    """
    return not (state.edited_at("why") or state.input.has_upload)


def _diagnose(form: Form, e: Explanation[object], number: str, result: str | None) -> Diagnosis:
    """Search for the causes of the visitor's number, show the verdict and return the diagnosis.

    A link starts only the quick search. "Try the rest" starts the thorough one, for this input
    only.
    """
    memo = form.state.input.memo
    asked = dict(form.state.values), dict(form.state.input.files), repr(e.results)
    thorough = memo.get(_SEARCH_ALL) == asked
    search = partial(metrics.why, number, e, result=result, thorough=thorough)
    task = "Trying the rest" if thorough else "Trying other conventions"
    if thorough or not is_asked_by_a_link(form.state):
        diagnosis = heavy(
            form, "why", (asked, thorough), task, lambda x: search(progress=x), is_asked_for=True
        )
    else:
        with st.spinner(task):
            diagnosis = remember("why", (asked, thorough), partial(search, quick=True))
    show.paragraph(diagnosis.verdict, f"verdict {diagnosis.kind}", "status")
    show.notes(diagnosis.notes)
    if diagnosis.untried:
        ask_for_all = partial(memo.update, {_SEARCH_ALL: asked})
        form.action("Try the rest", ask_for_all, key="why-try-the-rest")
    return diagnosis


def ask_why(form: Form, e: Explanation[object]) -> Diagnosis | None:
    """Draw the expander, and return the diagnosis of the number in it, if there is one."""
    opens_for = form.state.opened if form["why"] else None
    if not (section := show.expander("I got a different number", "why", opens_for)):
        return None
    results = {key: e[key].title for key in e.results if record_of(e).result(key).checkable}
    with section, show.problems_in_place():
        with st.container(horizontal=True):
            hint = "0.408, 84.2% or a library’s output"
            number = form.text(
                "why", "The number you got, then Enter", live=False, placeholder=hint
            )
            result = form.select("result", "Which score is it?", {"": "any main result", **results})
        if not number.strip():
            return None
        diagnosis = _diagnose(form, e, number, result or None)
        _show_causes(diagnosis, e, form)
        if diagnosis.causes:
            show.paragraph("To send this to someone, copy the page’s link or download it:")
            downloads(as_explanation(diagnosis, e), f"{e.metric}-why")
        return diagnosis
    return None
