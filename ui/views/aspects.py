"""The table of reviews: edited in a grid, pasted or uploaded."""

import streamlit as st

from metrics import InputError
from metrics.assets import asset
from metrics.classification.aspects.record import ASPECTS
from metrics.reading.reviews import REVIEW_ROLES, Reviews, read_reviews
from metrics.reading.tables import read_table

from .. import show
from ..page import Page
from ..state import Fields, Options
from ..state.uploads import Supplied
from ..widgets.grid import edit_grid, tab_separated
from ..widgets.settings import setting_fields
from ..widgets.tables import has_header, paste_or_upload, read_columns, table_fields

REVIEW_FIELDS: Fields = {
    "source": Options({"grid": "Edit the table", "paste": "Paste or upload"}),
    **table_fields(REVIEW_ROLES, asset("samples/reviews.csv").strip(), "group"),
    **setting_fields(ASPECTS),
}
MOST_IN_GRID = 200
_COLUMNS = ["text", "gold", "predicted"]


def _edit(page: Page) -> bool:
    """False if the text is no small table, and so can only be shown as text."""
    try:
        sheet = read_table(page["table"], has_header(page))
    except InputError:
        return False
    if len(sheet.numbers) > MOST_IN_GRID:
        return False
    names = list(sheet.columns)
    cells = [list(row) for row in zip(*sheet.columns.values(), strict=True)]
    if names == [f"column {n}" for n in (1, 2, 3)]:
        names = _COLUMNS
    options = {"num_rows": "dynamic", "height": 300, "row_height": 25, "alt": "The reviews"}
    edit_grid(page, "table", names, cells, lambda rows: tab_separated([names, *rows]), **options)
    return True


def chosen_reviews(page: Page) -> tuple[Reviews, object]:
    with st.container(horizontal=True, vertical_alignment="center"):
        source = page.segments("source", "Input", label_visibility="collapsed")
        if source == "grid":
            cleared = {"source": "paste", "table": ""}
            page.button("Clear, and paste your own", cleared, type="tertiary")
    in_grid = source == "grid" and _edit(page)
    if in_grid:
        supplied = Supplied(page["table"], page["table"])
    else:
        label = "Columns: text, gold, predicted"
        supplied = paste_or_upload(page, "table", label, "reviews.csv", 200)
    show.aside(
        "Write battery:positive or battery+ (- is negative, 0 neutral), with ; between labels. "
        "Blank, None or - means no label."
    )
    reviews, sheet, identity = read_columns(page, supplied, REVIEW_ROLES, read_reviews)
    if in_grid and list(sheet.columns) == _COLUMNS:
        # The grid shows how it was read, and counts its rows from the first review.
        rows = [number - sheet.numbers[0] + 1 for number in reviews.arguments["rows"]]
        reviews = Reviews({**reviews.arguments, "rows": rows}, reviews.notes[1:])
    return reviews, (identity, in_grid)
