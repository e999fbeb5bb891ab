"""The candidate and reference boxes."""

from collections.abc import Mapping, Sequence
from urllib.parse import urlencode

import streamlit as st

from metrics import limits

from ..catalog import catalog
from ..state import LONGEST_LINK, Fields
from .form import Form


def numbered(name: str, most: int) -> list[str]:
    return [name, *(f"{name}{number}" for number in range(2, most + 1))]


REFERENCES = numbered("reference", limits.REFERENCES)


def text_fields(candidate: str, reference: str) -> Fields:
    return {"candidate": candidate, **dict.fromkeys(REFERENCES, ""), "reference": reference}


def carry_over(form: Form) -> None:
    """Text that the visitor edited follows them between the text pages."""
    names = [name for name in ["candidate", *REFERENCES] if name in form.state.fields]
    source, texts = st.session_state.get("edited-texts", (form.state.page, {}))
    if form.state.arrived and not form.state.linked and source != form.state.page:
        form.apply({**texts, "lesson": ""})
    if form.state.changes.keys() & names:
        st.session_state["edited-texts"] = form.state.page, {name: form[name] for name in names}
    elif source == form.state.page:
        st.session_state.pop("edited-texts", None)


def text_boxes(form: Form, names: list[str], label: str, hint: str, fewest: int = 1) -> list[str]:
    """As many boxes as are filled or were asked for. Empty ones at the end are not returned."""
    asked = f"{form.state.page}/boxes/{names[0]}"
    filled = max((n for n, name in enumerate(names, 1) if form[name].strip()), default=0)
    lesson, wanted = st.session_state.get(asked, ("", 0))
    count = max(fewest, filled, wanted if lesson == form["lesson"] else 0)

    def resize(size: int) -> None:
        st.session_state[asked] = form["lesson"], size
        form.set(**dict.fromkeys(names[size:], ""))

    st.session_state[asked] = form["lesson"], count
    for number, name in enumerate(names[:count], 1):
        title = f"{label} {number}" if count > 1 else label
        form.area(name, title + hint if number == 1 else title)
    with st.container(horizontal=True):
        if count < len(names):
            st.button(f"Add a {label.lower()}", on_click=resize, args=[count + 1], size="small")
        if count > fewest:
            remove = f"Remove {label.lower()} {count}"
            st.button(remove, on_click=resize, args=[count - 1], size="small", type="tertiary")
    return [form[name] for name in names[: max(filled, fewest)]]


def reference_boxes(form: Form) -> list[str]:
    return text_boxes(form, REFERENCES, "Reference", ": what a person wrote")


def text_inputs(form: Form) -> tuple[str, list[str]]:
    carry_over(form)
    return form.area("candidate", "Candidate: what the model wrote"), reference_boxes(form)


def open_pair(
    name: str,
    candidate: str,
    references: Sequence[str],
    pages: Mapping[str, Mapping[str, str]],
    *,
    new_tab: bool = False,
) -> None:
    """Links that open one candidate on each of these pages, with its settings."""
    pair = {"candidate": candidate, **dict(zip(REFERENCES, references, strict=False))}
    for page, settings in pages.items():
        label, query = f"{name} in {catalog()[page].menu}", {**pair, **settings}
        if new_tab and len(link := f"{page}?{urlencode(query)}") <= LONGEST_LINK:
            st.link_button(f"{label}, in a new tab", link, type="tertiary")
        else:
            st.page_link(catalog()[page].script, label=f"{label} →", query_params=query)
