"""The three ways to enter several classes: an editable grid, a pasted matrix, or labels."""

from itertools import islice

import metrics
from metrics import checks
from metrics.assets import asset
from metrics.classification.classes.counts import ClassCounts
from metrics.classification.classes.record import CLASSES
from metrics.reading.predictions import LABEL_ROLES, Labelled, read_labels
from metrics.reading.tables import Sheet
from metrics.working.evidence import MOST_ROWS, Table, first_rows
from metrics.working.explanation import Arguments

from .. import show
from ..page import Page
from ..state import Fields, Options
from ..state.memory import remember
from ..widgets.grid import Cells, edit_grid
from ..widgets.matrix import MATRIX_FIELDS, matrix_box, pasted_matrix
from ..widgets.settings import setting_fields
from ..widgets.tables import paste_or_upload, read_columns, table_fields

FIELDS: Fields = {
    "source": Options({"grid": "Edit a matrix", "matrix": "Paste a matrix", "labels": "Labels"}),
    "labels": "ok, spam, scam",
    "grid": "88 1 1; 4 2 0; 3 0 1",
    **MATRIX_FIELDS,
    "matrix": "[[88  1  1]\n [ 4  2  0]\n [ 3  0  1]]",
    **table_fields(LABEL_ROLES, asset("samples/labels.csv").strip(), "merge"),
    **setting_fields(CLASSES),
    "class": "",
    "predicted_as": "",
}
MOST_IN_GRID = 30


def _grid_text(cells: Cells) -> str:
    return "; ".join(
        " ".join("".join(c.replace(";", "").split()) or "0" for c in row[1:]) for row in cells
    )


def _grid_counts(text: str, size: int) -> Cells:
    """Cut or padded to size, so that adding or removing a class name reshapes the grid."""
    rows = [*(row.split() for row in text.split(";")), *[[]] * size]
    return [[*row, *["0"] * size][:size] for row in rows[:size]]


def _from_grid(page: Page) -> Arguments:
    names = page.text("labels", "Classes, with commas between them").split(",")
    labels = [name.strip() for name in names if name.strip()]
    checks.at_most(len(labels), MOST_IN_GRID, "The editable grid", "classes")
    if len(set(labels)) < max(len(labels), 2):
        raise metrics.InputError("Name at least two classes, each once.")
    counts = _grid_counts(page["grid"], len(labels))
    cells = [[label, *row] for label, row in zip(labels, counts, strict=True)]
    corner = "actual ↓  predicted →"
    edit_grid(
        page, "grid", [corner, *labels], cells, _grid_text, disabled=[corner], alt="The counts"
    )
    return {"matrix": _grid_counts(page["grid"], len(labels)), "labels": labels}


def chosen_classes(page: Page) -> tuple[Arguments, list[str], tuple[Labelled, Sheet] | None]:
    """Arguments for `classes`, notes on how they were read, and the rows if there are any."""
    source = page.segments("source", "Input", label_visibility="collapsed")
    if source == "grid":
        return _from_grid(page), [], None
    if source == "matrix":
        matrix_box(page)
        matrix = pasted_matrix(page)
        return {"matrix": matrix.rows, "labels": matrix.labels}, [matrix.how], None
    supplied = paste_or_upload(
        page, "table", "An actual and a predicted label on each row", "labels.csv"
    )
    read, sheet, identity = read_columns(page, supplied, LABEL_ROLES, read_labels)
    counted = remember(
        "matrix", identity, lambda: metrics.classes(read.actual, read.predicted).inputs
    )
    return counted, read.notes, (read, sheet)


def rows_behind(page: Page, counts: ClassCounts, actual: int, read: Labelled, sheet: Sheet) -> None:
    sizes = dict(zip(counts.labels, counts.matrix[actual], strict=True))
    label = counts.labels[actual]
    # Mistakes come first: they are what people look up.
    order = sorted(sizes, key=lambda name: (not sizes[name], name == label, -sizes[name]))
    options = {name: f"actually {label}, predicted {name}: {sizes[name]:,}" for name in order}
    predicted = page.select("predicted_as", "The rows behind a cell (or click one above)", options)
    pairs = zip(read.rows, zip(read.actual, read.predicted, strict=True), strict=True)
    found = islice((i for i, pair in pairs if pair == (label, predicted)), MOST_ROWS)
    columns = dict(islice(sheet.columns.items(), 6))
    rows = [(f"{sheet.numbers[i]:,}", *(c[i][:200] for c in columns.values())) for i in found]
    show.evidence(Table(("row", *columns), rows, first_rows(sizes[predicted]), "words"))
