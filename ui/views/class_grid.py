"""The editable confusion matrix, whose counts follow their classes when the names change."""

from collections.abc import Sequence
from typing import NamedTuple

from metrics import InputError, checks
from metrics.working.explanation import Arguments

from ..state import State
from ..widgets.form import Form
from ..widgets.grid import Cells, edit_grid

MOST_CLASSES = 30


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
    label = "Classes, with commas between them"
    form.text("labels", label, on_edit=lambda text: _rename(form.state, text))
    matrix, corner = typed_matrix(form), "actual ↓  predicted →"
    cells = [[name, *row] for name, row in zip(matrix["labels"], matrix["matrix"], strict=True)]

    def to_text(edited: Cells) -> str:
        return grid_text([row[1:] for row in edited])

    columns = [corner, *matrix["labels"]]
    edit_grid(form, "grid", columns, cells, to_text, disabled=[corner], alt="The counts")
