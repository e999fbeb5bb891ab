"""Pinning the present input as A, so that the page compares it with the edited input, B.

The field `pinned` holds the call that scored A, so a link carries both inputs. An input that no
link can hold stays in the session's memory, and the field holds only its key there.
"""

import secrets
from functools import partial
from typing import NamedTuple

import streamlit as st

from metrics import Explanation, InputError
from metrics.core.progress import Progress
from metrics.exploring.comparison import (
    as_text,
    pairs,
    preferences,
    read_call,
    what_a_has,
)
from metrics.registry import RECORDS, record_of
from metrics.render.templating import html

from .. import show
from ..heavy import heavy
from ..state import Fields, State
from ..state.address import fits
from ..state.history import PageInput
from ..widgets.form import Form

PIN_FIELDS: Fields = {"pinned": ""}
BOTH_SIDES = "A is the input that you pinned, and B is the one that you compared with it."
_KEPT = "kept-"
# A longer pin from a link waits for a click, because scoring it adds to the cost of scoring B.
_LONGEST_AT_ONCE = 3_000
_GONE = (
    "It was an upload, or too long for a link, so it was kept only while its tab stayed open. "
    "Bring that input again, and pin it."
)


def significance_label(has_pinned: bool) -> str:
    """Return the label of a button that opens a significance test."""
    if has_pinned:
        return "Test whether A and B differ significantly →"
    return "Test whether another model is significantly better →"


class _Kept(NamedTuple):
    scored: Explanation[object]
    given: PageInput


def _kept(state: State) -> _Kept | None:
    key = state.values["pinned"]
    return state.memory.recall(key) if key.startswith(_KEPT) else None


def kept_input(state: State) -> PageInput | None:
    """Return the fields and uploads of a pinned input that is held in memory, not in the link."""
    kept = _kept(state)
    return kept.given if kept else None


def _pin(state: State, e: Explanation[object]) -> None:
    is_private = state.input.has_upload or record_of(e).exploration.opens_files
    pinned = "" if is_private else as_text(e)
    if not pinned or not fits({**state.link, "pinned": pinned}):
        pinned = _KEPT + secrets.token_hex(8)
        state.memory.remember(
            pinned, None, lambda: _Kept(e, PageInput(dict(state.values), dict(state.input.files)))
        )
    state.go_on({"pinned": pinned})


def _scored(text: str, metric: str, progress: Progress) -> Explanation[object]:
    name, arguments = read_call(text)
    if name != metric:
        raise InputError(_other_metric(name))
    if RECORDS[name].exploration.opens_files:
        raise InputError("A link cannot hold an input of this kind.")
    try:
        return RECORDS[name].score_reporting(progress, **arguments)
    except TypeError:
        raise InputError(f"Its arguments do not fit {RECORDS[name].title}.") from None


def _other_metric(name: str) -> str:
    return (
        f"It was scored on another tab or with another metric ({RECORDS[name].title}). Go back to "
        "that, or pin the present input."
    )


def _pinned(form: Form, e: Explanation[object]) -> Explanation[object]:
    """Return the explanation of A, or raise InputError if it cannot be compared with `e`."""
    state, text = form.state, form.state.values["pinned"]
    if text and not text.startswith(_KEPT):
        work = partial(_scored, text, e.metric)
        is_own = bool(state.edited_at("pinned"))
        waits = len(text) > _LONGEST_AT_ONCE and not is_own
        return heavy(form, "pinned", (text, e.metric), "Scoring A", work, is_own, waits)
    if not (kept := _kept(state)):
        raise InputError(_GONE)
    if kept.scored.metric != e.metric:
        raise InputError(_other_metric(kept.scored.metric))
    return kept.scored


def has_pin(state: State) -> bool:
    return bool(state.values["pinned"]) or "pinned" in state.input.lost


def _compared(form: Form, e: Explanation[object]) -> Explanation[object] | None:
    try:
        a = _pinned(form, e)
    except InputError as error:
        show.notes([f"The pinned input, A, cannot be compared. {error}"])
        return None
    except show.PostponedError:
        return None
    given, compared = kept_input(form.state), pairs(a, e)
    about_a = what_a_has(a, e, [file.name for file in given.files.values()] if given else [])
    show.markup(html("exploring.comparison", compared, preferences(compared), about_a))
    return a


def show_comparison(form: Form, e: Explanation[object]) -> Explanation[object] | None:
    """Draw the results of A and B side by side, and return A's explanation if there is one."""
    if not has_pin(form.state):
        return None
    with show.gives_result("-pinned"):
        return _compared(form, e)


def pin_buttons(form: Form, e: Explanation[object], can_pin: bool) -> None:
    """Draw the button that pins the present input and, if one is pinned, the one that unpins it."""
    state = form.state
    label = "Pin this as A" if has_pin(state) else "Pin to compare"
    if can_pin and form.is_pressed(label, key="pin", size="small"):
        _pin(state, e)
        st.rerun()
    if has_pin(state):
        unpin = partial(state.go_on, {"pinned": ""})
        form.action("Unpin A", unpin, key="unpin", size="small", type="tertiary")
