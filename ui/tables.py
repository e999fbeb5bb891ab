"""A table that is pasted or uploaded, with the means to correct how it was read."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

import streamlit as st

from metrics.assets import asset
from metrics.reading.columns import Role
from metrics.reading.decoding import Source
from metrics.reading.tables import Sheet, read_table

from . import show
from .memory import remember
from .page import Page
from .state import Fields, Options, switch

T = TypeVar("T")


class Supplied(NamedTuple):
    """`identity` changes when the source does, and is cheap to compare."""

    source: Source
    identity: str


_TOGGLES = {
    "merge": "Merge look-alike labels, such as Spam and spam",
    "group": "Join rows that have the same text",
}


def table_fields(roles: Sequence[Role], table: str, *toggles: str) -> Fields:
    header = {"auto": "work it out", "true": "has a header row", "false": "has no header row"}
    columns = {role.keyword: "" for role in roles}
    return {
        "table": table,
        "header": Options(header),
        **dict.fromkeys(toggles, switch("true")),
        **columns,
    }


def has_header(page: Page) -> bool | None:
    return {"true": True, "false": False}.get(page["header"])


def upload(page: Page, name: str, label: str, sample: str) -> Supplied | None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        file = st.file_uploader(
            label, key=f"{page.page}-file-{name}-{page.opened}", label_visibility="collapsed"
        )
        data = partial(asset, f"samples/{sample}")
        st.download_button(
            "Sample file", data, sample, key=f"sample-{name}", on_click="ignore", type="tertiary"
        )
    if file is None:
        return None
    page.unlinkable = (
        "A link cannot hold an uploaded file. Reloading or leaving this page drops it."
    )
    return Supplied(file.getvalue(), file.file_id)


def paste_or_upload(page: Page, name: str, label: str, sample: str, height: int = 110) -> Supplied:
    box = st.container()
    file = upload(page, name, f"{label}, as a file", sample)
    with box:
        if file:
            show.aside("The file is scored. Remove it to go back to what you typed.")
        else:
            page.area(name, label, height)
    return file or Supplied(page[name], page[name])


def _column_choices(page: Page, sheet: Sheet, roles: Sequence[Role]) -> None:
    guessed = sheet.guess(roles, {})
    for role in roles:
        automatic = f"automatic: {guessed.get(role.keyword, 'not found')}"
        options = {"": automatic, **{name: name for name in sheet.columns}}
        page.select(role.keyword, f"Column of the {role.meaning}", options)


def read_columns(
    page: Page, supplied: Supplied, roles: Sequence[Role], read: Callable[..., T]
) -> tuple[T, Sheet, object]:
    """Read the table with `read`. Also returns the sheet, and what the result depends on."""
    header, toggles = has_header(page), [name for name in _TOGGLES if name in page.fields]
    section = show.fold("Change how it is read", "reading")
    if section:
        with section:
            page.select("header", "The table")
            for name in toggles:
                page.toggle(name, _TOGGLES[name])
    sheet = remember(
        "sheet", (supplied.identity, header), lambda: read_table(supplied.source, header)
    )
    # A column chosen for an earlier table does not bind this one.
    chosen = {r.keyword: page[r.keyword] for r in roles if page[r.keyword] in sheet.columns}
    # Ask unprompted only if a role is unfilled while a column is still free to fill it.
    if section or len(sheet.guess(roles, {})) < min(len(roles), len(sheet.columns)):
        with section or st.container():
            _column_choices(page, sheet, roles)
    options = {name: page.is_on(name) for name in toggles} | chosen
    identity = supplied.identity, header, options
    return remember("columns", identity, lambda: read(sheet, **options)), sheet, identity
