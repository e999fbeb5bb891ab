"""Reading the table in a page's slot, with the means to correct how it was read."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from typing import TypeVar

import streamlit as st

from metrics.reading.columns import Role
from metrics.reading.tables import Sheet, read_table

from .. import show
from ..state import Fields, Options, switch
from ..state.memory import remember
from ..state.uploads import supplied
from .form import Form
from .slots import paste_or_upload

T = TypeVar("T")


_TOGGLES = {
    "merge": "Merge look-alike labels, such as Spam and spam",
    "group": "Join rows that have the same text",
}


def table_fields(roles: Sequence[Role], table: str, *toggles: str) -> Fields:
    header = {"auto": "work it out", "true": "has a header row", "false": "has no header row"}
    columns = {role.keyword: "" for role in roles}
    switches = dict.fromkeys(toggles, switch("true"))
    return {"table": table, "header": Options(header), **switches, **columns}


def has_header(form: Form) -> bool | None:
    return {"true": True, "false": False}.get(form["header"])


def table_slot(
    form: Form, roles: Sequence[Role], label: str, sample: str, height: int = 110
) -> None:
    resets = ["header", *(role.keyword for role in roles)]
    paste_or_upload(form, "table", label, sample, height, resets)


def _column_choices(form: Form, outline: Sheet, roles: Sequence[Role]) -> None:
    guessed = outline.guess(roles, {})
    for role in roles:
        automatic = f"automatic: {guessed.get(role.keyword, 'not found')}"
        options = {"": automatic, **{name: name for name in outline.columns}}
        form.select(role.keyword, f"Column of the {role.meaning}", options)


def _outline(sheet: Sheet) -> Sheet:
    """The names of the columns without their cells, which are too large to keep."""
    return replace(sheet, columns={name: [] for name in sheet.columns}, numbers=[])


def read_columns(
    form: Form, roles: Sequence[Role], read: Callable[..., T], controls: bool = True
) -> tuple[T, object]:
    """What `read` makes of the table, and what that depends on. Only the result is kept."""
    header, toggles = has_header(form), [name for name in _TOGGLES if name in form.state.fields]
    table = supplied(form.state, "table")
    section = show.fold("Change how it is read", "reading") if controls else None
    if section:
        with section:
            form.select("header", "The table")
            for name in toggles:
                form.toggle(name, _TOGGLES[name])
    sheet = cache(lambda: read_table(table.read(), header))
    outline = remember("outline", (table.identity, header), lambda: _outline(sheet()))
    # A column chosen for an earlier table does not bind this one.
    chosen = {r.keyword: form[r.keyword] for r in roles if form[r.keyword] in outline.columns}
    # Ask unprompted only if a role is unfilled while a column is still free to fill it.
    is_unsure = len(outline.guess(roles, {})) < min(len(roles), len(outline.columns))
    if section or (controls and is_unsure):
        with section or st.container():
            _column_choices(form, outline, roles)
    options = {name: form.is_on(name) for name in toggles} | chosen
    identity = table.identity, header, options
    return remember("columns", identity, lambda: read(sheet(), **options)), identity
