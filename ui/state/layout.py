"""A page's fields as a whole: its tabs, the data that each scores, and whose data that is."""

from collections.abc import Mapping
from string import digits

from ..course import Lesson, word_keys
from .fields import Data, Field, Fields, FormatTabs, Options, Tabs, default_of
from .history import PageInput
from .origin import Origin, OriginKind, is_edit_of, is_other_data

Values = Mapping[str, str]


class Layout:
    def __init__(self, fields: Fields) -> None:
        self.tabs_key, self.tabs = next(
            ((name, field) for name, field in fields.items() if isinstance(field, Tabs)),
            ("", Tabs({})),
        )
        self.waiting_keys = [
            key for tab in self.tabs.labels for key in self.tabs.waiting_keys(tab).values()
        ]
        self.fields: dict[str, Field] = {**fields, **dict.fromkeys(self.waiting_keys, "")}
        self.word_keys = word_keys(fields)
        # `lesson_inputs` keeps a link's lesson whole once the address holds the visitor's edits.
        self.lesson_keys = ["lesson", *self.word_keys, "lesson_inputs"]
        self.fields |= dict.fromkeys(self.lesson_keys, "")
        if isinstance(self.tabs, FormatTabs):
            self.fields["origin"] = Options(self.tabs.labels, "")
        self.defaults = {name: default_of(field) for name, field in self.fields.items()}
        self.all_data = {name: field for name, field in fields.items() if isinstance(field, Data)}

    def tab_of(self, values: Values) -> str:
        """Return the tab whose data is scored. The other `FormatTabs` only view that data."""
        if not self.tabs_key:
            return ""
        if named := values.get("origin") or values[self.tabs_key]:
            return named
        fills = self.tabs.fills
        set_by_link = (x for x in fills if any(values[n] != self.defaults[n] for n in fills[x]))
        return next(set_by_link, next(iter(fills)))

    def data_of(self, values: Values) -> dict[str, Data]:
        """Return the data fields of the scored tab, and those that belong to no tab."""
        fills = self.tabs.fills
        unused = {name for names in fills.values() for name in names}
        unused.difference_update(fills.get(self.tab_of(values), ()))
        return {name: field for name, field in self.all_data.items() if name not in unused}

    def _lesson_on_this_tab(self, given: PageInput) -> Lesson | None:
        return given.lesson if self.tab_of(given.values) == self.tab_of(given.start) else None

    def _is_other_data(self, given: PageInput) -> bool:
        data, lesson = self.data_of(given.values), self._lesson_on_this_tab(given)
        if any(name in given.files or name in given.lost for name in data):
            return True
        # Some tasks replace everything, as "take a zero off each count" does.
        if lesson and is_other_data(data, given.start, given.start | lesson.solution, lesson):
            return False
        return is_other_data(data, given.start, given.values, lesson)

    def origin_of(self, given: PageInput) -> Origin:
        data, handed = self.data_of(given.values), given.as_handed
        if given.item and handed and self.tab_of(handed.values) == self.tab_of(given.values):
            is_edited = any(given.held_in(name) != handed.held_in(name) for name in data)
            if given.item.says_once_edited or not is_edited:
                return Origin(OriginKind.ITEM, is_edited, item=given.item)
        is_edited = any(given.held_in(name) != given.start[name] for name in data)
        if is_edited and self._is_other_data(given):
            return Origin(OriginKind.VISITOR, is_edited)
        lesson = self._lesson_on_this_tab(given)
        return Origin(OriginKind.LESSON if lesson else OriginKind.SAMPLE, is_edited, lesson)

    def _texts_of(self, given: PageInput) -> dict[str, Data]:
        """Return the data fields other than numbers, which may equal the sample's by chance."""
        data = self.data_of(given.values)
        return {name: field for name, field in data.items() if field.parts != "number"}

    def still_ours(self, given: PageInput) -> list[str]:
        """Return the texts and tables that are just as the sample or lesson had them."""
        filled = [name for name in self._texts_of(given) if given.start[name].strip()]
        return [name for name in filled if given.held_in(name) == given.start[name]]

    def leftovers(self, given: PageInput) -> list[str]:
        """Return the fields that still hold our sample beside data that the visitor has brought.

        One table is enough to make the others leftovers. Among short texts it takes two sides, such
        as a candidate and a reference, since people try their own sentences against ours. What a
        link sets is taken as it stands.
        """
        ours = self.still_ours(given)
        if not ours or self.origin_of(given).kind is not OriginKind.VISITOR:
            return []
        brought = {
            name.rstrip(digits): field.parts
            for name, field in self._texts_of(given).items()
            if name in given.files
            or (
                name in given.edited_at
                and given.values[name].strip()
                and not is_edit_of(given.start[name], given.values[name], field)
            )
        }
        return ours if "rows" in brought.values() or len(brought) > 1 else []
