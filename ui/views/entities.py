"""The input of /entities: tags that are edited in the picture, typed, pasted or uploaded."""

from contextlib import suppress
from typing import NamedTuple

import streamlit as st

from metrics import Explanation, InputError, checks, limits
from metrics.classification.entities.explain import sentences_drawn, sentences_with_errors
from metrics.classification.entities.record import ENTITIES
from metrics.classification.entities.spans import Tagging
from metrics.core.explanation import Arguments
from metrics.core.source import Read
from metrics.reading.sheet import Assigned, Sheet
from metrics.reading.tagged import TAG_ROLES, as_lines, assign_tags, read_tag_table, read_tagged

from .. import show
from ..page import Page
from ..state import Data, Fields, FormatTabs
from ..state.memory import remember
from ..state.uploads import supplied
from ..widgets.clicks import on_message
from ..widgets.form import Form
from ..widgets.settings import setting_fields
from ..widgets.slots import paste_or_upload, remember_reading, sample_file
from ..widgets.tables import column_choices, first_rows, swap
from ..widgets.tabs import DoesNotFitError, InputTab, chosen_tab, read_input

_LINES = {"tokens": "words", "actual": "gold_tags", "predicted": "predicted_tags"}
_COLUMNS = [role.keyword for role in TAG_ROLES]
MOST_TOKENS_EDITED = 2_000
MOST_SENTENCES_LISTED = 500
FIELDS: Fields = {
    "source": FormatTabs(
        {"edit": "Edit the tags", "paste": "Paste or upload"},
        fills={"edit": [*_LINES.values()], "paste": ["table", *_COLUMNS]},
    ),
    "words": Data("Mira left Acme Tools for Lisbon on Monday with Omar and Ines"),
    "gold_tags": Data("B-PER O B-ORG I-ORG O B-LOC O O O B-PER O B-PER"),
    "predicted_tags": Data("B-PER O B-ORG O O B-ORG O B-PER O O O O"),
    "table": sample_file("tags.txt"),
    **dict.fromkeys(_COLUMNS, ""),
    **setting_fields(ENTITIES),
    "sentence": "",
}
# The arguments for `entities` with notes on how they were read, and what those depend on.
Entered = tuple[Read, object]


class Pasted(NamedTuple):
    head: Sheet
    automatic: dict[str, str]
    assigned: Assigned
    read: Read


def _sentences(text: str) -> list[list[str]]:
    return [line.split() for line in text.split("\n") if line.strip()]


def _typed(form: Form) -> Read:
    texts = {
        key: checks.text(form[name], "A box", limits.CHARACTERS) for key, name in _LINES.items()
    }
    if not texts["tokens"].strip():
        del texts["tokens"]
    return {key: _sentences(text) for key, text in texts.items()}, []


def _pasted(form: Form) -> tuple[Pasted, object]:
    table, wanted = supplied(form.state, "table"), {name: form[name] for name in _COLUMNS}

    def read() -> Pasted:
        sheet = read_tag_table(table.read())
        # Ignore a column that was chosen for an earlier table and is not in this one.
        chosen = {role: name for role, name in wanted.items() if name in sheet.columns}
        automatic = {}
        with suppress(InputError):
            automatic = assign_tags(sheet, {}).columns
        assigned = assign_tags(sheet, chosen)
        return Pasted(sheet.head(), automatic, assigned, read_tagged(sheet, **chosen))

    identity = table.identity, wanted
    return remember_reading("tags", identity, read), identity


def _as_columns(tags: Arguments) -> str:
    sides = [_sentences(as_lines(tags[key])) for key in _LINES if key in tags]
    sentences = (zip(*sentence, strict=False) for sentence in zip(*sides, strict=False))
    return "\n\n".join("\n".join(map(" ".join, rows)) for rows in sentences)


def _read_boxes(form: Form) -> Entered:
    return _typed(form), [form[name] for name in _LINES.values()]


def _read_table(form: Form) -> Entered:
    pasted, identity = _pasted(form)
    return pasted.read, identity


