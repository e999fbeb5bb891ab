"""The Next and Previous buttons, and the choice of the plan that they follow."""

from functools import partial

import streamlit as st

from ..catalog import ROOT, catalog
from ..plans import Entry, core_path, every_lesson, exercises_around, lecture, place_in, read_plan
from ..state import State
from ..state.inputs import VIEW
from ..widgets.form import Form


def open_entry(state: State, entry: Entry) -> None:
    view = {name: state[name] for name in VIEW if state[name] != state.defaults[name]}
    if entry.page == state.page:
        # An input that the visitor has pinned stays, to be compared with this lesson's.
        is_own_pin = state.values["pinned"] != state.input.start["pinned"]
        has_pin = "pinned" in (
            state.lessons[entry.name].inputs if entry.name in state.lessons else ()
        )
        pin = {"pinned": state.values["pinned"]} if is_own_pin and not has_pin else {}
        state.open_link(entry.query | view | pin)
    else:
        st.switch_page(catalog()[entry.page].script, query_params=entry.query | view)


def _resume(state: State, entry: Entry) -> None:
    """Open a lesson as the visitor left it, if they have been there."""
    work = state.history.lesson_work.get(entry.name, {})
    kept = {name: value for name, value in work.items() if name not in (*VIEW, "practice")}
    open_entry(state, entry._replace(query=kept | entry.query))


def _plan_for(state: State, name: str) -> list[Entry]:
    """Return the plan in the link, or else the lecture or core path if it holds this lesson."""
    if own := read_plan(state["plan"])[0]:
        return own
    plans = [lecture(), core_path()] if state.is_on("present") else [core_path()]
    return next((plan for plan in plans if place_in(plan, name) is not None), [])


def position(state: State, name: str) -> str:
    plan = _plan_for(state, name)
    place = place_in(plan, name)
    if place is None:
        return "Lesson"
    # The lecture has an order of its own, and "lesson 12" must mean one thing to a class.
    unit = "Lecture, part" if plan == lecture() else "Lesson"
    return f"{unit} {place + 1} of {len(plan)}"


def _neighbours(state: State, name: str) -> tuple[Entry | None, Entry | None]:
    plan = _plan_for(state, name) or exercises_around(name) or list(every_lesson().values())
    place = place_in(plan, name)
    if place is None:
        # A lecturer who has strayed from their own plan gets back to its start.
        return None, plan[0] if state["plan"] else None
    return plan[place - 1] if place else None, plan[place + 1] if place + 1 < len(plan) else None


def next_and_previous(form: Form, name: str) -> None:
    """Draw the Previous and Next buttons. `name` is the page's lesson or exercise, if any."""
    state = form.state
    before, after = _neighbours(state, name)
    buttons = {"back": ("← Previous lesson", before), "next": ("Next lesson →", after)}
    for direction, (label, entry) in buttons.items():
        if entry:
            look = {"key": f"{direction}-to-{entry.name}", "type": "tertiary", "size": "small"}
            form.action(label, partial(_resume, state, entry), **look)
    if before and not after:
        more = {"show": "lessons"}
        st.page_link(ROOT / "pages/home.py", label="The end: more lessons →", query_params=more)
