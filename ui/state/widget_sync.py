"""Distinguishing a visitor's edit from the stale value of a widget that we have changed.

The browser sends every widget's value with each message. If we changed a widget and the change is
still on its way, the old value comes back, and Streamlit takes it for an edit. So each change that
we send has a revision, and a hidden box, drawn last, brings back the newest one that has arrived.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from ..bridge import PING

# The browser must return this value with each message, but must not start a run when it arrives.
# Only a widget can do that: a component's value cannot be set without starting one.
_REVISION = "revision"


@dataclass
class _Widget:
    on_edit: Callable[[Any], None]
    in_browser: object
    # Values that we sent and that may not have arrived, by revision.
    on_their_way: dict[int, object] = field(default_factory=dict)

    def hear(self, value: object, arrived: int) -> None:
        for revision in [revision for revision in self.on_their_way if revision <= arrived]:
            self.in_browser = self.on_their_way.pop(revision)
        if value != self.in_browser and value not in self.on_their_way.values():
            self.in_browser = value
            self.on_edit(value)


class WidgetSync:
    """A session's record of its widgets' values, and of the clicks that are still to be handled.

    Any use of st.session_state may stop a rerun in favour of a newer one, so what must not be lost
    is kept here until it has been handled.
    """

    def __init__(self) -> None:
        # Until a run has finished, the browser may hold widgets of a session that is gone.
        self.is_new = True
        self.pressed: set[str] = set()
        self.actions: list[Callable[[], None]] = []
        self._widgets: dict[str, _Widget] = {}
        self._drawn: set[str] = set()
        self._revision = 0

    def listen(self) -> None:
        """Run the callbacks of edited widgets, then those of clicks, which must see the edits."""
        sent = {key: st.session_state[key] for key in self._widgets if key in st.session_state}
        arrived = int(st.session_state.get(_REVISION) or 0)
        self._drawn.clear()
        for key, value in sent.items():
            self._widgets[key].hear(value, arrived)
        while self.actions:
            self.actions.pop(0)()

    def watch(self, key: str, start: object, on_edit: Callable[[Any], None]) -> None:
        """Call `on_edit` when the visitor changes a widget whose value we never set."""
        self._drawn.add(key)
        self._widgets.setdefault(key, _Widget(on_edit, start)).on_edit = on_edit

    def tie(
        self, key: str, shown: object, on_edit: Callable[[Any], None], again: bool = False
    ) -> None:
        """Make the widget with this key show `shown`, and call `on_edit` when the visitor edits it.

        Call this before drawing the widget. `again` sends the value even if it seems unchanged.
        """
        self.watch(key, shown, on_edit)
        widget = self._widgets[key]
        if key in st.session_state:
            # Sending an unchanged value would overwrite keystrokes that are still on their way.
            is_due = again or widget.on_their_way or st.session_state[key] != shown
        else:
            is_due = not self.is_new
        if is_due:
            self._revision += 1
            widget.on_their_way[self._revision] = shown
            st.session_state[key] = shown

    def finish(self) -> None:
        """Draw the hidden revision box, and forget the widgets that this rerun did not draw.

        Call this after the last widget of a rerun.
        """
        if st.session_state.get(_REVISION) != str(self._revision):
            st.session_state[_REVISION] = str(self._revision)
        ping = st.session_state.get(PING, "")
        st.text_input(_REVISION, key=_REVISION, placeholder=ping, label_visibility="collapsed")
        self._widgets = {key: self._widgets[key] for key in self._drawn}
        self.pressed.clear()
        # After a restart, the message that brings an edit also starts the session. The widgets
        # were unknown when that run began, so the edit can be seen only now.
        was_edited = self.is_new and any(
            st.session_state.get(key, widget.in_browser) != widget.in_browser
            for key, widget in self._widgets.items()
        )
        self.is_new = False
        if was_edited:
            st.rerun()


def widget_sync() -> WidgetSync:
    if "widget_sync" not in st.session_state:
        st.session_state["widget_sync"] = WidgetSync()
    kept: WidgetSync = st.session_state["widget_sync"]
    return kept
