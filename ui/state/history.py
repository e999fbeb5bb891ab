"""The inputs of one visit, and the steps of the browser's history that show them."""

import secrets
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any, NamedTuple

import streamlit as st

from ..course import Lesson
from .origin import OpenedItem

# Browsers keep 50 to 100 steps. An older one would open from its address.
MOST_STEPS = 100
_clock = count(1)


def now() -> int:
    """Return a number that grows at every call, for putting edits and page openings in order."""
    return next(_clock)


class Upload(NamedTuple):
    """An uploaded file's name, and the key of its bytes in the session's `Memory`.

    A file that is only named in the query parameters has no key.
    """

    name: str
    key: str = ""


@dataclass(eq=False)
class PageInput:
    """Everything that a page scores. Several steps of the history may share one input."""

    values: dict[str, str]
    files: dict[str, Upload] = field(default_factory=dict)
    # The sample or lesson with which this began, against which its origin is judged.
    start: dict[str, str] = field(default_factory=dict)
    lesson: Lesson | None = None
    # How the page or tab that handed this input over described it, and the input at that time.
    item: OpenedItem | None = None
    as_handed: "PageInput | None" = None
    # The fields that were too long for the address from which this was opened.
    lost: list[str] = field(default_factory=list)
    complaints: list[str] = field(default_factory=list)
    shown_at: int = field(default_factory=now)
    edited_at: dict[str, int] = field(default_factory=dict)
    # What a page remembers about this input between reruns. It is never put in a link.
    memo: dict[str, Any] = field(default_factory=dict)
    # The keys of the expanders that are open, so that Back can open them again.
    open_expanders: set[str] = field(default_factory=set)
    # The input that this one replaced, and whether by an undo, in which case going back is a redo.
    replaced: "PageInput | None" = None
    by_undo: bool = False

    @property
    def has_upload(self) -> bool:
        """Whether a file was really uploaded. A link can name a file, but cannot supply one."""
        return any(file.key for file in self.files.values())

    def held_in(self, name: str) -> str | Upload:
        return self.files.get(name) or self.values[name]

    def mark_as(self, item: OpenedItem) -> None:
        self.item, self.as_handed = item, PageInput(dict(self.values), dict(self.files))

    def copy(self) -> "PageInput":
        return replace(
            self,
            values=dict(self.values),
            files=dict(self.files),
            edited_at=dict(self.edited_at),
            memo=dict(self.memo),
            open_expanders=set(self.open_expanders),
        )


class Handover(NamedTuple):
    """What another page gets besides query parameters: uploads by field, and their origin."""

    files: Mapping[str, Upload]
    item: OpenedItem


class Texts(NamedTuple):
    """The candidates and references that a text page showed, and when it last did so.

    `item` says where they are from, unless they are simply the visitor's own.
    """

    shown_at: int
    values: Mapping[str, str]
    item: OpenedItem | None


class History:
    """A session's inputs, by the step of the browser's history that shows each.

    assets/scripts/history.js marks each history entry with `visit` and `step`, and sends them back
    when Back or Forward reaches that entry.
    """

    def __init__(self) -> None:
        self.visit = secrets.token_hex(4)
        self.page = ""
        self.step = 0
        self.last_return = ""
        self.came_by_menu = False
        self.handover: Handover | None = None
        # The links on the present page that lead to an item, each with its page and query.
        self.item_links: list[tuple[str, Mapping[str, str], OpenedItem]] = []
        # The visitor's texts on each text page.
        self.texts: dict[str, Texts] = {}
        # The address at which each lesson was left, and the lessons whose task has been done.
        self.lesson_work: dict[str, Mapping[str, str]] = {}
        self.lessons_done: set[str] = set()
        # The plan that the visitor is putting together, which follows them from page to page.
        self.own_plan = ""
        # How many files each uploader has taken.
        self.uploads: Counter[str] = Counter()
        # The input that each page showed last.
        self.latest: dict[str, PageInput] = {}
        self._steps: dict[int, PageInput] = {}
        self._newest = 0

    @property
    def is_untouched(self) -> bool:
        """Whether the session still shows the input that it opened with, unedited."""
        return self._newest == 1 and not self.latest[self.page].edited_at

    def show(self, page: str, shown: PageInput) -> None:
        """Put this input on the current step."""
        self.page = page
        self.latest[page] = self._steps[self.step] = shown

    def add_step(self) -> None:
        self.step = self._newest = self._newest + 1
        self._steps.pop(self.step - MOST_STEPS, None)

    def return_to(self, mark: str) -> PageInput | None:
        """Move to the step that the browser went to. Returns its input, if that is known."""
        visit, _, step = mark.partition(".")
        if visit == self.visit and step.isdecimal():
            self.step = int(step)
        else:
            self.add_step()
        return self._steps.get(self.step)


def history() -> History:
    if "history" not in st.session_state:
        st.session_state["history"] = History()
    kept: History = st.session_state["history"]
    return kept
