"""The table of reviews, and the assumptions behind the overall score."""

from typing import Any

import streamlit as st

from metrics import InputError
from metrics.assets import asset
from metrics.classification.aspects.overall import METHODS
from metrics.classification.aspects.verdicts import RULES
from metrics.reading.reviews import REVIEW_ROLES, Reviews, read_reviews
from metrics.reading.tables import read_table

from . import show
from .grid import edit_grid, tab_separated
from .page import Page
from .state import Fields, Options, switch
from .tables import Supplied, has_header, paste_or_upload, read_columns, table_fields

_SETTINGS: Fields = {
    "wrong_label": Options({rule: f"{rule}: {meaning}" for rule, meaning in RULES.items()}),
    "method": Options({method: f"{method}: {meaning}" for method, meaning in METHODS.items()}),
    "weight": "2/3",
    "aspect_references": "0.65 0.75 0.85",
    "sentiment_references": "0.7 0.8 0.9",
    "sentiments": switch("true"),
}
REVIEW_FIELDS: Fields = {
    "source": Options({"grid": "Edit the table", "paste": "Paste or upload"}),
    **table_fields(REVIEW_ROLES, asset("samples/reviews.csv").strip(), "group"),
    **_SETTINGS,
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
            page.button(
                "Clear, and paste your own", {"source": "paste", "table": ""}, type="tertiary"
            )
    in_grid = source == "grid" and _edit(page)
    if in_grid:
        supplied = Supplied(page["table"], page["table"])
    else:
        supplied = paste_or_upload(
            page, "table", "Columns: text, gold, predicted", "reviews.csv", 200
        )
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


def review_settings(page: Page) -> dict[str, Any]:
    if section := show.fold("Rule and assumptions", "settings"):
        with section:
            page.select("wrong_label", "Rule for a wrong label")
            page.select("method", "Standardize by")
            page.text("weight", "Weight of sentiment, w")
            with st.container(horizontal=True):
                page.text("aspect_references", "Reference models: aspect F1")
                page.text("sentiment_references", "Their sentiment accuracy")
            page.toggle("sentiments", "Read + and : in labels as sentiments")
    else:
        show.aside(f"In use: rule {page['wrong_label']}, where {RULES[page['wrong_label']]}.")
    return {name: page[name] for name in _SETTINGS}
