"""The candidate and reference boxes."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from functools import partial
from urllib.parse import urlencode

import streamlit as st

from metrics import limits

from .. import show
from ..catalog import catalog
from ..state import Data, Fields, State
from ..state.origin import OpenedItem
from .carry import carry_over
from .form import Form
from .links import link_to

# Streamlit ignores a longer query, and the page would open on something else.
_LONGEST_QUERY = 500_000
# A function that names a box by its number, such as 2 or B for the second.
Naming = Callable[[int], str]


def numbered(name: str, most: int) -> list[str]:
    return [name, *(f"{name}{number}" for number in range(2, most + 1))]


REFERENCES = numbered("reference", limits.REFERENCES)


def text_fields(candidate: str, reference: str) -> Fields:
    others = dict.fromkeys(REFERENCES, Data())
    return {"candidate": Data(candidate), **others, "reference": Data(reference)}


def remove_one(state: State, names: Sequence[str], place: int) -> None:
    """Remove the text at `place`, and move the later texts and their files up by one."""
    rest = [name for name in names if name != names[place]]
    moved = dict(zip(names, rest, strict=False))
    files = {to: state.input.files[old] for to, old in moved.items() if old in state.input.files}
    was_filled = bool(state[names[place]].strip()) or names[place] in state.input.files
    state.edit({names[-1]: "", **{to: state[old] for to, old in moved.items()}}, was_filled)
    state.input.files.update(files)


def text_boxes(
    form: Form, names: list[str], label: str, hint: str, fewest: int = 1, naming: Naming = str
) -> list[str]:
    """Draw a text area for each text that is filled or was added, and return the texts to score.

    Empty texts are left out, as long as `fewest` remain.
    """
    state, asked = form.state, f"boxes for {label}"
    filled = [name for name in names if form[name].strip() or name in state.input.lost]
    last = names.index(filled[-1]) + 1 if filled else 0
    count = state.input.memo[asked] = max(fewest, last, state.input.memo.get(asked, 0))
    spare = [name for name in names[:count] if name not in filled]
    scored = sorted(filled + spare[: max(fewest - len(filled), 0)], key=names.index)

    def add() -> None:
        state.input.memo[asked] = count + 1

    def remove(place: int) -> None:
        remove_one(state, names, place)
        state.input.memo[asked] = count - 1

    # The boxes are numbered as the result numbers them, so one that is left out has no number.
    titles = {name: f"{label} {naming(number)}" for number, name in enumerate(scored, 1)}
    for name in names[:count]:
        title = titles.get(name, f"Another {label.lower()}") if count > 1 else label
        placeholder = None if name in scored else "Left out while it is empty"
        form.area(name, title + hint if name == scored[0] else title, placeholder=placeholder)
    # Until a box can be removed there is one button, which needs no row around it.
    with st.container(horizontal=True, gap="xsmall") if count > fewest else nullcontext():
        if count < len(names):
            form.action(f"Add a {label.lower()}", add, size="small")
        for place, name in enumerate(names[:count] if count > fewest else []):
            which = titles.get(name, f"the empty {label}").replace(label, label.lower())
            look = {"key": f"remove-{name}", "size": "small", "type": "tertiary"}
            form.action(f"Remove {which}", partial(remove, place), **look)
    return [form[name] for name in scored]


def refuse_leftovers(form: Form, names: Sequence[str], label: str, naming: Naming = str) -> None:
    """Raise IncompleteError if a box still holds our sample beside the visitor's own texts."""
    filled = [name for name in names if form[name].strip()]
    for name in form.state.leftovers:
        if name in filled:
            raise show.IncompleteError(
                f"{label} {naming(filled.index(name) + 1)} still holds our sample, which does not "
                "belong with your texts. Replace it, or remove it."
            )


def reference_boxes(form: Form) -> list[str]:
    return text_boxes(form, REFERENCES, "Reference", ": what a person wrote")


def text_inputs(form: Form) -> tuple[str, list[str]]:
    carry_over(form.state)
    return form.area("candidate", "Candidate: what the model wrote"), reference_boxes(form)


def has_blank(candidate: str, references: Sequence[str]) -> bool:
    return not all(text.strip() for text in [candidate, *references])


def open_pair(
    state: State,
    name: str,
    candidate: str,
    references: Sequence[str],
    pages: Mapping[str, Mapping[str, str]],
    item: OpenedItem | None = None,
) -> None:
    """Draw links that open one candidate on each of these pages, with its settings."""
    pair = {"candidate": candidate, **dict(zip(REFERENCES, references, strict=False))}
    if len(urlencode(pair)) > _LONGEST_QUERY:
        show.aside(f"{name} is too long to open on another page.")
        return
    for page, settings in pages.items():
        label = f"{name} in {catalog()[page].menu} →"
        link_to(state, page, label, {**pair, **settings}, item)
