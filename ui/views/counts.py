"""The inputs of /counts, a typed or pasted 2 × 2 confusion matrix, and its pictures."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import streamlit as st

from metrics import Explanation
from metrics.classification.confusion import CELLS, Confusion
from metrics.classification.counts.explain import other_score_stages
from metrics.classification.labels import WHICH_IS_POSITIVE, choose_positive
from metrics.core.explanation import Arguments, Outline
from metrics.reading.matrices import binary_counts, check_two_classes
from metrics.render.templating import html

from .. import show
from ..page import Page
from ..runtime import DeltaGenerator
from ..state import State
from ..steps import show_steps
from ..widgets.form import Form
from ..widgets.matrix import matrix_box, pasted_matrix

_PASTE = ["matrix", "transpose", "totals", "positive_class"]
_SIDES = "positive", "negative"
# Keys of the input's memo.
_PASTE_HAS_NAMES, _PASTED_NAMES, _LAST_POSITIVE = "paste has names", "pasted names", "positive"


def matrix_inputs(form: Form) -> Arguments:
    names = [form[side].strip() or side for side in ("positive", "negative")]
    show.markup(html("views.matrix_sides", names))
    for cell, name in CELLS.items():
        form.text(cell, f"{name.capitalize()} ({cell.upper()})", resets=_PASTE)
    return {cell: form[cell] for cell in CELLS}


def name_inputs(form: Form) -> None:
    memo = form.state.input.memo

    def rename(side: str, name: str) -> None:
        # A pasted matrix with class names would overwrite a typed name, so the paste is cleared.
        resets = form.defaults(_PASTE if memo.get(_PASTE_HAS_NAMES) else [])
        form.state.edit({side: name, **resets})

    with st.container(horizontal=True, wrap=False):
        form.text("positive", "Name of the positive class", on_edit=partial(rename, "positive"))
        form.text("negative", "Name of the negative class", on_edit=partial(rename, "negative"))


def _names_for_a_bare_matrix(state: State, labels: Sequence[str], positive: str) -> dict[str, str]:
    """Return the names of the two classes. Only names that the visitor gave stay, and each stays
    with its counts when the other class becomes the positive one.
    """
    given, memo = state.input, state.input.memo
    pasted = memo.get(_PASTED_NAMES, {})

    def is_visitors(side: str) -> bool:
        is_ours = given.values[side] == given.start[side] or state[side] == state.defaults[side]
        is_typed = side in given.edited_at or not is_ours
        return is_typed and state[side] not in (side, pasted.get(side))

    names = [state[side] if is_visitors(side) else "" for side in _SIDES]
    if memo.get(_LAST_POSITIVE) in set(labels) - {positive}:
        names.reverse()
    return {side: name or side for side, name in zip(_SIDES, names, strict=True)}


def _name_classes(state: State, labels: Sequence[str], positive: str) -> None:
    memo = state.input.memo
    memo[_PASTE_HAS_NAMES] = not all(label.isdecimal() for label in labels)
    if memo[_PASTE_HAS_NAMES]:
        names = {"positive": positive, "negative": next(x for x in labels if x != positive)}
        memo[_PASTED_NAMES] = names
    else:
        names = _names_for_a_bare_matrix(state, labels, positive)
        memo[_PASTED_NAMES] = {}
    memo[_LAST_POSITIVE] = positive
    is_changed = any(state[side] != name for side, name in names.items())
    state.set(**names)
    if is_changed and state.input.edited_at:
        st.rerun()  # The address was written with the old names.


def paste_expander(form: Form) -> DeltaGenerator | None:
    opens_for = form.state.opened if form["matrix"] else None
    return show.expander("Paste a matrix, or name the classes", "paste", opens_for)


def paste_counts(form: Form, section: DeltaGenerator | None) -> list[str]:
    """Fill the four counts from a pasted matrix, if there is one. Returns how it was read."""
    if section:
        with section:
            matrix_box(form, resets=["positive_class"])
    if not form["matrix"].strip():
        return []
    matrix = pasted_matrix(form)
    named = [name for name in (form["positive_class"], matrix.positive) if name in matrix.labels]
    check_two_classes(matrix)
    positive = choose_positive(
        matrix.labels, WHICH_IS_POSITIVE, next(iter(named), None), "positive_class"
    )
    form.set(**binary_counts(matrix, positive))
    _name_classes(form.state, matrix.labels, positive)
    if section:
        with section:
            form.inherit({"positive_class": positive})
            form.select("positive_class", "Positive class", {name: name for name in matrix.labels})
    return [f"{matrix.how} Class “{positive}” is positive."]


def pictures_side_by_side(page: Page, e: Explanation[Confusion], outline: Outline) -> Outline:
    """Draw the dots beside the precision–recall plane, and return the rest of the outline.

    The pictures move to `given`, so that a handout still holds them.
    """
    charts, [dots] = show.charts_apart(outline.picture)
    charts = page.with_pinned(e, charts)
    with st.container(horizontal=True, key="gives-result-pictures"):
        with st.container(gap="xsmall"):
            page.segments("show", "Score to highlight", label_visibility="collapsed")
            show.evidence(dots)
        show.evidence(*charts)
    return replace(outline, picture=[], given=outline.picture)


def swept_fields(form: Form, changes: Arguments) -> dict[str, object]:
    """Return the edit for a click on a sweep. New counts replace any pasted matrix."""
    return {**changes, **form.defaults(_PASTE if changes.keys() & CELLS else [])}


def other_scores(e: Explanation[Confusion]) -> None:
    stages = other_score_stages(e)
    show.tiles([e[stage.key] for stage in stages])
    show_steps(stages, first=len(e.headline) + 2)
