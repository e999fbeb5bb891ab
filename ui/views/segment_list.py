"""The table of a test set's segments.

Its order and its ticked row are fields of the page, so that Back and a link restore them. The
browser would forget its own sorting, so a click on a heading selects the column and we sort it.
"""

from typing import Any

import pandas as pd
import streamlit as st

from metrics.overlap.corpus import SegmentScores
from metrics.reading.segments import Segments

from .. import show
from ..page import Page
from ..state import Fields
from ..state.memory import remember

# `sort` is a column's heading, with a minus sign before it for the highest first.
LIST_FIELDS: Fields = {"sort": "", "segment": ""}
_NUMBER = "Segment"


def _orders(scores: SegmentScores) -> dict[str, str]:
    orders = {"": "As in the test set", f"-{_NUMBER}": "Last segment first"}
    for name in scores:
        orders |= {name: f"Lowest {name} first", f"-{name}": f"Highest {name} first"}
    for name in "Candidate", "Reference":
        orders |= {name: f"{name}s from A to Z", f"-{name}": f"{name}s from Z to A"}
    return orders


def _table(scores: SegmentScores, segments: Segments, order: str) -> pd.DataFrame:
    candidates, references, _ = segments
    texts = {"Candidate": candidates, "Reference": [first for first, *_ in references]}
    table = pd.DataFrame({_NUMBER: range(1, len(candidates) + 1), **scores, **texts})
    column = order.removeprefix("-") or _NUMBER
    return table.sort_values(column, ascending=not order.startswith("-"), kind="stable")


def ticked_segment(page: Page, scores: SegmentScores, segments: Segments) -> int:
    """Draw the table, and return the index of the ticked segment, or of the first one listed."""
    show.aside("Click a heading to sort. Tick a row, and the link below opens it on its own page.")
    order = page.select("sort", "Order", _orders(scores), width=280)
    table = remember("table", (scores, segments, order), lambda: _table(scores, segments, order))
    numbers = table[_NUMBER].to_numpy()
    ticked = int(page["segment"][:9]) if page["segment"].isdecimal() else 0
    rows = (numbers == ticked).nonzero()[0].tolist()
    state = page.state

    def hear(value: Any) -> None:
        if columns := value["selection"]["columns"]:
            first = columns[0].replace(_NUMBER, "")
            state.edit({"sort": f"-{columns[0]}" if order == first else first})
        else:
            chosen = [numbers[row] for row in value["selection"]["rows"] if row < len(numbers)]
            state.edit({"segment": next(iter(chosen), "")})

    # Each order is a widget of its own, since the browser would keep the clicked column selected.
    key = f"corpus-segments-{order}"
    state.widgets.tie(key, {"selection": {"rows": rows, "columns": [], "cells": []}}, hear)
    st.dataframe(
        table,
        hide_index=True,
        column_config=dict.fromkeys(scores, st.column_config.NumberColumn(format="%.4f")),
        placeholder="undefined",
        key=key,
        on_select="rerun",
        selection_mode=["single-row", "single-column"],
        alt="The segments and their scores",
    )
    return int(numbers[rows[0] if rows else 0]) - 1
