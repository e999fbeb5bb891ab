"""A page's current input, and how it is read, edited, replaced and restored."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from urllib.parse import parse_qsl, urlencode

from metrics.core.explanation import spell

from ..course import WORDS, Lesson, lessons_of, name_in_link
from .address import address_of, read_address
from .fields import Fields, FormatTabs
from .history import PageInput, Upload, history, now
from .layout import Layout
from .memory import memory
from .origin import Origin
from .widget_sync import widget_sync

# The text of a lesson that the visitor is making.
DRAFT = tuple(f"draft_{word}" for word in WORDS)
# These fields control how a page is viewed. Choosing a lesson leaves them unchanged.
VIEW = ("present", "plan", "view", *DRAFT)
# Changing one of these fields does not count as changing a lesson's input.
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
    "segment",
    "sort",
    "class",
    "exercise",
    "answer",
    "pinned",
    "explore",
    "plot",
)


class State:
    """A page's access to its current input during one rerun.

    Widget callbacks keep it alive after the rerun, so it must hold nothing large.
    """

    def __init__(self, page: str, fields: Fields) -> None:
        self.page = page
        self.history, self.widgets, self.memory = history(), widget_sync(), memory()
        self.layout = Layout(fields)
        self.fields, self.defaults = self.layout.fields, self.layout.defaults
        self.lessons = lessons_of(page)
        # What blank fields stand for, such as the switches of the chosen preset.
        self.inherited: dict[str, str] = {}
        # The input in the format of a tab that is only viewing it.
        self.viewed: dict[str, str] = {}
        # Why a link cannot bring this input back, if it cannot.
        self.unlinkable = ""
        # Whether this run has used a field that a reload lost.
        self.is_incomplete = False

    @property
    def input(self) -> PageInput:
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
        """A number that changes whenever a link, a lesson or Back puts an input on the page."""
        return self.input.shown_at

    @property
    def tab(self) -> str:
        """The tab whose data is scored."""
        return self.layout.tab_of(self.values)

    @property
    def origin(self) -> Origin:
        return self.layout.origin_of(self.input)

    @property
    def leftovers(self) -> list[str]:
        """The fields that still hold our sample beside data that the visitor has brought."""
        return self.layout.leftovers(self.input)

    def edited_at(self, *names: str) -> int:
        """Return when the visitor last changed any of these fields, or 0 if they never did."""
        return max(self.input.edited_at.get(name, 0) for name in names)

    @property
    def last_edit(self) -> tuple[frozenset[str], int]:
        """The fields of the input or settings that the visitor changed last, and when."""
        edits = {name: at for name, at in self.input.edited_at.items() if name not in _NO_INPUT}
        last = max(edits.values(), default=0)
        return frozenset(name for name, at in edits.items() if at == last), last

    def set(self, **changes: object) -> None:
        """Store values that the page has computed. The visitor's changes go through `edit`."""
        self.values.update({name: spell(value) for name, value in changes.items()})

    def edit(self, changes: Mapping[str, object], undoable: bool = False) -> None:
        """Store the visitor's changes. Text for a field replaces any file uploaded to it."""
        was_ours = not self.origin.is_visitors
        self._store(changes, undoable)
        # An edit of one lesson's input may happen to give another's, which must not replace it.
        if not self.origin.lesson or changes.keys() & self.layout.lesson_keys:
            self._recognise_lesson(self.input)
        if was_ours:
            self._drop_lessons_settings(changes)

    def attach(self, name: str, file: Upload, resets: Mapping[str, str]) -> None:
        before = self.input.files.get(name)
        # If the visitor is uploading a lost file again, the other fields keep their values.
        if not (before and before.name == file.name and not self.memory.has(before.key)):
            self._store({name: self.defaults[name], **resets}, self.is_changed(self.input))
        self.input.files[name] = file
        self._drop_lessons_settings([name])

    def _store(self, changes: Mapping[str, object], undoable: bool) -> None:
        key, tabs = self.layout.tabs_key, self.layout.tabs
        ways = tabs.fills if isinstance(tabs, FormatTabs) else {}
        holder = next((way for way, names in ways.items() if changes.keys() & names), self.tab)
        takes_over = holder != self.tab
        if undoable or takes_over or changes.keys() & self.input.files.keys():
            self.input.replaced, self.input.by_undo = self.input.copy(), False
        if takes_over:
            if not self.origin.is_visitors:
                # The same sample or lesson goes on in this tab's format.
                self.input.start = {**self.input.start, **self.viewed, key: holder}
            replaced = {name: self.defaults[name] for name in ways[self.tab]}
            changes, self.viewed = {**replaced, **self.viewed, **changes}, {}
        if key in changes:
            self._swap_own_values(self.tab, spell(changes[key]))
        self.set(**changes)
        if ways:
            self.set(origin="" if holder == self.values[key] else holder)
        for name in changes:
            self.input.files.pop(name, None)
        self.input.edited_at.update(dict.fromkeys(changes, now()))
        self.input.complaints = []
        self.input.lost = [name for name in self.input.lost if name not in changes]

    def _swap_own_values(self, leaving: str, entering: str) -> None:
        values, tabs = self.values, self.layout.tabs
        for name, waiting in tabs.waiting_keys(leaving).items():
            values[waiting], values[name] = values[name], ""
        for name, waiting in tabs.waiting_keys(entering).items():
            values[name], values[waiting] = values[waiting] or values[name], ""

    def lessons_settings(self) -> dict[str, str]:
        """Return the default of each setting that only the lesson has changed."""
        given, layout = self.input, self.layout
        return {
            name: self.defaults[name]
            for name, value in (given.lesson.inputs if given.lesson else {}).items()
            if given.values.get(name) == value
            and name not in {*given.edited_at, *layout.all_data, layout.tabs_key}
        }

    def _drop_lessons_settings(self, changed: Iterable[str]) -> None:
        """Reset the lesson's settings once the visitor has replaced its table with their own.

        A lesson's threshold or weights were chosen for its own table.
        """
        data = self.layout.all_data
        is_table = any(name in data and data[name].parts == "rows" for name in changed)
        if is_table and self.origin.is_visitors:
            self.set(**self.lessons_settings())

    def start_of(self, lesson: Lesson | None) -> dict[str, str]:
        return {**self.defaults, **(lesson.inputs if lesson else {})}

    def _changed(self, given: PageInput, lesson: Lesson | None) -> list[str]:
        values, start = dict(given.values), self.start_of(lesson)
        if values.get("origin"):
            values[self.layout.tabs_key] = values["origin"]
        ignored = {*_NO_INPUT, *self.layout.waiting_keys, *self.layout.lesson_keys}
        differing = [name for name in values if values[name] != start[name]]
        return [name for name in differing if name not in ignored] + list(given.files)

    def is_at(self, given: PageInput, lesson: Lesson | None) -> bool:
        return not self._changed(given, lesson)

    def own_inputs(self, values: Mapping[str, str]) -> dict[str, str]:
        """Return those of these values that a lesson can hold as its inputs."""
        others = {*VIEW, *self.layout.lesson_keys}
        return {k: v for k, v in values.items() if k in self.fields and k not in others}

    def _lesson_in_link(self, values: Mapping[str, str]) -> Lesson:
        title, question, takeaway = (values[key] for key in self.layout.word_keys)
        before_edits = dict(parse_qsl(values["lesson_inputs"], keep_blank_values=True))
        inputs = self.own_inputs({**values, **before_edits})
        differing = {key: value for key, value in inputs.items() if value != self.defaults[key]}
        name = name_in_link(self.page, values)
        return Lesson(name, self.page, title, question, takeaway, differing, is_from_link=True)

    def lesson_of(self, given: PageInput) -> Lesson | None:
        """Return the lesson that was opened or, without one, the first with the same values."""
        if any(given.values[key].strip() for key in self.layout.word_keys):
            return given.lesson or self._lesson_in_link(given.values)
        chosen = self.lessons.get(given.values["lesson"])
        return chosen or next((x for x in self.lessons.values() if self.is_at(given, x)), None)

    def _recognise_lesson(self, given: PageInput) -> None:
        """Record the lesson and the starting values of an input.

        An input that merely has a lesson's values then keeps that lesson through later edits.
        """
        lesson = self.lesson_of(given)
        if not given.start or (lesson and lesson != given.lesson):
            given.lesson, given.start = lesson, self.start_of(lesson)

    def is_changed(self, given: PageInput) -> bool:
        """Say whether any data or setting differs from the start, and so is worth an undo."""
        return not self.is_at(given, self.lesson_of(given))

    @property
    def shows_a_sample(self) -> bool:
        """Whether the input is one of our lessons, unchanged, or the sample of one of the tabs."""
        lesson = self.lesson_of(self.input)
        ours = None if lesson and lesson.is_from_link else lesson
        return self._changed(self.input, ours) in ([], ["source"])

    def _shared(self) -> tuple[PageInput, dict[str, str]]:
        """Return the input as a link holds it, and the values that such a link starts from.

        A visitor's data goes without the lesson that it replaced, and without leftover samples.
        """
        given = self.input
        if given.edited_at and self.origin.is_visitors:
            left_out = dict.fromkeys([*self.layout.lesson_keys, *self.leftovers], "")
            given = replace(given, values=given.values | left_out)
        elif given.lesson and given.lesson.is_from_link:
            edited = {name: given.start[name] for name in self._changed(given, given.lesson)}
            given = replace(given, values=given.values | {"lesson_inputs": urlencode(edited)})
        elif given.edited_at and (lesson := self.origin.lesson) and not self.is_at(given, lesson):
            # A lesson that was known only by its values must be named once they are edited.
            given = replace(given, values=given.values | {"lesson": lesson.name})
        return given, self.start_of(self.lessons.get(given.values["lesson"]))

    @property
    def address(self) -> dict[str, str]:
        given, start = self._shared()
        # An address holds what differs from the start, and must not hold a student's answer.
        return address_of(given, {**start, "answer": self.values.get("answer", "")})

    @property
    def link(self) -> dict[str, str]:
        """The query parameters for Copy link. They include defaults, in case those change later."""
        given, start = self._shared()
        full = {name: value or self.inherited.get(name, "") for name, value in given.values.items()}
        # A typed answer is left out. One that came in a link stays, so that copying a stored link
        # gives the same link again.
        if self.edited_at("answer"):
            del full["answer"]
        return {k: v for k, v in full.items() if (v or start[k]) and k not in DRAFT}

    @property
    def short_link(self) -> dict[str, str]:
        """The same as `link`, without the defaults that play no part in what the page scores."""
        unused = self.layout.all_data.keys() - self.layout.data_of(self.values).keys()
        idle = {*unused, *_NO_INPUT, "practice", "level"}
        start = self._shared()[1]
        return {
            name: value
            for name, value in self.link.items()
            if name not in idle or not value == self.defaults[name] == start[name]
        }

    def put(self, given: PageInput) -> None:
        """Show an input on the current history step, so that Undo restores the visitor's own."""
        self._recognise_lesson(given)
        if before := self.history.latest.get(self.page):
            given.replaced = before if self.is_changed(before) else before.replaced
            given.by_undo = False
        self.history.show(self.page, given)

    def go_on(self, changes: Mapping[str, object]) -> None:
        """Make these changes in a new step of the browser's history, so that Back undoes them."""
        following = self.input.copy()
        self.history.add_step()
        self.history.show(self.page, following)
        self.edit(changes)

    def read(self, query: Mapping[str, str]) -> PageInput:
        return read_address(query, self.fields, self.lessons)

    def open_link(self, query: Mapping[str, str]) -> None:
        self.history.add_step()
        self.put(self.read(query))

    def undo(self, can_redo: bool = True) -> None:
        """Show the input that this one replaced. Without a redo, the next undo goes back again."""
        undone, earlier = self.input, self.input.replaced
        if earlier is None:
            return
        if can_redo and self.is_changed(undone) and undone.edited_at:
            earlier.replaced, earlier.by_undo = undone, not undone.by_undo
        earlier.values.update({name: undone.values[name] for name in VIEW})
        earlier.shown_at = now()
        self.history.add_step()
        self.history.show(self.page, earlier)
