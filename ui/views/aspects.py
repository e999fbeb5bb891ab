"""The table of reviews: edited in a grid, pasted or uploaded."""

from functools import partial

import streamlit as st

from metrics import InputError, Question
from metrics.classification.aspects.explain import MOST_TO_CHOOSE_FROM, most_telling
from metrics.classification.aspects.formula import EXAMPLE, Judged
from metrics.classification.aspects.record import ASPECTS
from metrics.core.evidence import MOST_ROWS, Table, first_rows
from metrics.core.explanation import Arguments
from metrics.questions import Option
from metrics.reading.reviews import (
    REVIEW_ROLES,
    Reviews,
    read_reviews,
    review_roles,
    with_blank_rows,
)
from metrics.reading.sheet import Sheet
from metrics.reading.tables import read_table

from .. import show
from ..page import Page
from ..state import Fields, Options
from ..state.uploads import supplied
from ..widgets.grid import (
    MOST_IN_GRID,
    SEVERAL_ROWS_AND_COLUMNS,
    edit_grid,
    replaced_by_a_paste,
    tab_separated,
    too_many,
)
from ..widgets.questions import ask
from ..widgets.settings import setting_fields
from ..widgets.slots import file_in, remember_reading, sample_file
from ..widgets.tables import has_header, read_columns, table_fields, table_slot

REVIEW_FIELDS: Fields = {
    "source": Options({"grid": "Edit the table", "paste": "Paste or upload"}),
    **table_fields(REVIEW_ROLES, sample_file("reviews.csv"), "group"),
    **setting_fields(ASPECTS),
}
_READING = ["header", "group", *(role.keyword for role in REVIEW_ROLES)]
_GRID_WIDTH = 540
_COLUMNS = ["text", "actual", "predicted"]
# Older links and lesson files call the actual labels "gold".
_PLAIN_HEADERS = _COLUMNS, ["text", "gold", "predicted"]


def _small_sheet(page: Page) -> Sheet | str:
    """Return the table or, if it is too large for the grid, a message that says so."""
    table, header = supplied(page.state, "table"), has_header(page)

    def read() -> Sheet | str:
        sheet = with_blank_rows(read_table(table.read(), header))
        if len(sheet.numbers) > MOST_IN_GRID:
            return too_many(len(sheet.numbers), "row")
        return sheet

    return remember_reading("grid", (table.identity, header), read)


def _paste_table(page: Page, text: str) -> None:
    page.state.edit({"source": "paste", "table": text, **page.defaults(_READING)}, undoable=True)


def _edit(page: Page) -> Sheet | None:
    """Draw the table in an editable grid and return it, or None if it is invalid or too large."""
    try:
        sheet = _small_sheet(page)
    except InputError:
        return None
    if isinstance(sheet, str):
        show.aside(sheet)
        return None
    if "table" in page.state.input.files:
        file_in(page, "table", "From your file")
    names = list(sheet.columns)
    cells = [list(row) for row in zip(*sheet.columns.values(), strict=True)]
    if names == [f"column {n}" for n in (1, 2, 3)]:
        names = _COLUMNS
    height = "content" if len(cells) <= 12 else 360
    options = {"num_rows": "dynamic", "height": height, "row_height": 25, "alt": "The reviews"}
    with (
        st.container(key="reviews-grid"),
        replaced_by_a_paste(page, partial(_paste_table, page), SEVERAL_ROWS_AND_COLUMNS),
    ):
        edit_grid(
            page,
            "table",
            names,
            cells,
            lambda x: tab_separated([names, *x]),
            _GRID_WIDTH,
            **options,
        )
    # The grid cannot wrap its cells, so on a narrow screen the stylesheet shows this in its place.
    with st.container(key="reviews-wrapped"):
        rows = [[cell[:200] for cell in row] for row in cells[:MOST_ROWS]]
        show.evidence(Table(names, rows, first_rows(len(cells)), "words"))
        page.button("Edit the table as text", {"source": "paste"})
    return sheet


