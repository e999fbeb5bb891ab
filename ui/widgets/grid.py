"""An editable table whose state is text, so that it fits in a link."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import pandas as pd
import streamlit as st

from metrics.render.templating import html

from .. import show
from ..state.history import now
from .clicks import on_message
from .form import Form

Cells = list[list[str]]
MOST_IN_GRID = 200
SEVERAL_ROWS_AND_COLUMNS = r"[\t,].*\r?\n.*[\t,]"
_MOST_ON_A_PHONE, _PHONE_WIDTH = 5, 300
_NO_EDITS: Mapping[str, object] = {"edited_rows": {}, "added_rows": [], "deleted_rows": []}


@dataclass
class _Editor:
    """The state of one `st.data_editor`.

    Streamlit stores edits as changes to `start`, so `start` is fixed until the text is replaced.
    """

    key: str
    start: Cells
    shows: object


def too_many(count: int, unit: str) -> str:
    return f"The grid takes {MOST_IN_GRID} {unit}s, too few for your {count:,}. All are scored."


def to_lines(cells: Cells) -> str:
    return "\n".join("\t".join(re.sub(r"[\t\n]", " ", c) for c in row) for row in cells if any(row))


def from_lines(text: str, width: int) -> Cells:
    rows = (line.split("\t", width - 1) for line in text.split("\n") if line.strip())
    return [row + [""] * (width - len(row)) for row in rows]


def tab_separated(rows: Cells) -> str:
    out = io.StringIO()
    csv.writer(out, delimiter="\t", lineterminator="\n").writerows(rows)
    return out.getvalue().rstrip("\n")


def _edited(cells: Cells, columns: Sequence[str], edits: Mapping[str, Any]) -> Cells:
    """Return the cells with Streamlit's edits applied, which are all those since the first draw."""
    rows = [dict(zip(columns, row, strict=True)) for row in cells]
    for number, changed in edits["edited_rows"].items():
        rows[int(number)] |= changed
    kept = [row for number, row in enumerate(rows) if number not in edits["deleted_rows"]]
    return [[row.get(name) or "" for name in columns] for row in kept + edits["added_rows"]]


def _narrow_columns(columns: Sequence[str], cells: Cells, width: int) -> dict[str, Any]:
    """Return column widths that add up to `width`. In a wider grid, the columns grow equally."""
    lengths = [min(max(8, *map(len, column)), 40) for column in zip(columns, *cells, strict=True)]
    widths = (width * length // sum(lengths) for length in lengths)
    return {name: st.column_config.Column(width=w) for name, w in zip(columns, widths, strict=True)}


@contextmanager
def replaced_by_a_paste(
    form: Form, on_paste: Callable[[str], None], of_a_sample: str, of_own_data: str = "(?!)"
) -> Iterator[None]:
    """Wrap a grid so that a paste can replace its whole input, and two inputs are never mixed.

    A paste does so if it matches the regular expression `of_a_sample` or, once the grid holds the
    visitor's data, `of_own_data`. Any other paste goes into the cells, as in a spreadsheet.
    assets/scripts/grids.js sends the text.
    """
    on_message(form.state, on_paste)
    pattern = of_own_data if form.state.origin.is_visitors else of_a_sample
    show.markup(html("dashboard.whole_input", pattern))
    with st.container(key="replaceable-grid"):
        yield


def edit_grid(
    form: Form,
    name: str,
    columns: Sequence[str],
    cells: Cells,
    to_text: Callable[[Cells], str],
    least_width: int = _PHONE_WIDTH,
    **options: Any,
) -> None:
    """Show `cells`, which were read from field `name`; an edit is written back to that field."""
    state, slot = form.state, f"{form.state.page}/grid/{name}"

    def showing() -> object:
        return state.opened, state.input.files.get(name), form[name], list(columns)

    editor: _Editor | None = st.session_state.get(slot)
    if not editor or editor.shows != showing() or editor.key not in st.session_state:
        editor = _Editor(f"{slot}/{state.history.visit}-{now()}", cells, showing())
        st.session_state[slot] = editor

    def keep(edits: Mapping[str, Any]) -> None:
        # An example may have replaced the input while this edit was on its way.
        if editor.shows == showing():
            state.edit({name: to_text(_edited(editor.start, columns, edits))})
            editor.shows = showing()

    state.widgets.watch(editor.key, _NO_EDITS, keep)
    start = pd.DataFrame(editor.start, columns=list(columns), dtype="str")
    if len(columns) <= _MOST_ON_A_PHONE:
        options.setdefault("column_config", _narrow_columns(columns, editor.start, least_width))
    st.data_editor(start, key=editor.key, hide_index=True, placeholder="", **options)
