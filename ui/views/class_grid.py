"""The editable confusion matrix: the names of its classes, and a box for each count."""

import time
from functools import partial
from itertools import product

import streamlit as st

from metrics import InputError, checks
from metrics.classification.classes.formula import cell_role
from metrics.core.explanation import Arguments
from metrics.render.templating import html

from .. import show
from ..state import State
from ..widgets.form import Form
from ..widgets.grid import Cells, edit_grid
from .class_names import Named, Naming, ask_before_dropping, grid_text, renamed, split_names

MOST_CLASSES = 30
MOST_IN_BOXES = 6


def _counts(text: str, size: int) -> Cells:
    """Parse the counts, and pad them with zeros to a square of at least this size.

    A link may give fewer counts than names.
    """
    rows = [row.split() for row in text.strip("; \n").split(";")]
    size = max(size, len(rows), *map(len, rows))
    checks.at_most(size, MOST_CLASSES, "The editable grid", "classes")
    return [[*row, *["0"] * size][:size] for row in [*rows, *[[]] * size][:size]]


def _naming(state: State) -> Naming:
    """Return the edits of the names since the counts were last changed."""
    grid, naming = state.input.memo.get("naming", (None, None))
    if isinstance(naming, Naming) and grid == state["grid"]:
        return naming
    names = split_names(state["labels"])
    return Naming([Named(names, _counts(state["grid"], len(names[:MOST_CLASSES])))])


def _rename(state: State, text: str) -> None:
    try:
        checks.at_most(len(split_names(text)), MOST_CLASSES, "The editable grid", "classes")
        naming = renamed(_naming(state), text, time.monotonic())
    except InputError:
        state.edit({"labels": text})  # The page will name the fault.
        return
    grid = grid_text(naming.earlier[-1].counts)
    state.edit({"labels": text, "grid": grid})
    state.input.memo["naming"] = grid, naming


def typed_matrix(form: Form) -> Arguments:
    labels = split_names(form["labels"])
    counts = _counts(form["grid"], len(labels))
    if len(set(labels)) < max(len(labels), 2):
        raise InputError("Name at least two classes, each once.")
    if len(labels) < len(counts):
        raise ask_before_dropping(_naming(form.state).earlier[-1], labels)
    return {"matrix": counts, "labels": labels}


def class_grid(form: Form) -> None:
    """Draw the names and, for a matrix too large for boxes, a table in an expander."""
    label = "Classes, with commas between them"
    form.text("labels", label, on_edit=partial(_rename, form.state))
    try:
        matrix = typed_matrix(form)
    except InputError:
        # The counts stay in view while their names are being typed.
        names = split_names(form["labels"])
        if len(counts := _counts(form["grid"], len(names))) <= MOST_IN_BOXES:
            names += ["?"] * (len(counts) - len(names))
            matrix_boxes(form, {"matrix": counts, "labels": names}, None)
        raise
    corner = "actual ↓  predicted →"
    if len(matrix["labels"]) <= MOST_IN_BOXES or not (
        section := show.expander("Edit the counts", "grid")
    ):
        return
    cells = [[name, *row] for name, row in zip(matrix["labels"], matrix["matrix"], strict=True)]

    def to_text(edited: Cells) -> str:
        return grid_text([row[1:] for row in edited])

    with section:
        columns = [corner, *matrix["labels"]]
        edit_grid(form, "grid", columns, cells, to_text, disabled=[corner], alt="The counts")


def _edit_cell(form: Form, row: int, column: int, typed: str) -> None:
    counts = _counts(form["grid"], len(split_names(form["labels"])))
    if max(row, column) < len(counts):
        counts[row][column] = typed
        form.state.edit({"grid": grid_text(counts)})
        form.state.input.memo["typed"] = {
            **form.state.input.memo.get("typed", {}),
            (row, column): typed,
        }


def matrix_boxes(form: Form, matrix: Arguments, chosen: int | None) -> None:
    """Draw a text input for each count, tinted as TP, FP, FN or TN for the chosen class."""
    places = range(len(matrix["labels"]))
    roles = [["" if chosen is None else cell_role(i, j, chosen) for j in places] for i in places]
    with st.container(key="cells"):
        show.markup(html("views.matrix_sides", matrix["labels"]), html("views.matrix_tints", roles))
        for row, column in product(places, places):
            count = matrix["matrix"][row][column]
            # An emptied box counts as 0, but must stay empty while the visitor is typing.
            typed = form.state.input.memo.get("typed", {}).get((row, column), count)
            form.box(
                f"cell-{row}-{column}",
                f"Actual class {row + 1}, predicted class {column + 1}",
                typed if grid_text([[typed]]) == count else count,
                partial(_edit_cell, form, row, column),
                label_visibility="collapsed",
                placeholder="0",
            )
