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
    """Raised when a tab cannot show the input in its format. The message tells the visitor why."""


@dataclass(frozen=True)
class InputTab(Generic[T]):
    """One format in which a page's input can be entered and shown.

    `read` gives the input from this tab's fields, and `write` gives those fields from an input. The
    fields in `blank` are shown empty where `write` does not fill them.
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
    # The container is drawn even without a notice. If removing a notice moved the uploaders, the
    # browser would rebuild them, and drop an upload in progress.
    with st.container():
        if source != form.state.tab:
            _show_in(form, tabs, tabs[source])
    return source
