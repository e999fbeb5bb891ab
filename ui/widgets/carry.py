"""Carrying the visitor's texts along when they go from one text page to another by the menu."""

import streamlit as st

from ..state import State
from ..state.history import PageInput, Texts, now
from ..state.origin import OpenedItem, is_edit_of

_SEEN = "has shown its texts"


def _newest_texts(state: State) -> Texts:
    """Return the texts that were shown last, plus earlier ones that their page had no box for.

    An earlier second reference or candidate is included only if the first reference is still the
    same text, or an edit of it.
    """
    newest, *older = sorted(state.history.texts.values(), key=lambda x: x.shown_at, reverse=True)
    texts, field = dict(newest.values), state.layout.all_data["reference"]
    for other in older:
        if is_edit_of(other.values["reference"], texts["reference"], field):
            texts = {**other.values, **texts}
    return newest._replace(values={name: texts.get(name, "") for name in state.layout.all_data})


def _bring_along(state: State) -> None:
    _, texts, item = _newest_texts(state)
    if any(text != state.values[name] for name, text in texts.items()):
        values = {**state.values, **state.lessons_settings(), **texts, "lesson": ""}
        state.put(PageInput(values, edited_at=dict.fromkeys(texts, now()), memo={_SEEN: True}))
        if item:
            state.input.mark_as(item)
        st.rerun()


def _note_texts(state: State) -> None:
    """Record this page's texts for other pages to take, unless they are an untouched sample.

    An edited lesson is recorded only if the visitor has no texts of their own for it to displace.
    """
    origin, texts, names = state.origin, state.history.texts, state.layout.all_data
    if not (origin.is_visitors or origin.is_edited or state.edited_at(*names)):
        return
    item = origin.item
    if item and origin.is_edited:
        item = item._replace(says=item.says_once_edited)
    elif origin.lesson and state.values["lesson"]:
        if any(not earlier.item for earlier in texts.values()):
            return
        item = OpenedItem(
            f"These are the texts of the lesson “{origin.lesson.title}”, with your edits."
        )
    texts[state.page] = Texts(now(), {name: state.values[name] for name in names}, item)


def carry_over(state: State) -> None:
    """Bring in the visitor's latest texts if they came by the menu, and record this page's.

    An untouched sample or lesson is not carried, and stays if it was opened more recently.
    """
    history, memo = state.history, state.input.memo
    opened = state.opened if memo.get(_SEEN) else 0
    memo[_SEEN] = True
    came_by_menu, history.came_by_menu = history.came_by_menu, False
    if came_by_menu and any(texts.shown_at > opened for texts in history.texts.values()):
        _bring_along(state)
    _note_texts(state)
