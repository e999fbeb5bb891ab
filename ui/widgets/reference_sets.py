"""One or more line-aligned texts of references, each pasted or uploaded."""

from functools import partial

import streamlit as st

from metrics import limits

from ..state import Data, Fields, Options, State
from .form import Form
from .slots import paste_or_upload, sample_file
from .texts import numbered, remove_one

REFERENCE_SETS = numbered("references", limits.REFERENCES)
# The fields that answer questions about line-aligned texts.
LINE_ANSWERS = "ids", "join"


def reference_fields(sample: str) -> Fields:
    return {
        **dict.fromkeys(REFERENCE_SETS, Data("", "rows")),
        "references": sample_file(sample),
        "reference_sets": Options({str(n): str(n) for n in range(1, limits.REFERENCES + 1)}),
    }


def filled_references(form: Form) -> list[str]:
    """Return the names of the reference fields that hold a text or an upload."""
    names = REFERENCE_SETS[: int(form["reference_sets"])]
    return [name for name in names if form[name].strip() or name in form.state.input.files]


def reference_names(form: Form) -> dict[str, str]:
    """Return the words by which a message refers to each reference field."""
    if form["reference_sets"] == "1":
        return {"references": "the references"}
    names = REFERENCE_SETS[: int(form["reference_sets"])]
    return {name: f"reference {number}" for number, name in enumerate(names, 1)}


def _remove(state: State, place: int) -> None:
    count = int(state["reference_sets"])
    remove_one(state, REFERENCE_SETS, place)
    state.set(reference_sets=count - 1)


def reference_slots(form: Form, sample: str, height: int = 110) -> None:
    count = int(form["reference_sets"])
    for number, name in enumerate(REFERENCE_SETS[:count], 1):
        paste_or_upload(form, name, f"Reference {number}, in the same order", sample, height)
    with st.container(horizontal=True, gap="xsmall"):
        if count < len(REFERENCE_SETS):
            more = partial(form.state.edit, {"reference_sets": count + 1})
            form.action("Add a reference", more, size="small")
        for place in range(count if count > 1 else 0):
            remove = partial(_remove, form.state, place)
            form.action(f"Remove reference {place + 1}", remove, size="small", type="tertiary")
