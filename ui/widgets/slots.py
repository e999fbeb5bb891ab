"""A labelled slot that holds pasted text or an uploaded file."""

from collections.abc import Callable, Collection, Mapping
from contextlib import nullcontext
from copy import copy
from functools import partial
from typing import TypeVar

import streamlit as st

from metrics import InputError
from metrics.assets import asset
from metrics.render.templating import html

from .. import show
from ..state import Data
from ..state.history import history
from ..state.memory import remember
from ..state.uploads import uploader
from .form import Form

T = TypeVar("T")


def sample_file(name: str) -> Data:
    """Return a field that starts with one of the files in assets/samples/."""
    return Data(asset(f"samples/{name}").strip(), "rows")


def remember_reading(name: str, depends_on: object, read: Callable[[], T]) -> T:
    """Cache `read` as `remember` does, but cache an InputError too.

    Otherwise every rerun would read a bad file again.
    """

    def attempt() -> T | InputError:
        has_upload = history().latest[st.session_state["page"]].has_upload
        try:
            with show.reading_spinner() if has_upload else nullcontext():
                return read()
        except InputError as error:
            # The error itself would keep all that was read, through its traceback.
            return copy(error)

    outcome = remember(name, depends_on, attempt)
    if isinstance(outcome, InputError):
        raise copy(outcome)
    return outcome


def file_in(form: Form, name: str, label: str) -> None:
    state, file = form.state, form.state.input.files[name]
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall", wrap=False):
        show.markup(html("views.file", label, file.name, state.memory.has(file.key)))
        empty = partial(state.edit, {name: ""})
        form.action("Remove file", empty, key=f"remove-file-{name}", type="tertiary")


def _paste(form: Form, name: str, resets: Collection[str], text: str) -> None:
    """Store an edited text, and reset `resets` if it is a new input rather than a correction.

    It is a new input if it keeps fewer than half of the old text's lines.
    """
    before = set(form[name].split("\n"))
    is_new = 2 * len(before.intersection(text.split("\n"))) < len(before)
    form.state.edit({name: text, **form.defaults(resets if is_new else ())})


def paste_or_upload(
    form: Form,
    name: str,
    label: str,
    sample: str | None,
    height: int = 110,
    resets: Collection[str] = (),
) -> None:
    """Draw a text area, or the name of the uploaded file, with a file uploader under it.

    `resets` are the fields that say how one input is read. A new input restores their defaults.
    """
    if name in form.state.input.files:
        file_in(form, name, label)
    else:
        is_sample = form[name].strip() and form[name] == form.state.input.start[name]
        shown = f"{label} (a sample: replace it)" if is_sample else label
        form.area(name, shown, height, on_edit=partial(_paste, form, name, resets))
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        uploader(form.state, name, f"{label}, as a file", form.defaults(resets))
        if sample:
            data, key = partial(asset, f"samples/{sample}"), f"sample-{name}"
            st.download_button(
                "Sample file", data, sample, key=key, on_click="ignore", type="tertiary"
            )


def refuse_half_a_sample(form: Form, slots: Mapping[str, str]) -> None:
    """Raise IncompleteError if the visitor's data would be scored against our sample.

    `slots` maps each field to the words by which the message refers to it.
    """
    for name in form.state.leftovers:
        if name in slots:
            request = f"Now paste or upload {slots[name]}. That box still holds our sample."
            raise show.IncompleteError(request)