def _write_boxes(_: Form, entered: Entered) -> dict[str, str]:
    (tags, _notes), _identity = entered
    if sum(map(len, tags["actual"])) > MOST_TOKENS_EDITED:
        raise DoesNotFitError(
            f"Up to {MOST_TOKENS_EDITED:,} tokens can be edited here. All of yours are scored."
        )
    return {name: as_lines(tags.get(key, [])) for key, name in _LINES.items()}


def _write_table(_: Form, entered: Entered) -> dict[str, str]:
    (tags, _notes), _identity = entered
    return {"table": _as_columns(tags)}


_TABS = {
    "edit": InputTab(_read_boxes, _write_boxes),
    "paste": InputTab(_read_table, _write_table, ["table"]),
}


def is_editable(page: Page) -> bool:
    return page["source"] == "edit" and (page.state.tab == "edit" or bool(page.state.viewed))


def _change_tag(page: Page, message: str) -> None:
    """Change one tag, given the message "<side>~<position>~<tag>" from assets/scripts/tags.js.

    The picture may be older than the boxes, so a position that is gone changes nothing.
    """
    side, position, tag = [*message.split("~", 2), "", ""][:3]
    if side not in ("gold", "predicted") or not position.isdecimal() or not tag:
        return
    sentences, at = _sentences(page[f"{side}_tags"]), int(position[:9])
    for sentence in sentences:
        if at < len(sentence):
            sentence[at] = tag
            page.state.edit({f"{side}_tags": as_lines(sentences)})
            return
        at -= len(sentence)


def _boxes(page: Page) -> None:
    labels = "Tokens, with one sentence on each line", "Actual BIO tags", "Predicted BIO tags"
    for name, label in zip(_LINES.values(), labels, strict=True):
        page.area(name, label, "content" if len(page[name]) < 300 else 110)


def _how_it_was_read(page: Page) -> None:
    above = st.container(gap="xsmall", key="first-rows")
    section = show.expander("Change how it is read", "reading")
    try:
        pasted, _ = _pasted(page)
    except InputError:
        if any(page[name] for name in _COLUMNS):
            page.button("Choose the columns automatically", page.defaults(_COLUMNS))
        raise
    with above:
        first_rows(pasted.head, TAG_ROLES, pasted.assigned)
        swap(page, TAG_ROLES, pasted.assigned)
    if section:
        with section:
            column_choices(page, pasted.head, TAG_ROLES, pasted.automatic)


def chosen_tags(page: Page) -> Entered:
    source = chosen_tab(page, _TABS)
    on_message(page.state, lambda message: _change_tag(page, message))
    if is_editable(page):
        _boxes(page)
    elif source == "paste":
        label = "CoNLL columns, or two lists of tags"
        paste_or_upload(page, "table", label, "tags.txt", resets=[*_COLUMNS, "sentence"])
        if page.state.tab == "paste":
            _how_it_was_read(page)
    return read_input(page, _TABS)


def _listed(e: Explanation[Tagging]) -> dict[str, str]:
    """Return a label for each sentence or, among many, for the first and those with errors."""
    count, wrong = len(e.inputs["actual"]), sentences_with_errors(e.detail)
    indexes = (
        range(count) if count <= MOST_SENTENCES_LISTED else [0, *wrong[:MOST_SENTENCES_LISTED]]
    )
    words, has_error = e.inputs.get("tokens", e.inputs["actual"]), set(wrong)
    return {
        str(i + 1): f"{i + 1:,}{' (has an error)' if i in has_error else ''}: "
        + " ".join(words[i][:8])[:60]
        for i in indexes
    }


def chosen_sentence(page: Page, e: Explanation[Tagging]) -> int:
    """Return the index of the first sentence to draw, offering a choice if they do not all fit."""
    if len(sentences_drawn(e.detail, 0)) == len(e.inputs["actual"]):
        return 0
    listed = remember("sentences", e, lambda: _listed(e))
    label = "Sentence to draw"
    if len(listed) < len(e.inputs["actual"]):
        label += f" (up to {MOST_SENTENCES_LISTED} with an error are listed)"
    return int(page.select("sentence", label, listed)) - 1
