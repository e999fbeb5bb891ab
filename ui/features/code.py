"""Code that reproduces a number, under a sentence that says what it prints."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import streamlit as st

from metrics import Explanation, InputError
from metrics.core.explanation import Arguments
from metrics.core.snippet import File, Files
from metrics.diagnosis.why import Cause, Diagnosis, why
from metrics.registry import record_of
from metrics.render.templating import html
from metrics.reproduce import Reproduction, files_give_the_scores, reproduce

from .. import show
from ..state import State
from ..state.memory import remember
from ..state.uploads import supplied
from .export import download
from .why import is_asked_by_a_link

# In characters. Longer code scrolls, without the colours that make a browser slow.
LONG = 4_000
# Longer code than this is only offered as a file.
MOST_SHOWN = 500_000
MOST_LINES = 50


@dataclass(frozen=True)
class Slots:
    """A map from each file that the metric reads to the page's field or fields that hold it.

    `options` and `first_only` are those of `Files`. Options that the page has a field for are found
    by their names.
    """

    fields: Mapping[str, str | list[str]]
    options: Arguments = field(default_factory=dict)
    first_only: str = ""


def _chosen_options(state: State, e: Explanation[object]) -> Arguments:
    """Return the options for reading a file that the visitor has changed from their defaults.

    A page's fields have the same names as the command's flags.
    """
    options: dict[str, object] = {}
    for given in record_of(e).source.inputs:
        if given.name not in state.fields or state[given.name] == state.defaults[given.name]:
            continue
        if given.kind == "text":
            options[given.name] = state[given.name]
        elif given.kind == "switch" and state[given.name] in ("true", "false"):
            options[given.name] = state.is_on(given.name)
    return options


def _file_in(state: State, name: str) -> File:
    upload = state.input.files.get(name)
    return File(upload.name if upload else "", lambda: supplied(state, name).as_bytes())


def _files(state: State, e: Explanation[object], slots: Slots) -> Files | None:
    """Return the uploads for the code to read by name, if reading them reproduces `e`.

    Otherwise return None, and the code then contains the input itself.
    """
    filled: dict[str, File | list[File]] = {}
    for slot, held_by in slots.fields.items():
        if isinstance(held_by, str):
            filled[slot] = _file_in(state, held_by)
        else:
            filled[slot] = [_file_in(state, name) for name in held_by]
    options = {**_chosen_options(state, e), **slots.options}
    files = Files(record_of(e).source, filled, options, slots.first_only)
    # One folder cannot hold two uploads of the same name.
    if not files.names or len(set(files.names)) < len(files.names):
        return None
    return files if files_give_the_scores(files, e) else None


def show_code(code: str) -> None:
    if len(code) <= LONG:
        st.code(code, wrap_lines=True)
    elif len(code) <= MOST_SHOWN:
        is_tall = code.count("\n") > MOST_LINES
        st.code(code, language=None, height=400 if is_tall else "content")
    else:
        show.aside("The code holds your whole input, which is too long to show here.")


def show_reproduction(found: Reproduction, file: str) -> None:
    show.paragraph(found.says)
    show_code(found.code)
    if len(found.code) > LONG:
        download("Download the code", lambda: found.code, file, "text/x-python")


def _likeliest(diagnosis: Diagnosis | None) -> Cause | None:
    return diagnosis.causes[0] if diagnosis and diagnosis.causes else None


def _diagnose(
    state: State, number: str, e: Explanation[object], result: str | None
) -> Diagnosis | None:
    try:
        return why(number, e, result=result, quick=is_asked_by_a_link(state))
    except InputError:
        return None


def code_for(
    state: State, e: Explanation[object], diagnosis: Diagnosis | None, slots: Slots | None
) -> None:
    """Draw the code that reproduces the chosen result, and its signature.

    If the visitor typed a different number, the code reproduces that number's likeliest cause.
    """
    number = state["why"].strip()
    result = state["result"] if state["result"] in e.results else None

    def work() -> Reproduction:
        cause = _likeliest(diagnosis)
        # A closed expander gives no diagnosis, but the number that was typed into it still counts.
        if number and not diagnosis:
            cause = _likeliest(_diagnose(state, number, e, result))
        return reproduce(e, cause, result, _files(state, e, slots) if slots else None)

    known = _likeliest(diagnosis)
    asked = dict(state.values), dict(state.input.files), repr(e.results), known and known.ways
    with show.problems_in_place():
        with st.spinner("Writing the code"):
            found = remember("code", asked, work)
        show_reproduction(found, "reproduce.py")
        show.markup(html("explanation.signature", found))