def chosen_reviews(page: Page) -> tuple[Reviews, object]:
    with st.container(horizontal=True, vertical_alignment="center"):
        source = page.segments("source", "Input", label_visibility="collapsed")
        if source == "grid":
            cleared = {"source": "paste", "table": "", **page.defaults(_READING)}
            page.button("Clear, and paste your own", cleared, undoable=True, type="tertiary")
    in_grid = _edit(page) if source == "grid" else None
    if not in_grid:
        table_slot(page, REVIEW_ROLES, "Columns: text, actual, predicted", "reviews.csv", 200)
    show.aside(
        "A label is an aspect with its sentiment: battery+, battery- or battery:neutral. "
        "Semicolons separate labels, and None means no aspect."
    )
    is_chosen = any(page[role.keyword] for role in REVIEW_ROLES)
    shows_roles = in_grid and list(in_grid.columns) in _PLAIN_HEADERS and not is_chosen
    is_plain = shows_roles and all(page[k] == x for k, x in page.defaults(_READING).items())
    reviews, identity = read_columns(
        page, REVIEW_ROLES, read_reviews, not is_plain, review_roles, preview=not shows_roles
    )
    if in_grid and shows_roles:
        # The grid shows how it was read, and counts its rows from the first review.
        rows = [number - in_grid.numbers[0] + 1 for number in reviews.arguments["rows"]]
        reviews = Reviews({**reviews.arguments, "rows": rows}, reviews.notes[1:])
    return reviews, (identity, bool(in_grid))


def reference_scores(page: Page) -> Arguments:
    """Return the reference scores. Only a sample, edited or not, comes with our made-up ones."""
    if not page.state.origin.is_visitors:
        page.inherit(EXAMPLE)
    return {name: page[name] for name in EXAMPLE}


def ask_for_references(page: Page) -> None:
    question = Question(
        "Type the reference models’ scores under Settings, or choose one of these options.",
        [
            Option("Use three made-up models, as an example", EXAMPLE),
            Option("Do not compare with other models", {"method": "none"}),
        ],
    )
    ask(page, question)


def rule_switch(page: Page, judged: Judged) -> None:
    """Draw a button that changes the rule for a wrong aspect, if that would change recall."""
    if not judged.totals["aspect"].by_name["wrong label"]:
        return
    if page["wrong_label"] == "fp":
        label, other = "Use the textbook rule for recall", "fp+fn"
    else:
        label, other = "Count a wrong aspect only once", "fp"
    page.button(label, {"wrong_label": other}, key="aspects-rule-switch", type="tertiary")


def _last_edited(page: Page, judged: Judged) -> int | None:
    """Return the index of the review that was edited last, so that the picture can follow it.

    Return None if there was no edit, or if it changed the labels of several reviews.
    """
    memo, answers = page.state.input.memo, judged.answers
    now = list(zip(answers.gold[:MOST_TO_CHOOSE_FROM], answers.predicted, strict=False))
    before, memo["labels"] = memo.get("labels", now), now
    if now != before:
        changed = [i for i, labels in enumerate(now) if labels not in before[i : i + 1]]
        memo["last edited"] = changed[0] if len(changed) == 1 else None
    edited: int | None = memo.get("last edited")
    return edited


def chosen_review(page: Page, judged: Judged) -> int:
    """Draw the choice of the review that the picture shows, and return its index."""
    first = enumerate(judged.texts[:MOST_TO_CHOOSE_FROM], 1)
    labels = {
        str(n): f"Review {n} of {len(judged.texts):,}: {text[:80]}".removesuffix(": ")
        for n, text in first
    }
    edited = _last_edited(page, judged)
    page.inherit({"review": 1 + (most_telling(judged) if edited is None else edited)})
    number = page.select("review", "Review to show", labels, label_visibility="collapsed")
    return int(number) - 1
