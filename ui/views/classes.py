"""The three inputs of /classes: an editable grid, a pasted confusion matrix, or labels."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import islice
from typing import Any, NamedTuple

import metrics
from metrics import Explanation
from metrics.classification.classes.formula import ClassCounts
from metrics.classification.classes.pictures import MOST_IN_HEAT_MAP, heat_map
from metrics.classification.classes.record import CLASSES
from metrics.classification.classes.score import count_labels, with_rows_of
from metrics.core.evidence import MOST_ROWS, Table, first_rows
from metrics.core.explanation import Arguments
from metrics.reading.kinds import Kind, OtherKindQuestion
from metrics.reading.predictions import LABEL_ROLES, read_labels
from metrics.reading.sheet import Sheet

from .. import show
from ..features.handover import hand_over
from ..page import Page
from ..state import Data, Fields, FormatTabs
from ..state.memory import remember
from ..state.origin import OpenedItem
from ..widgets.form import Form
from ..widgets.matrix import MATRIX_FIELDS, matrix_box, pasted_matrix
from ..widgets.settings import setting_fields
from ..widgets.slots import sample_file
from ..widgets.tables import (
    PREDICTIONS,
    SUBSET,
    has_second_file,
    read_columns,
    table_fields,
    table_slot,
)
from ..widgets.tabs import DoesNotFitError, InputTab, chosen_tab, read_input
from .class_grid import MOST_CLASSES, MOST_IN_BOXES, class_grid, typed_matrix
from .class_names import grid_text, split_names

_QUESTIONS = "merge", "missing", "as_classes", "frequencies"
_TABLE_FIELDS = {
    **table_fields(LABEL_ROLES, sample_file("labels.csv"), *_QUESTIONS),
    PREDICTIONS: Data("", "rows"),
    SUBSET: "",
}
_PASTE_FIELDS = *MATRIX_FIELDS, "names"
_FORMATS = FormatTabs(
    {"grid": "Edit a matrix", "matrix": "Paste a matrix", "labels": "Labels"},
    fills={"grid": ["labels", "grid"], "matrix": _PASTE_FIELDS, "labels": [*_TABLE_FIELDS]},
)
FIELDS: Fields = {
    "source": _FORMATS,
    "labels": Data("ok, spam, scam"),
    "grid": Data("88 1 1; 4 2 0; 3 0 1"),
    **MATRIX_FIELDS,
    "matrix": Data("[[88  1  1]\n [ 4  2  0]\n [ 3  0  1]]", "rows"),
    "names": "",
    **_TABLE_FIELDS,
    **setting_fields(CLASSES),
    "class": "",
    "predicted_as": "",
}


class Rows(NamedTuple):
    """The first rows of the table behind each cell, by their actual and predicted label."""

    columns: Sequence[str]
    by_cell: dict[tuple[str, str], list[tuple[str, ...]]]
    counts: ClassCounts


class Entered(NamedTuple):
    """Arguments for `classes`, notes on how they were read, and the rows if there are any."""

    matrix: Arguments
    notes: Sequence[str] = ()
    rows: Rows | None = None
    # It changes when the input does, and is cheap to compare.
    identity: object = None


def _count_labels(sheet: Sheet, **options: Any) -> Entered:
    read = read_labels(sheet, **options)
    counts = count_labels(read)
    columns = dict(islice(sheet.columns.items(), 6))
    by_cell: dict[tuple[str, str], list[tuple[str, ...]]] = defaultdict(list)
    for i, actual, predicted in zip(read.rows, read.actual, read.predicted, strict=True):
        if len(rows := by_cell[actual, predicted]) < MOST_ROWS:
            rows.append((f"{sheet.numbers[i]:,}", *(c[i][:200] for c in columns.values())))
    matrix = {"matrix": counts.matrix, "labels": counts.labels}
    return Entered(matrix, read.notes, Rows(list(columns), dict(by_cell), counts))


# For data of another kind: its page, the label of the button that leads there, and the data's name.
_OTHER_PAGES = {
    Kind.TAGS: ("entities", "Score these tags as entities →", "tags"),
    Kind.LABEL_SETS: ("multilabel", "Score these as sets of labels →", "labels"),
}


def _offer_page(form: Form, page: str, label: str, data: str) -> None:
    def go() -> None:
        fields = {"source": "paste", "table": form.state.input.held_in("table")}
        hand_over(form.state, page, fields, OpenedItem(f"These are your {data} from Many classes."))

    form.action(label, go, key=f"to-{page}", type="primary")


def _read_matrix(form: Form) -> Entered:
    """Read the pasted matrix. If it has no headings, take the class names from their text input."""
    matrix = pasted_matrix(form)
    labels, size = matrix.labels, len(matrix.labels)
    if labels == list(map(str, range(size))):
        if form["source"] == "matrix":
            form.text("names", "Class names, row by row (optional)", placeholder="cat, dog, bird")
        labels = split_names(form["names"]) or labels
        if not len(set(labels)) == len(labels) == size:
            raise show.IncompleteError(
                f"The matrix has {size} classes. Give {size} different names, with commas between "
                "them, or empty the box of names."
            )
    identity = [form[name] for name in _PASTE_FIELDS]
    return Entered({"matrix": matrix.rows, "labels": labels}, [matrix.how], identity=identity)


def _read_grid(form: Form) -> Entered:
    return Entered(typed_matrix(form), identity=("grid", form["labels"], form["grid"]))


def _read_labels(form: Form) -> Entered:
    is_shown = form["source"] == "labels"
    try:
        entered, identity = read_columns(form, LABEL_ROLES, _count_labels, controls=is_shown)
    except OtherKindQuestion as question:
        if is_shown and question.kind in _OTHER_PAGES and not has_second_file(form):
            _offer_page(form, *_OTHER_PAGES[question.kind])
        raise
    return entered._replace(identity=identity)


def _names(entered: Entered) -> list[str]:
    return [name.replace(",", ";") for name in entered.matrix["labels"]]


def _write_grid(_: Form, entered: Entered) -> dict[str, str]:
    if (size := len(entered.matrix["labels"])) > MOST_CLASSES:
        raise DoesNotFitError(
            f"The grid holds up to {MOST_CLASSES} classes. All {size:,} of yours are still scored."
        )
    return {"labels": ", ".join(_names(entered)), "grid": grid_text(entered.matrix["matrix"])}


def _as_paste(entered: Entered) -> str:
    names, rows = _names(entered), entered.matrix["matrix"]
    lines = [["", *names], *([name, *row] for name, row in zip(names, rows, strict=True))]
    return "\n".join("\t".join(map(str, line)) for line in lines)


def _write_matrix(form: Form, entered: Entered) -> dict[str, str]:
    if len(entered.matrix["labels"]) > MOST_CLASSES:
        raise DoesNotFitError(_SCORED_ELSEWHERE)
    pasted = _as_paste(entered)
    # Names that were typed go with the next matrix that is pasted without any.
    were_typed = form.state.tab == "grid" and form.state.edited_at("labels")
    return {"matrix": pasted, "transpose": "false", "names": form["labels"] if were_typed else ""}


def _write_labels(_: Form, entered: Entered) -> dict[str, str]:
    """Refuse always, because labels cannot be recovered from their counts."""
    raise DoesNotFitError(_SCORED_ELSEWHERE)


_SCORED_ELSEWHERE = "The matrix from the other tab is scored until you put something here."
_TABS = {
    "grid": InputTab(_read_grid, _write_grid),
    "matrix": InputTab(_read_matrix, _write_matrix, ["matrix"]),
    "labels": InputTab(_read_labels, _write_labels, ["table"]),
}


def chosen_classes(page: Page) -> Entered:
    source = chosen_tab(page, _TABS)
    if source == "matrix":
        matrix_box(page)
    elif source == "labels":
        table_slot(page, LABEL_ROLES, "An actual and a predicted label on each row", "labels.csv")
    elif source == page.state.tab or page.state.viewed:
        class_grid(page)
    return read_input(page, _TABS)


def scored(page: Page, entered: Entered) -> Explanation[ClassCounts]:
    def score() -> Explanation[ClassCounts]:
        e = metrics.classes(**entered.matrix, zero_division=page["zero_division"])
        e = e.read_as(entered.notes)
        return with_rows_of(entered.rows.counts, e) if entered.rows else e

    # Scoring a small matrix is faster than measuring and caching the result.
    if len(entered.matrix["labels"]) <= MOST_IN_BOXES:
        return score()
    depends_on = entered.identity, page["zero_division"]
    return remember("classes", depends_on, score)


def swept_fields(form: Form, labels: Sequence[str], changes: Arguments) -> dict[str, str]:
    """Return the edit for a click on a sweep: the new matrix, in the grid if it fits there."""
    entered = Entered({**changes, "labels": labels})
    if len(labels) <= MOST_CLASSES:
        return {"source": "grid", **_write_grid(form, entered)}
    return {"source": "matrix", **form.defaults(_PASTE_FIELDS), "matrix": _as_paste(entered)}


def is_in_boxes(page: Page) -> bool:
    shows_grid = page["source"] == "grid" and (page.state.tab == "grid" or page.state.viewed)
    return bool(shows_grid) and len(typed_matrix(page)["labels"]) <= MOST_IN_BOXES


def drawn_matrix(page: Page, counts: ClassCounts, chosen: int, rows: Rows | None) -> None:
    labels = counts.labels  # The callback outlives the run, so it must not hold the counts.

    def choose(row: int, column: int) -> None:
        page.state.edit({"class": labels[row], "predicted_as": labels[column]})

    show.chart(heat_map(counts, chosen), choose)
    caption = (
        f"In this confusion matrix, the colours treat “{labels[chosen]}” as the positive class, "
        "and a stronger shade means more cases. Click a row to highlight its class."
    )
    if len(labels) > MOST_IN_HEAT_MAP:
        caption += f" Only the {MOST_IN_HEAT_MAP} classes with the most mistakes are drawn."
    show.aside(caption)
    if rows:
        _rows_behind(page, counts, chosen, rows)


def _rows_behind(page: Page, counts: ClassCounts, actual: int, rows: Rows) -> None:
    sizes = dict(zip(counts.labels, counts.matrix[actual], strict=True))
    label = counts.labels[actual]
    # Mistakes come first: they are what people look up.
    order = sorted(sizes, key=lambda name: (not sizes[name], name == label, -sizes[name]))
    options = {name: f"actually {label}, predicted {name}: {sizes[name]:,}" for name in order}
    predicted = page.select(
        "predicted_as", "Cell whose rows are listed (or click a cell above)", options
    )
    found = rows.by_cell.get((label, predicted), [])
    show.evidence(Table(("row", *rows.columns), found, first_rows(sizes[predicted]), "words"))
