"""A page's inputs: kept for the session, and read from the address on arrival.

Every value is a string, spelled as in a link. Streamlit's own `bind` is not used, because it
spells options by their labels and drops a bad value without a word.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import streamlit as st

from metrics.checks import quoted
from metrics.working.explanation import spell

from ..course import Lesson, lessons_of
from .memory import forget


@dataclass(frozen=True)
class Options:
    """Link spellings and their labels. The first is the default, unless one is given."""

    labels: Mapping[str, str]
    default: str | None = None


def switch(default: str = "false") -> Options:
    return Options({"false": "off", "true": "on"}, default)


Fields = Mapping[str, str | Options]


def _default(field: str | Options) -> str:
    if isinstance(field, str):
        return field
    return next(iter(field.labels)) if field.default is None else field.default


def arrive(page: str) -> bool:
    """Whether this run is the first since the visitor came to the page."""
    arrived = st.session_state.get("page") != page
    st.session_state["page"] = page
    if arrived:
        forget()
    return bool(arrived)


class State:
    def __init__(self, page: str, fields: Fields) -> None:
        self.page = page
        self.fields: Fields = {**fields, "lesson": ""}
        self.lessons = lessons_of(page)
        self.defaults = {name: _default(field) for name, field in self.fields.items()}
        kept = st.session_state.setdefault(f"{page}/values", dict(self.defaults))
        self.values: dict[str, str] = kept
        # What blank fields stand for, such as the switches of the chosen preset.
        self.inherited: dict[str, str] = {}
        self.complaints: list[str] = []
        # Why a link cannot bring this input back, if it cannot.
        self.unlinkable = ""
        # Later runs ignore the address: while someone types, it lags behind the widgets.
        self.arrived = arrive(page)
        self.linked = self.arrived and bool(st.query_params)
        if self.linked:
            self.open_link(st.query_params.to_dict())

    def __getitem__(self, name: str) -> str:
        return self.values[name] or self.inherited.get(name, "")

    @property
    def opened(self) -> int:
        """How many links and lessons were opened. What is keyed by this starts afresh with each."""
        return int(st.session_state.get("links-opened", 0))

    def is_on(self, name: str) -> bool:
        return self[name] == "true"

    def set(self, **changes: object) -> None:
        self.values.update({name: spell(value) for name, value in changes.items()})

    def open_link(self, query: Mapping[str, str]) -> None:
        lesson = self.lessons.get(query.get("lesson", ""))
        self.values.update(self.defaults)
        st.session_state["links-opened"] = self.opened + 1
        for name, value in {**(lesson.inputs if lesson else {}), **query}.items():
            field = self.fields.get(name)
            if field is None:
                self.complaints.append(f"This page has no input {quoted(name)}; it was ignored.")
            elif name == "lesson" and value and not lesson:
                self.complaints.append(f"This page has no lesson {quoted(value)}.")
            elif isinstance(field, str):
                self.values[name] = value
            else:
                self._choose(name, field, value)

    def _choose(self, name: str, field: Options, value: str) -> None:
        spelled = {option.lower(): option for option in [*field.labels, self.defaults[name]]}
        if value.lower() in spelled:
            self.values[name] = spelled[value.lower()]
        else:
            self.complaints.append(
                f"The link sets {name} to {quoted(value)}, which is not one of "
                f"{', '.join(filter(None, field.labels))}. The default is used."
            )

    def start_of(self, lesson: Lesson | None) -> dict[str, str]:
        return {**self.defaults, **(lesson.inputs if lesson else {})}

    @property
    def changes(self) -> dict[str, str]:
        """What differs from the chosen lesson or, without one, from the defaults."""
        start = self.start_of(self.lessons.get(self.values["lesson"]))
        return {name: value for name, value in self.values.items() if value != start[name]}
