"""Tabs that take one input in different formats. One holds it, and the others can show it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

import streamlit as st

from metrics import InputError

from .. import show
from .form import Form

T = TypeVar("T")


class DoesNotFitError(Exception):
    """A tab cannot show the input in its format. The message tells the visitor why."""


@dataclass(frozen=True)
class InputTab(Generic[T]):
    """`read` gives the input from this tab's fields, and `write` gives those fields from an input.

    The fields in `blank` are shown empty where `write` does not fill them.
    """

    read: Callable[[Form], T]
    write: Callable[[Form, T], Mapping[str, str]]
    blank: Sequence[str] = ()


def read_input(form: Form, tabs: Mapping[str, InputTab[T]]) -> T:
    """Return the input, from the tab that holds it."""
    return tabs[form.state.tab].read(form)


def _show_in(form: Form, tabs: Mapping[str, InputTab[T]], shown: InputTab[T]) -> None:
    state, fields = form.state, dict.fromkeys(shown.blank, "")
    try:
        fields |= shown.write(form, read_input(form, tabs))
    except InputError:
        show.aside(f"Your input under “{state.layout.tabs.labels[state.tab]}” needs mending first.")
    except DoesNotFitError as error:
        show.aside(str(error))
    state.viewed |= fields


def chosen_tab(form: Form, tabs: Mapping[str, InputTab[T]]) -> str:
    """Draw the row of tabs, and return the chosen one. Its fields then show the input."""
    source = form.segments("source", "Input", label_visibility="collapsed")
    # A notice has its place even when there is none. If its going moved the uploaders, the browser
    # would build them anew, and drop a file that was on its way.
    with st.container():
        if source != form.state.tab:
            _show_in(form, tabs, tabs[source])
    return source
