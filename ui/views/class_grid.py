"""The editable confusion matrix, whose counts follow their classes when the names change."""

from collections.abc import Sequence
from functools import partial
from itertools import product
from typing import NamedTuple

import streamlit as st

from metrics import InputError, checks
from metrics.classification.classes.counts import cell_role
from metrics.render.templating import html
from metrics.working.explanation import Arguments

from .. import show
from ..state import State
from ..widgets.form import Form
from ..widgets.grid import Cells, edit_grid

MOST_CLASSES = 30
MOST_IN_BOXES = 6


class Renaming(NamedTuple):
    """The counts as they were before the names were first edited, and where each name points.

    Names are scored as they are typed, so a class may vanish for a moment and must come back whole.
    """

    counts: Cells
    places: list[int | None]
    every_name: dict[str, int]
    grid: str


def grid_text(counts: Sequence[Sequence[object]]) -> str:
    return "; ".join(
        " ".join("".join(str(n).replace(";", "").split()) or "0" for n in row) for row in counts
    )


def _counts(text: str, size: int) -> Cells:
    """Cut or padded to size, since a link may give fewer or more counts than names."""
    rows = [*(row.split() for row in text.split(";")), *[[]] * size]
    return [[*row, *["0"] * size][:size] for row in rows[:size]]


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]


def follow(before: Renaming, old: Sequence[str], new: Sequence[str]) -> Renaming:
    """A name that is known keeps its counts. An unknown one renames the class in its place."""
    places: list[int | None] = [None] * len(new)
    guesses = (
        [dict(zip(old, before.places, strict=False)).get(name) for name in new],
        [before.every_name.get(name) for name in new],
        before.places,
        range(len(before.counts)),
    )
    for guess in guesses:
        for position, place in enumerate(guess[: len(new)]):
            if places[position] is None and place not in places:
                places[position] = place
    counts = [
        ["0" if row is None or column is None else before.counts[row][column] for column in places]
        for row in places
    ]
    named = {name: place for name, place in zip(new, places, strict=True) if place is not None}
    return Renaming(before.counts, places, named | before.every_name, grid_text(counts))


def _rename(state: State, text: str) -> None:
    old, new = _names(state["labels"]), _names(text)
    before = state.input.memo.get("renaming")
    if not before or before.grid != state["grid"]:
        size = min(len(old), MOST_CLASSES)
        places = {name: place for place, name in enumerate(old[:size])}
        before = Renaming(_counts(state["grid"], size), list(range(size)), places, state["grid"])
    after = follow(before, old, new[:MOST_CLASSES])
    state.edit({"labels": text, "grid": after.grid})
    state.input.memo["renaming"] = after


def typed_matrix(form: Form) -> Arguments:
    labels = _names(form["labels"])
    checks.at_most(len(labels), MOST_CLASSES, "The editable grid", "classes")
    if len(set(labels)) < max(len(labels), 2):
        raise InputError("Name at least two classes, each once.")
    return {"matrix": _counts(form["grid"], len(labels)), "labels": labels}


def class_grid(form: Form) -> None:
    """The names and, for a matrix too large for boxes, a table in a fold."""
    label = "Classes, with commas between them"
    form.text("labels", label, on_edit=lambda text: _rename(form.state, text))
    matrix, corner = typed_matrix(form), "actual ↓  predicted →"
    if len(matrix["labels"]) <= MOST_IN_BOXES or not (
        section := show.fold("Edit the counts", "grid")
    ):
        return
    cells = [[name, *row] for name, row in zip(matrix["labels"], matrix["matrix"], strict=True)]

    def to_text(edited: Cells) -> str:
        return grid_text([row[1:] for row in edited])

    with section:
        columns = [corner, *matrix["labels"]]
        edit_grid(form, "grid", columns, cells, to_text, disabled=[corner], alt="The counts")


def _edit_cell(form: Form, row: int, column: int, typed: str) -> None:
    counts = _counts(form["grid"], len(_names(form["labels"])))
    if max(row, column) < len(counts):
        counts[row][column] = typed
        form.state.edit({"grid": grid_text(counts)})
        form.state.input.memo["typed"] = {
            **form.state.input.memo.get("typed", {}),
            (row, column): typed,
        }


def matrix_boxes(form: Form, chosen: int | None) -> None:
    """A box for each count, tinted by what it is to the chosen class."""
    matrix = typed_matrix(form)
    places = range(len(matrix["labels"]))
    roles = [["" if chosen is None else cell_role(i, j, chosen) for j in places] for i in places]
    with st.container(key="cells"):
        show.markup(html("views.matrix_sides", matrix["labels"]), html("views.matrix_tints", roles))
        for row, column in product(places, places):
            count = matrix["matrix"][row][column]
            # An emptied box counts as 0, but must not fill up under the visitor's hands.
            typed = form.state.input.memo.get("typed", {}).get((row, column), count)
            form.box(
                f"cell-{row}-{column}",
                f"Actual class {row + 1}, predicted class {column + 1}",
                typed if grid_text([[typed]]) == count else count,
                partial(_edit_cell, form, row, column),
                label_visibility="collapsed",
                placeholder="0",
            )
