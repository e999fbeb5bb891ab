"""What a visitor supplied for a field: its text, or a file that stands in for that."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import streamlit as st

from metrics import InputError
from metrics.reading.decoding import Content

from ..runtime import UploadedFile, drop_upload
from .history import Upload
from .inputs import State


class Supplied(NamedTuple):
    """The text or file in a field.

    `identity` changes when the content does, and is cheap to compare. `read` may be slow.
    """

    read: Callable[[], Content]
    identity: object

    def as_bytes(self) -> bytes:
        data = self.read()
        return data.encode(errors="replace") if isinstance(data, str) else data


def _gone(file: Upload) -> InputError:
    why = "The server needed its memory" if file.key else "A reload or a restart drops uploads"
    return InputError(f"{why}, so “{file.name[:200]}” is no longer here. Upload it again.")


def supplied(state: State, name: str) -> Supplied:
    text, file, memory = state[name], state.input.files.get(name), state.memory
    if file is None:
        return Supplied(lambda: text, text)
    state.unlinkable = "A link cannot hold an uploaded file."
    if not memory.has(file.key):
        raise _gone(file)
    state.unlinkable += " Your file stays here until you reload or close the tab."

    def read() -> bytes:
        if (data := memory.file(file.key)) is None:
            raise _gone(file)
        return data

    return Supplied(read, file)


def uploader(state: State, name: str, label: str, resets: Mapping[str, str]) -> None:
    """Draw a file uploader for a field.

    An upload moves to the session's `Memory` at once, and an empty uploader replaces this one.
    """
    slot, taken = f"{state.page}-file-{name}", state.history.uploads

    def take(file: object) -> None:
        if isinstance(file, UploadedFile):
            state.memory.keep_file(file.file_id, file.getvalue())
            state.attach(name, Upload(file.name, file.file_id), resets)
            taken[slot] += 1
            drop_upload(file)

    key = f"{slot}-{state.history.visit}-{taken[slot]}"
    state.widgets.watch(key, None, take)
    st.file_uploader(label, key=key, label_visibility="collapsed")
