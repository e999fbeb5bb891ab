"""The Explore section of a page: how the results move when one input or setting does."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

import streamlit as st

from metrics import Explanation
from metrics.core.explanation import Arguments
from metrics.core.exploration import Sweep
from metrics.core.progress import Progress
from metrics.exploring.sweeps import (
    QUICK,
    ends_table,
    result_names,
    run_sweep,
    sweep_chart,
    work_of,
)
from metrics.render.templating import html

from .. import show
from ..heavy import heavy
from ..state import Fields, State
from ..widgets.form import Form

T = TypeVar("T")

EXPLORE_FIELDS: Fields = {"explore": "", "plot": ""}
# Turns the changed arguments of a metric's function into changes to a page's fields.
ToFields = Callable[[Arguments], Mapping[str, object]]
# Keys of the input's memo.
_CLICKED, _APPLIED, _IS_QUICK = "clicked point", "applied click", "exploring is quick"


@dataclass(frozen=True)
class Explorer:
    """One view of the Explore section. `key` is its spelling in a link, and `work` its cost."""

    key: str
    label: str
    draw: Callable[[], None]
    work: int


def explored(
    form: Form, e: Explanation[object], view: str, task: str, work: Callable[[Progress], T]
) -> T:
    """Run a view's work. Slow work is cached until the input changes.

    If only a link has asked for it, slow work waits for a click, since anyone can send a link to a
    whole class.
    """
    state = form.state
    if state.input.memo[_IS_QUICK]:
        return work(lambda _: None)
    asked = view, state.opened, state.last_edit, e.signature, repr(e.results)
    is_picked = bool(state.edited_at("explore"))
    return heavy(form, "explore", asked, task, work, is_asked_for=is_picked, is_heavy=not is_picked)


def apply(state: State, changes: Mapping[str, object]) -> None:
    """Make the edit that a click in this section asks for."""
    state.edit(changes, undoable=True)
    state.input.memo[_APPLIED] = state.last_edit


def undo_button(form: Form) -> None:
    """Draw a button that takes back such clicks, one by one, unless an edit has followed them."""
    state = form.state
    if state.input.memo.get(_APPLIED) == state.last_edit:
        undo = partial(state.undo, can_redo=False)
        form.action("Undo my click", undo, key="undo-exploring", size="small")


def _show_sweep(form: Form, e: Explanation[object], sweep: Sweep, to_fields: ToFields) -> None:
    memo = form.state.input.memo
    chart_place, beside = st.columns([0.64, 0.36], gap="medium")
    with beside:
        keys = form.multiselect("plot", "Results to draw", result_names(e, sweep), sweep.results)
    with chart_place:
        show.paragraph(f"{sweep.says} Click the chart to apply a value to your input.")
        work = partial(run_sweep, e, sweep)
        points, is_thinned = explored(form, e, sweep.axis, "Scoring each value", work)
        clicked = memo.pop(_CLICKED, None)
        if clicked in range(len(points)) and points[clicked].x != sweep.present:
            apply(form.state, to_fields(sweep.arguments(points[clicked].x)))
            st.rerun()
        chart = sweep_chart(e, sweep, points, keys)
        show.chart(chart, lambda place: memo.update({_CLICKED: place}))
        if is_thinned:
            show.aside(f"This input is large, so the chart samples only {len(points)} values.")
        undo_button(form)
    with beside:
        show.evidence(ends_table(chart))


def sweep_explorers(
    form: Form, e: Explanation[object], sweeps: Iterable[Sweep], to_fields: ToFields
) -> list[Explorer]:
    return [
        Explorer(
            x.key, x.label, partial(_show_sweep, form, e, x, to_fields), work_of(e, len(x.values))
        )
        for x in sweeps
    ]


def show_explorers(form: Form, explorers: Sequence[Explorer]) -> None:
    """Draw the section, with the view that the visitor or their link has picked.

    None is drawn unasked: a view doubles the cost of an edit, and a whole class shares one server.
    """
    chosen = next((x for x in explorers if x.key == form["explore"]), None)
    labels = {explorer.key: explorer.label for explorer in explorers}
    with st.container(key="explore", gap="xsmall"):
        show.markup(html("exploring.heading", not chosen, len(explorers) > 1))
        form.pills("explore", "What to explore", labels, resets=["plot"])
        if chosen:
            form.state.input.memo[_IS_QUICK] = chosen.work <= QUICK
            with show.problems_in_place():
                chosen.draw()
