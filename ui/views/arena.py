"""The inputs of the arena page: an editable table of wins, or pasted or uploaded votes."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from metrics import Explanation, arena
from metrics.benchmarks.arena.record import ARENA, wins_as_text
from metrics.core.explanation import Arguments
from metrics.reading.sheet import Sheet
from metrics.reading.votes import VOTE_ROLES, Votes, read_votes

from .. import show
from ..heavy import heavy
from ..page import Page
from ..state import Data, Fields, Tabs
from ..widgets.answers import answer_boxes, answers
from ..widgets.grid import MOST_IN_GRID, edit_grid, from_lines, to_lines
from ..widgets.settings import control, setting_fields
from ..widgets.slots import sample_file
from ..widgets.tables import read_columns, table_fields, table_slot

_COLUMNS = {"A": 58, "B": 58, "A wins": 72, "B wins": 72, "Ties": 56}
FIELDS: Fields = {
    "source": Tabs(
        {"wins": "Table of wins", "votes": "Paste or upload votes"},
        fills={"wins": ["wins"], "votes": ["table"]},
    ),
    "wins": Data("Owl\tFox\t30\t20\t0\nFox\tHare\t135\t15\t0\nOwl\tHare\t10\t0\t0"),
    **table_fields(VOTE_ROLES, sample_file("votes.csv"), "merge", "frequencies"),
    **setting_fields(ARENA),
}


def _table_of_wins(page: Page) -> list[list[str]]:
    rows = from_lines(page["wins"], len(_COLUMNS))
    if len(rows) > MOST_IN_GRID:
        page.area("wins", "Two models, their wins and their ties on each line, between tabs", 200)
    else:
        edit_grid(
            page,
            "wins",
            list(_COLUMNS),
            rows,
            to_lines,
            column_config={name: st.column_config.Column(width=w) for name, w in _COLUMNS.items()},
            num_rows="dynamic",
            row_height=30,
            alt="The wins of each pair of models",
        )
        if not page.presenting:
            show.aside(
                "A and B are models. Click a cell to edit it, or the last row to add a pair."
            )
    answer_boxes(page, ["merge"], only_given=True)
    return rows


def _read(sheet: Sheet, merge: bool | None = None, **options: Any) -> tuple[Votes, list[str]]:
    """Return the table's votes. The answer about `merge` goes to the metric instead."""
    return read_votes(sheet, **options)


def rated(page: Page) -> Explanation[object]:
    """Draw the inputs, and return the ratings that they give."""
    given: dict[str, Any]
    notes: list[str] = []
    with page.inputs:
        if page.segments("source", "Input", label_visibility="collapsed") == "wins":
            given = {"wins": _table_of_wins(page)}
            identity: object = page["wins"]
        else:
            label = "Votes, won by model_a, model_b or a tie"
            table_slot(page, VOTE_ROLES, label, "votes.csv", 160)
            (votes, notes), identity = read_columns(page, VOTE_ROLES, _read, preview=False)
            given = {"votes": votes}
        if section := show.expander("Settings", "settings"):
            with section:
                for setting in ARENA.settings:
                    control(page, ARENA, setting.name)
    settings: Arguments = {
        **{x.name: page[x.name] for x in ARENA.settings},
        **answers(page, ["merge"]),
    }
    with page.answer:
        return heavy(
            page,
            "arena",
            (identity, settings),
            "Resampling the votes",
            lambda progress: arena(**given, **settings, progress=progress).read_as(notes),
        )


def to_fields(changes: Arguments) -> Mapping[str, object]:
    """Return the fields that a click on a sweep sets."""
    return {"wins": wins_as_text(changes["wins"])} if "wins" in changes else changes
