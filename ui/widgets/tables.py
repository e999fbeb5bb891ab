"""Reading the table in a page's slot, with the means to correct how it was read."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import TypeVar

import streamlit as st

from metrics.reading import subsets
from metrics.reading.columns import Role
from metrics.reading.predictions import cases_sheet
from metrics.reading.sheet import Assigned, Chosen, Sheet
from metrics.reading.tables import read_table
from metrics.render.templating import html

from .. import show
from ..state import Data, Fields, Options
from ..state.uploads import supplied
from .answers import answer_boxes, answer_fields, answers
from .form import Form
from .questions import MOST_BUTTONS
from .slots import paste_or_upload, refuse_half_a_sample, remember_reading

T = TypeVar("T")

_ANSWERS = "merge", "missing", "as_classes", "frequencies", "group", "separator", "positions"
# The field of a second file, which holds the model's side if the table has only the actual one.
PREDICTIONS = "predictions"
# The field that says which model's or split's rows are scored.
SUBSET = subsets.SUBSET.name


def table_fields(roles: Sequence[Role], table: Data, *questions: str) -> Fields:
    header = {"auto": "automatic", "true": "has a header row", "false": "has no header row"}
    columns = {role.keyword: "" for role in roles}
    return {"table": table, "header": Options(header), **answer_fields(*questions), **columns}


def has_header(form: Form) -> bool | None:
    return {"true": True, "false": False}.get(form["header"])


def table_slot(
    form: Form,
    roles: Sequence[Role],
    label: str,
    sample: str,
    height: int = 110,
    resets: Sequence[str] = (),
) -> None:
    """Draw the widgets to paste or upload a table and, if the page takes one, a second file.

    `resets` are further fields that apply to one file only, and that a new file resets.
    """
    asked = [name for name in (*_ANSWERS, SUBSET) if name in form.state.fields]
    resets = ["header", *(role.keyword for role in roles), *asked, *resets]
    paste_or_upload(form, "table", label, sample, height, resets)
    if PREDICTIONS not in form.state.fields:
        return
    opens_for = form.state.opened if has_second_file(form) else None
    title = f"Take the {roles[-1].meaning} from a second file"
    if section := show.expander(title, "second", opens_for):
        with section:
            label = f"The {roles[-1].meaning}, paired by id if both files have ids"
            paste_or_upload(form, PREDICTIONS, label, None, height, resets)


def has_second_file(form: Form) -> bool:
    is_filled = PREDICTIONS in form.state.fields and form[PREDICTIONS].strip()
    return bool(is_filled) or PREDICTIONS in form.state.input.files


def case_files(form: Form) -> dict[str, str]:
    """Return the field that holds each file of a classifier's cases."""
    return {"file": "table", **({PREDICTIONS: PREDICTIONS} if has_second_file(form) else {})}


def column_choices(form: Form, head: Sheet, roles: Sequence[Role], found: Chosen) -> None:
    for role in roles:
        automatic = f"automatic: {found.get(role.keyword, 'not found')}"
        options = {"": automatic, **{name: name for name in head.columns}}
        form.select(role.keyword, f"Column of the {role.meaning}", options)


def first_rows(head: Sheet, roles: Sequence[Role], assigned: Assigned) -> None:
    """Draw the first rows of the table, with each column headed by its role."""
    names = [assigned.columns[role.keyword] for role in roles]
    headings = [(role.meaning, name) for role, name in zip(roles, names, strict=True)]
    rows = zip(*(head.columns[name] for name in names), strict=True)
    show.markup(html("views.first_rows", headings, rows))


def swap(form: Form, roles: Sequence[Role], assigned: Assigned) -> None:
    """Draw a button that swaps the columns of the last two roles, such as actual and predicted.

    It also stores the other roles' columns, so that they are not reassigned.
    """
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
    """Read a field's table with `read`, drawing a preview and the controls for how it is read.

    Return the result, and a value that changes when the table or its options do. The result is
    cached, but the whole table is not. `needed` gives the roles that a table must fill, where that
    is not all of them.
    """
    header, table = has_header(form), supplied(form.state, field)
    second = (
        supplied(form.state, PREDICTIONS) if field == "table" and has_second_file(form) else None
    )
    subset = form[SUBSET] if SUBSET in form.state.fields else ""
    if controls and subset:
        form.button("Choose other rows to score", {SUBSET: ""}, size="small")
    # The first rows of the table may belong to another subset.
    has_preview = controls and preview and not subset
    above = st.container(gap="xsmall", key="first-rows") if has_preview else None
    section = show.expander("Change how it is read", "reading") if controls else None
    if section:
        with section:
            form.select("header", "The table")
            answer_boxes(form, _ANSWERS)
    if second:
        refuse_half_a_sample(form, {PREDICTIONS: "the predictions", field: "the actual labels"})

    @cache
    def sheet() -> Sheet:
        if PREDICTIONS not in form.state.fields:
            return read_table(table.read(), header)
        return cases_sheet(table.read(), header, second.read() if second else None, roles)

    files = table.identity, second and second.identity, header
    head = remember_reading(f"{field} head", files, lambda: sheet().head())
    # Ignore a column that was chosen for an earlier table and is not in this one.
    chosen = {r.keyword: form[r.keyword] for r in roles if form[r.keyword] in head.columns}
    in_use = needed(head, chosen) if needed else roles
    assigned = head.assign(in_use, chosen)
    if above and in_use and len(assigned.columns) == len(in_use):
        with above:
            first_rows(head, in_use, assigned)
            if len(in_use) > 1:
                swap(form, in_use, assigned)
    # A question has a button for each column, unless there are too many.
    is_too_wide = len(assigned.columns) < len(in_use) and len(head.columns) > MOST_BUTTONS
    if section or (controls and is_too_wide):
        with section or st.container():
            column_choices(form, head, roles, head.assign(in_use, {}).columns)
    options = {**answers(form, _ANSWERS), **chosen, **({SUBSET: subset} if subset else {})}
    identity = *files, options
    result = remember_reading(f"{field} columns", identity, lambda: read(sheet(), **options))
    return result, identity
