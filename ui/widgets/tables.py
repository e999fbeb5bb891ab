"""Reading the table in a page's slot, with the means to correct how it was read."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import TypeVar

import streamlit as st

from metrics.reading.columns import Role
from metrics.reading.misfits import AS_CLASSES
from metrics.reading.sheet import Assigned, Chosen, Sheet
from metrics.reading.tables import read_table
from metrics.render.templating import html

from .. import show
from ..state import Fields, Options, switch
from ..state.uploads import supplied
from .form import Form
from .slots import paste_or_upload, remember_reading

T = TypeVar("T")


_TOGGLES = {
    "merge": "Merge look-alike labels, such as Spam and spam",
    "group": "Join rows that have the same text",
    "as_classes": AS_CLASSES,
}


def table_fields(roles: Sequence[Role], table: str, *toggles: str) -> Fields:
    header = {"auto": "work it out", "true": "has a header row", "false": "has no header row"}
    columns = {role.keyword: "" for role in roles}
    switches = {name: switch("false" if name == "as_classes" else "true") for name in toggles}
    return {"table": table, "header": Options(header), **switches, **columns}


def has_header(form: Form) -> bool | None:
    return {"true": True, "false": False}.get(form["header"])


def table_slot(
    form: Form, roles: Sequence[Role], label: str, sample: str, height: int = 110
) -> None:
    resets = ["header", *(role.keyword for role in roles)]
    if "as_classes" in form.state.fields:
        resets.append("as_classes")
    paste_or_upload(form, "table", label, sample, height, resets)


def column_choices(form: Form, head: Sheet, roles: Sequence[Role], found: Chosen) -> None:
    for role in roles:
        automatic = f"automatic: {found.get(role.keyword, 'not found')}"
        options = {"": automatic, **{name: name for name in head.columns}}
        form.select(role.keyword, f"Column of the {role.meaning}", options)


def first_rows(head: Sheet, roles: Sequence[Role], assigned: Assigned) -> None:
    """The start of the table, under the roles that its columns were given."""
    names = [assigned.columns[role.keyword] for role in roles]
    headings = [(role.meaning, name) for role, name in zip(roles, names, strict=True)]
    rows = zip(*(head.columns[name] for name in names), strict=True)
    show.markup(html("views.first_rows", headings, rows, bool(assigned.guessed)))


def swap(form: Form, roles: Sequence[Role], assigned: Assigned) -> None:
    """The last two roles are the two sides. The others are pinned, so that they do not move."""
    one, other = roles[-2:]
    columns = assigned.columns
    swapped = columns | {one.keyword: columns[other.keyword], other.keyword: columns[one.keyword]}
    form.button(f"Swap {one.meaning} and {other.meaning}", swapped, size="small")


def read_columns(
    form: Form,
    roles: Sequence[Role],
    read: Callable[..., T],
    controls: bool = True,
    needed: Callable[[Sheet, Chosen], Sequence[Role]] | None = None,
    preview: bool = True,
    field: str = "table",
) -> tuple[T, object]:
    """What `read` makes of the table, and what that depends on. Only the result is kept.

    `needed` gives the roles that a table must fill, where that is not all of them.
    """
    header, toggles = has_header(form), [name for name in _TOGGLES if name in form.state.fields]
    table = supplied(form.state, field)
    above = st.container(gap="xsmall", key="first-rows") if controls and preview else None
    section = show.fold("Change how it is read", "reading") if controls else None
    if section:
        with section:
            form.select("header", "The table")
            for name in toggles:
                form.toggle(name, _TOGGLES[name])
    sheet = cache(lambda: read_table(table.read(), header))
    head = remember_reading(f"{field} head", (table.identity, header), lambda: sheet().head())
    # A column chosen for an earlier table does not bind this one.
    chosen = {r.keyword: form[r.keyword] for r in roles if form[r.keyword] in head.columns}
    in_use = needed(head, chosen) if needed else roles
    assigned = head.assign(in_use, chosen)
    if above and len(assigned.columns) == len(in_use):
        with above:
            first_rows(head, in_use, assigned)
            if len(in_use) > 1:
                swap(form, in_use, assigned)
    # Ask unprompted only if a role is unfilled while a column is still free to fill it.
    automatic = head.assign(in_use, {}).columns
    is_unsure = len(automatic) < min(len(in_use), len(head.columns))
    if section or (controls and is_unsure):
        with section or st.container():
            column_choices(form, head, roles, automatic)
    options = {name: form.is_on(name) for name in toggles} | chosen
    identity = table.identity, header, options
    result = remember_reading(f"{field} columns", identity, lambda: read(sheet(), **options))
    return result, identity
