"""An editable table whose state is text, so that it fits in a link."""

import csv
import io
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd
import streamlit as st

from .form import Form

Cells = list[list[str]]


@dataclass
class _Editor:
    """Streamlit keeps edits as changes to `start`, so that stays put until the text is replaced."""

    text: str
    start: pd.DataFrame
    cells: Cells
    version: int


def to_lines(cells: Cells) -> str:
    return "\n".join("\t".join(re.sub(r"[\t\n]", " ", c) for c in row) for row in cells if any(row))


def from_lines(text: str, width: int) -> Cells:
    rows = (line.split("\t", width - 1) for line in text.split("\n") if line.strip())
    return [row + [""] * (width - len(row)) for row in rows]


def tab_separated(rows: Cells) -> str:
    out = io.StringIO()
    csv.writer(out, delimiter="\t", lineterminator="\n").writerows(rows)
    return out.getvalue().rstrip("\n")


def edit_grid(
    form: Form,
    name: str,
    columns: Sequence[str],
    cells: Cells,
    to_text: Callable[[Cells], str],
    **options: Any,
) -> None:
    """Show `cells`, which were read from field `name`; an edit is written back to that field."""
    slot = f"{form.state.page}/grid/{name}"
    editor: _Editor | None = st.session_state.get(slot)
    is_current = (
        editor
        and (editor.text, list(editor.start.columns)) == (form[name], list(columns))
        and f"{slot}/{editor.version}" in st.session_state
    )
    if not editor or not is_current:
        start = pd.DataFrame(cells, columns=list(columns), dtype="str")
        editor = _Editor(form[name], start, cells, editor.version + 1 if editor else 0)
        st.session_state[slot] = editor
    edited = st.data_editor(
        editor.start, key=f"{slot}/{editor.version}", hide_index=True, placeholder="", **options
    )
    now = edited.fillna("").astype(str).to_numpy().tolist()
    if now != editor.cells:
        editor.text, editor.cells = to_text(now), now
        form.set(**{name: editor.text})
        st.rerun()  # What stands above the grid was drawn for the old text.
