"""The input of /multilabel: sets of labels that are flipped in the grid, typed or uploaded."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np
import streamlit as st

from metrics import InputError, checks, limits
from metrics.classification.multilabel.record import MOST_EDITED, MULTILABEL, as_boxes
from metrics.core.explanation import Arguments
from metrics.reading.columns import Role
from metrics.reading.indicators import LabelGrid, label_grid
from metrics.reading.label_sets import plain_labels
from metrics.reading.label_tables import label_columns, read_label_sets
from metrics.reading.predictions import LABEL_ROLES
from metrics.reading.sheet import Chosen, Sheet
from metrics.reading.writing import as_csv

from ..page import Page
from ..state import Data, Fields, FormatTabs
from ..widgets.clicks import on_message
from ..widgets.form import Form
from ..widgets.settings import setting_fields
from ..widgets.slots import sample_file
from ..widgets.tables import PREDICTIONS, read_columns, table_fields, table_slot
from ..widgets.tabs import DoesNotFitError, InputTab, chosen_tab, read_input

_SIDES = {"actual_sets": "Actual labels", "predicted_sets": "Predicted labels"}
_BOXES = [*_SIDES, "unused"]
_TABLE: Fields = {
    **table_fields(LABEL_ROLES, sample_file("label_sets.csv"), "separator"),
    PREDICTIONS: Data("", "rows"),
}
FIELDS: Fields = {
    "source": FormatTabs(
        {"edit": "Edit the labels", "paste": "Paste or upload"},
        fills={"edit": _BOXES, "paste": list(_TABLE)},
    ),
    "actual_sets": Data(
        "action, comedy\ndrama\naction, drama\ncomedy\naction, horror\naction\ncomedy, drama\n"
        "action, comedy, horror"
    ),
    "predicted_sets": Data(
        "action, comedy\ndrama\naction\ncomedy, drama\naction, drama\naction\naction, drama\nhorror"
    ),
    "unused": Data(""),
    **_TABLE,
    **setting_fields(MULTILABEL),
}
# The grid with notes on how it was read, and what those depend on.
Entered = tuple[tuple[LabelGrid, list[str]], object]


def _read_boxes(form: Form) -> Entered:
    texts = [checks.text(form[name], "A box", limits.MATRIX_CHARACTERS) for name in _BOXES]
    actual, predicted = (text.rstrip().split("\n") for text in texts[:2])
    if len(actual) != len(predicted):
        raise InputError(
            f"The boxes have {len(actual):,} and {len(predicted):,} lines. Give each case one line "
            "in both, and write “none” if it has no labels."
        )
    notes: list[str] = []
    grid = label_grid(actual, predicted, separator="any", notes=notes)
    return (grid.with_labels(plain_labels(texts[2].strip(), "any")), notes), texts


def _roles(head: Sheet, chosen: Chosen) -> Sequence[Role]:
    return () if label_columns(head) and not chosen else LABEL_ROLES


def _read_table(form: Form) -> Entered:
    is_shown = form["source"] == "paste"
    return read_columns(form, LABEL_ROLES, read_label_sets, is_shown, _roles)


def _write_boxes(_: Form, entered: Entered) -> dict[str, str]:
    (grid, _notes), _identity = entered
    if len(grid.actual) > MOST_EDITED:
        raise DoesNotFitError(
            f"Up to {MOST_EDITED:,} cases can be edited here. All of yours are scored."
        )
    return as_boxes(grid)


def _write_table(_: Form, entered: Entered) -> dict[str, str]:
    """Return the grid as a table of sets or, to keep an unused label, of 0s and 1s."""
    (grid, _notes), _identity = entered
    boxes = as_boxes(grid)
    if boxes["unused"]:
        names = [f"{side}_{label}" for side in ("actual", "predicted") for label in grid.labels]
        cells = np.hstack([grid.actual, grid.predicted]).astype(int)
        return {"table": as_csv([names, *cells.tolist()])}
    rows = zip(*(boxes[name].split("\n") for name in _SIDES), strict=True)
    return {"table": as_csv([("actual", "predicted"), *rows])}


_TABS = {
    "edit": InputTab(_read_boxes, _write_boxes),
    "paste": InputTab(_read_table, _write_table, ["table"]),
}


def is_editable(page: Page) -> bool:
    return page["source"] == "edit" and (page.state.tab == "edit" or bool(page.state.viewed))


def _flip(page: Page, message: str) -> None:
    """Flip one prediction, given the message "<case>~<label>" from assets/scripts/label_grid.js.

    The picture may be older than the boxes, so a cell that is gone changes nothing.
    """
    case, _, label = message.partition("~")
    with suppress(InputError):
        (grid, _), _ = _read_boxes(page)
        if case.isdecimal() and int(case[:9]) < len(grid.actual) and label in grid.labels:
            grid.predicted[int(case[:9]), grid.labels.index(label)] ^= True
            page.state.edit(as_boxes(grid))


def swept_fields(arguments: Arguments) -> Arguments:
    """Return the fields that hold the grid at one point of a sweep."""
    return {"source": "edit", **as_boxes(label_grid(**arguments))}


def chosen_sets(page: Page) -> Entered:
    source = chosen_tab(page, _TABS)
    on_message(page.state, lambda message: _flip(page, message))
    if is_editable(page):
        with st.container(horizontal=True, gap="xsmall", wrap=False):
            for name, label in _SIDES.items():
                page.area(name, f"{label}, a case on each line")
        page.text("unused", "Other labels, which no case has (optional)")
    elif source == "paste":
        label = "Sets of labels such as a|b, or a column of 0s and 1s for each label"
        table_slot(page, LABEL_ROLES, label, "label_sets.csv")
    return read_input(page, _TABS)
