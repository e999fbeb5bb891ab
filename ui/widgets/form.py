"""Widgets tied to a page's state.

Streamlit reads labels as Markdown, so a label must never hold a visitor's text.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import Any, Literal

import streamlit as st

from metrics import checks
from metrics.core.explanation import spell

from ..state import Options, State

OnEdit = Callable[[Any], None]


class Form:
    """A set of methods that draw widgets and store their edits in a page's `State`.

    Most take `resets`, the fields that an edit returns to their defaults, or `on_edit`, a callback
    that gets the new value instead of it being stored.
    """

    def __init__(self, state: State) -> None:
        self.state = state

    def __getitem__(self, name: str) -> str:
        return self.state[name]

    def is_on(self, name: str) -> bool:
        return self.state.is_on(name)

    def set(self, **changes: object) -> None:
        self.state.set(**changes)

    def inherit(self, values: Mapping[str, object]) -> None:
        """Set the values that these fields take while they are blank."""
        self.state.inherited.update({name: spell(value) for name, value in values.items()})

    def defaults(self, names: Collection[str]) -> dict[str, str]:
        return {name: self.state.defaults[name] for name in names}

    def _storing(self, name: str, resets: Collection[str] = ()) -> OnEdit:
        return lambda value: self.state.edit({name: value, **self.defaults(resets)})

    def _tie(self, name: str, shown: object, on_edit: OnEdit, again: bool = False) -> str:
        key = f"{self.state.page}-{name}"
        self.state.widgets.tie(key, shown, on_edit, again)
        return key

    def _labels(self, name: str) -> Mapping[str, str]:
        field = self.state.fields[name]
        assert isinstance(field, Options)
        return field.labels

    def text(
        self,
        name: str,
        label: str,
        resets: Collection[str] = (),
        on_edit: OnEdit | None = None,
        **options: Any,
    ) -> str:
        shown = self.state.viewed.get(name, self.state.values[name])
        key = self._tie(name, shown, on_edit or self._storing(name, resets))
        options.setdefault("placeholder", self.state.inherited.get(name))
        st.text_input(label, shown, key=key, autocomplete="off", **{"live": True, **options})
        return self[name]

    def box(self, name: str, label: str, shown: str, on_edit: OnEdit, **options: Any) -> None:
        """Draw a text input for part of a field. It has no query parameter of its own."""
        key = self._tie(name, shown, on_edit)
        st.text_input(label, shown, key=key, autocomplete="off", live=True, **options)

    def area(
        self,
        name: str,
        label: str,
        height: int | Literal["content"] = "content",
        resets: Collection[str] = (),
        on_edit: OnEdit | None = None,
        **options: Any,
    ) -> str:
        key = self._tie(name, self[name], on_edit or self._storing(name, resets))
        if name in self.state.input.lost:
            options["placeholder"] = "This was too long for the address. Paste it again."
        st.text_area(label, self[name], height=height, key=key, **options)
        return self[name]

    def select(
        self,
        name: str,
        label: str,
        labels: Mapping[str, str] | None = None,
        resets: Collection[str] = (),
        suffix: str = "",
        **options: Any,
    ) -> str:
        """Draw a select box for a field, and return the chosen option.

        `labels` may hold visitors' text, because a select box does not read its options as
        Markdown.
        """
        labels = labels or self._labels(name)
        values, store = list(labels), self._storing(name, resets)
        shown = self[name] if self[name] in labels else values[0]

        def choose(value: str) -> None:
            # A box that has not caught up may send a label that is no longer on offer.
            if value in values:
                store(value)

        # The browser keeps showing the old label of an unchanged value, unless it is set again.
        seen = f"{self.state.page}-{name}{suffix}/label"
        is_reworded = st.session_state.get(seen, labels[shown]) != labels[shown]
        key = self._tie(name + suffix, shown, choose, again=is_reworded)
        st.session_state[seen] = labels[shown]
        st.selectbox(label, values, values.index(shown), labels.__getitem__, key=key, **options)
        return shown

    def segments(
        self,
        name: str,
        label: str,
        resets: Collection[str] = (),
        on_edit: OnEdit | None = None,
        labels: Mapping[str, str] | None = None,
        **options: Any,
    ) -> str:
        """Draw a segmented control and return its value. `labels` can limit the options offered."""
        labels = labels or self._labels(name)
        shown = self[name] if self[name] in labels else next(iter(labels))
        key = self._tie(name, shown, on_edit or self._storing(name, resets))
        options |= {"default": shown, "format_func": labels.__getitem__, "key": key}
        st.segmented_control(label, list(labels), required=True, wrap=True, **options)
        return shown

    def several(self, name: str, label: str, options: Sequence[str]) -> list[str]:
        """Draw multi-select pills and return the choices. The field joins them with commas."""
        chosen = [part for part in self[name].split(",") if part]
        shown = [part for part in chosen if part in options]
        key = self._tie(name, shown, lambda parts: self.state.edit({name: ",".join(parts)}))
        st.pills(label, options, default=shown, key=key, selection_mode="multi", wrap=True)
        return chosen

    def pills(
        self, name: str, label: str, labels: Mapping[str, str], resets: Collection[str] = ()
    ) -> None:
        """Draw a row of pills for a field, which is blank while none of them is selected."""
        shown = self[name] if self[name] in labels else None
        key = self._tie(name, shown, self._storing(name, resets))
        options: dict[str, Any] = {"default": shown, "format_func": labels.__getitem__, "key": key}
        st.pills(label, list(labels), wrap=True, label_visibility="collapsed", **options)

    def multiselect(
        self, name: str, label: str, labels: Mapping[str, str], usual: Sequence[str]
    ) -> list[str]:
        """Draw a box for several choices, and return them. With none, the `usual` ones are shown.

        The field joins them with commas. `labels` may hold visitors' text.
        """
        shown = [part for part in self[name].split(",") if part in labels] or list(usual)
        shown = list(dict.fromkeys(shown))
        key = self._tie(name, shown, lambda parts: self.state.edit({name: ",".join(parts)}))
        st.multiselect(label, list(labels), shown, labels.__getitem__, key=key, wrap=True)
        return shown

    def toggle(self, name: str, label: str, on_edit: OnEdit | None = None, **options: Any) -> bool:
        key = self._tie(name, self.is_on(name), on_edit or self._storing(name))
        st.toggle(label, self.is_on(name), key=key, **options)
        return self.is_on(name)

    def switch(self, name: str, label: str, on: str, off: str) -> None:
        """Draw a toggle that switches a field between the values `on` and `off`."""
        store, is_on = self._storing(name), self[name] == on
        key = self._tie(f"{name}-switch", is_on, lambda turned: store(on if turned else off))
        st.toggle(label, is_on, key=key)

    def slider(
        self, name: str, label: str, low: float, high: float, step: float, **options: Any
    ) -> str:
        """Draw a slider for a field, and return the field's value.

        A value that the slider cannot show is returned unchanged, for the metric to validate.
        """
        number = checks.parse_number(self[name])
        shown = type(step)(low if number is None else min(max(float(number), low), high))
        # A slider whose range changes forgets its value, so each range is a slider of its own.
        key = self._tie(f"{name}-slider{low}-{high}", shown, self._storing(name))
        st.slider(label, low, high, shown, step=step, key=key, **options)
        return self[name]

    def action(self, label: str, act: Callable[[], None], **options: Any) -> None:
        """Draw a button that calls `act` early in the next rerun, after any edit sent with it."""
        st.button(label, on_click=partial(self.state.widgets.actions.append, act), **options)

    def button(
        self, label: str, changes: Mapping[str, object], undoable: bool = False, **options: Any
    ) -> None:
        """Draw a button that applies `changes` to the page's fields.

        `changes` are taken from the rerun after the click, which includes the latest keystroke.
        """
        if self.is_pressed(label, **options):
            fields = self.state.fields
            self.state.edit({name: changes[name] for name in changes if name in fields}, undoable)
            st.rerun()

    def is_pressed(self, label: str, **options: Any) -> bool:
        """Draw a button, and say whether it has been clicked since that was last asked.

        Unlike the value of `st.button`, the answer survives a rerun that a newer one cuts short.
        """
        pressed = self.state.widgets.pressed
        key = options.setdefault("key", f"{self.state.page}-button-{label}")
        st.button(label, on_click=partial(pressed.add, key), **options)
        was_pressed = key in pressed
        pressed.discard(key)
        return was_pressed
