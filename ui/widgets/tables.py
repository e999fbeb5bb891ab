"""A table that is pasted or uploaded, with the means to correct how it was read."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

import streamlit as st

from metrics.assets import asset
from metrics.reading.columns import Role
from metrics.reading.tables import Sheet, read_table

from .. import show
from ..state import Fields, Options, switch
from ..state.memory import remember
from ..state.uploads import Supplied, upload
from .form import Form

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


def paste_or_upload(form: Form, name: str, label: str, sample: str, height: int = 110) -> Supplied:
    box = st.container()
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        file = upload(form.state, name, f"{label}, as a file")
        data, key = partial(asset, f"samples/{sample}"), f"sample-{name}"
        st.download_button("Sample file", data, sample, key=key, on_click="ignore", type="tertiary")
    with box:
        if file:
            show.aside("The file is scored. Remove it to go back to what you typed.")
        else:
            form.area(name, label, height)
    return file or Supplied(form[name], form[name])


def _column_choices(form: Form, sheet: Sheet, roles: Sequence[Role]) -> None:
    guessed = sheet.guess(roles, {})
    for role in roles:
        automatic = f"automatic: {guessed.get(role.keyword, 'not found')}"
        options = {"": automatic, **{name: name for name in sheet.columns}}
        form.select(role.keyword, f"Column of the {role.meaning}", options)


def read_columns(
    form: Form, supplied: Supplied, roles: Sequence[Role], read: Callable[..., T]
) -> tuple[T, Sheet, object]:
    """Read the table with `read`. Also returns the sheet, and what the result depends on."""
    header, toggles = has_header(form), [name for name in _TOGGLES if name in form.state.fields]
    section = show.fold("Change how it is read", "reading")
    if section:
        with section:
            form.select("header", "The table")
            for name in toggles:
                form.toggle(name, _TOGGLES[name])
    sheet = remember(
        "sheet", (supplied.identity, header), lambda: read_table(supplied.source, header)
    )
    # A column chosen for an earlier table does not bind this one.
    chosen = {r.keyword: form[r.keyword] for r in roles if form[r.keyword] in sheet.columns}
    # Ask unprompted only if a role is unfilled while a column is still free to fill it.
    if section or len(sheet.guess(roles, {})) < min(len(roles), len(sheet.columns)):
        with section or st.container():
            _column_choices(form, sheet, roles)
    options = {name: form.is_on(name) for name in toggles} | chosen
    identity = supplied.identity, header, options
    return remember("columns", identity, lambda: read(sheet, **options)), sheet, identity
