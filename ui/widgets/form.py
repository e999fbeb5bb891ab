"""Widgets tied to a page's state. Labels are ours: Streamlit reads them as Markdown."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, Literal

import streamlit as st

from metrics import checks
from metrics.working.explanation import spell

from ..state import Options, State


class Form:
    def __init__(self, state: State) -> None:
        self.state = state

    def __getitem__(self, name: str) -> str:
        return self.state[name]

    def is_on(self, name: str) -> bool:
        return self.state.is_on(name)

    def set(self, **changes: object) -> None:
        self.state.set(**changes)

    def apply(self, settings: Mapping[str, object]) -> None:
        """Take over the settings of an explanation, as far as this page has them."""
        self.set(**{name: value for name, value in settings.items() if name in self.state.fields})

    def inherit(self, values: Mapping[str, object]) -> None:
        """Say what these fields stand for while they are blank."""
        self.state.inherited.update({name: spell(value) for name, value in values.items()})

    def _tie(
        self, name: str, shown: object, resets: Collection[str] = (), suffix: str = ""
    ) -> dict[str, Any]:
        key = f"{self.state.page}-{name}{suffix}"
        # Writing an unchanged value would overwrite keystrokes that are still on their way.
        if key not in st.session_state or st.session_state[key] != shown:
            st.session_state[key] = shown

        def keep() -> None:
            self.set(**{name: st.session_state[key]})
            self.set(**{other: self.state.defaults[other] for other in resets})

        return {"key": key, "on_change": keep}

    def _labels(self, name: str) -> Mapping[str, str]:
        field = self.state.fields[name]
        assert isinstance(field, Options)
        return field.labels

    def text(self, name: str, label: str, resets: Collection[str] = (), **options: Any) -> str:
        tie = self._tie(name, self.state.values[name], resets)
        options.setdefault("placeholder", self.state.inherited.get(name))
        st.text_input(label, autocomplete="off", **tie, **{"live": True, **options})
        return self[name]

    def area(
        self,
        name: str,
        label: str,
        height: int | Literal["content"] = "content",
        resets: Collection[str] = (),
        **options: Any,
    ) -> str:
        st.text_area(label, height=height, **self._tie(name, self[name], resets), **options)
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
        """`labels` may hold visitors' text: a select box does not read it as Markdown."""
        labels = labels or self._labels(name)
        shown = self[name] if self[name] in labels else next(iter(labels))
        tie = self._tie(name, shown, resets, suffix)
        # The browser keeps showing the old label of an unchanged value, unless it is set again.
        if st.session_state.get(seen := f"{tie['key']}/label") != labels[shown]:
            st.session_state.update({tie["key"]: shown, seen: labels[shown]})
        st.selectbox(label, list(labels), format_func=labels.__getitem__, **tie, **options)
        return shown

    def segments(self, name: str, label: str, resets: Collection[str] = (), **options: Any) -> str:
        labels = self._labels(name)
        options |= self._tie(name, self[name], resets) | {"format_func": labels.__getitem__}
        st.segmented_control(label, list(labels), required=True, wrap=True, **options)
        return self[name]

    def several(self, name: str, label: str, options: Sequence[str]) -> list[str]:
        """Any of the options, spelled with commas between them."""
        chosen = [part for part in self[name].split(",") if part]
        tie = self._tie(name, [part for part in chosen if part in options])
        tie["on_change"] = lambda: self.set(**{name: ",".join(st.session_state[tie["key"]])})
        st.pills(label, options, selection_mode="multi", wrap=True, **tie)
        return chosen

    def toggle(self, name: str, label: str, **options: Any) -> bool:
        st.toggle(label, **self._tie(name, self.is_on(name)), **options)
        return self.is_on(name)

    def slider(
        self, name: str, label: str, low: float, high: float, step: float, **options: Any
    ) -> str:
        """A value that the slider cannot show stays as it is, for the metric to judge."""
        number = checks.parse_number(self[name])
        shown = type(step)(low if number is None else min(max(float(number), low), high))
        # A slider whose range changes forgets its value, so each range is a slider of its own.
        tie = self._tie(name, shown, suffix=f"-slider{low}-{high}")
        st.slider(label, low, high, step=step, **tie, **options)
        return self[name]

    def button(self, label: str, changes: Mapping[str, object], **options: Any) -> None:
        st.button(label, on_click=lambda: self.set(**changes), **options)
