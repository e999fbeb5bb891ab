"""A page's one input: how it is read, edited, replaced and brought back."""

from collections.abc import Mapping

from metrics.working.explanation import spell

from ..course import Lesson, lessons_of
from .address import address_of, read_address
from .fields import Fields, Options, Ways, default_of
from .history import Input, Upload, history, now
from .memory import memory
from .wires import wires

# How a page is viewed is no part of its input: choosing a lesson leaves these alone.
VIEW = ("present", "plan")
# Nor do these count as changing a lesson.
_NO_INPUT = (
    *VIEW,
    "lesson",
    "origin",
    "show",
    "why",
    "result",
    "search",
    "review",
    "sentence",
    "class",
    "exercise",
    "answer",
)


class State:
    """It outlives its run in the widgets' callbacks, so it must hold nothing large."""

    def __init__(self, page: str, fields: Fields) -> None:
        self.page = page
        self.history, self.wires, self.memory = history(), wires(), memory()
        self.fields: dict[str, str | Options] = {**fields, "lesson": ""}
        self._tabs = ""
        self._fills: Mapping[str, list[str]] = {}
        for name, field in fields.items():
            if isinstance(field, Ways):
                self._tabs, self._fills = name, {way: [*field.fills[way]] for way in field.labels}
                self.fields["origin"] = Options(field.labels, "")
        self.lessons = lessons_of(page)
        self.defaults = {name: default_of(field) for name, field in self.fields.items()}
        # What blank fields stand for, such as the switches of the chosen preset.
        self.inherited: dict[str, str] = {}
        # The input in the format of a tab that is only viewing it.
        self.viewed: dict[str, str] = {}
        # Why a link cannot bring this input back, if it cannot.
        self.unlinkable = ""
        # Whether this run has used a field that a reload lost.
        self.is_incomplete = False

    @property
    def input(self) -> Input:
        return self.history.latest[self.page]

    @property
    def values(self) -> dict[str, str]:
        return self.input.values

    def __getitem__(self, name: str) -> str:
        self.is_incomplete |= name in self.input.lost
        return self.viewed.get(name, self.values[name]) or self.inherited.get(name, "")

    def is_on(self, name: str) -> bool:
        return self[name] == "true"

    @property
    def opened(self) -> int:
        """Changes whenever a link, a lesson or Back puts an input on the page."""
        return self.input.shown_at

    @property
    def origin(self) -> str:
        """Of a page's `Ways`, the one that holds the input. The others only view it."""
        return self.values["origin"] or self.values[self._tabs]

    def edited_at(self, *names: str) -> int:
        """When the visitor last changed any of these fields; 0 if never."""
        return max(self.input.edited_at.get(name, 0) for name in names)

    def set(self, **changes: object) -> None:
        """For values that a page works out. What the visitor does goes through `edit`."""
        self.values.update({name: spell(value) for name, value in changes.items()})

    def edit(self, changes: Mapping[str, object], undoable: bool = False) -> None:
        """The visitor changed these. Text for a field takes the place of a file in it."""
        way = next((way for way, names in self._fills.items() if changes.keys() & names), None)
        takes_over = way is not None and way != self.origin
        if undoable or takes_over or changes.keys() & self.input.files.keys():
            self.input.replaced, self.input.by_undo = self.input.copy(), False
        if takes_over:
            replaced = {name: self.defaults[name] for name in self._fills[self.origin]}
            changes, self.viewed = {**replaced, **self.viewed, **changes}, {}
        holder = way or (self.origin if self._tabs else "")
        self.set(**changes)
        if holder:
            self.set(origin="" if holder == self.values[self._tabs] else holder)
        for name in changes:
            self.input.files.pop(name, None)
            self.input.edited_at[name] = now()
        self.input.complaints = []
        self.input.lost = [name for name in self.input.lost if name not in changes]

    def attach(self, name: str, file: Upload, resets: Mapping[str, str]) -> None:
        before = self.input.files.get(name)
        if before and before.name == file.name and not self.memory.has(before.key):
            self.input.files[name] = file  # It was asked for again, so all else still applies.
            return
        self.edit({name: self.defaults[name], **resets}, undoable=self.is_own(self.input))
        self.input.files[name] = file

    def start_of(self, lesson: Lesson | None) -> dict[str, str]:
        return {**self.defaults, **(lesson.inputs if lesson else {})}

    def _changed(self, given: Input, lesson: Lesson | None) -> list[str]:
        values, start = dict(given.values), self.start_of(lesson)
        if values.get("origin"):
            values[self._tabs] = values["origin"]
        differing = [name for name in values if values[name] != start[name]]
        return [name for name in differing if name not in _NO_INPUT] + list(given.files)

    def is_at(self, given: Input, lesson: Lesson | None) -> bool:
        return not self._changed(given, lesson)

    def lesson_of(self, given: Input) -> Lesson | None:
        """The lesson that was opened or, without one, the first that has these very values."""
        chosen = self.lessons.get(given.values["lesson"])
        return chosen or next((x for x in self.lessons.values() if self.is_at(given, x)), None)

    def is_own(self, given: Input) -> bool:
        return not self.is_at(given, self.lesson_of(given))

    @property
    def shows_a_sample(self) -> bool:
        """The input is a lesson's, or what one of the page's sources starts with."""
        return self._changed(self.input, self.lesson_of(self.input)) in ([], ["source"])

    @property
    def address(self) -> dict[str, str]:
        start = self.start_of(self.lessons.get(self.values["lesson"]))
        # An address holds what differs from the start, and must not hold a student's answer.
        return address_of(self.input, {**start, "answer": self.values.get("answer", "")})

    @property
    def link(self) -> dict[str, str]:
        """Every input, so that a copied link outlives a change of default."""
        start = self.start_of(self.lessons.get(self.values["lesson"]))
        full = {name: value or self.inherited.get(name, "") for name, value in self.values.items()}
        # Only an answer that came in a link goes out in one: such links were released whole.
        if self.edited_at("answer"):
            del full["answer"]
        return {name: value for name, value in full.items() if value or start[name]}

    def put(self, given: Input) -> None:
        """Show this on the current step, with a way back to the visitor's own input."""
        if before := self.history.latest.get(self.page):
            given.replaced = before if self.is_own(before) else before.replaced
            given.by_undo = False
        self.history.show(self.page, given)

    def read(self, query: Mapping[str, str]) -> Input:
        return read_address(query, self.fields, self.lessons)

    def open_link(self, query: Mapping[str, str]) -> None:
        self.history.add_step()
        self.put(self.read(query))

    def undo(self) -> None:
        undone, earlier = self.input, self.input.replaced
        if earlier is None:
            return
        if self.is_own(undone) and undone.edited_at:
            earlier.replaced, earlier.by_undo = undone, not undone.by_undo
        earlier.values.update({name: undone.values[name] for name in VIEW})
        earlier.shown_at = now()
        self.history.add_step()
        self.history.show(self.page, earlier)
