"""The candidate and reference boxes."""

from collections.abc import Mapping, Sequence
from urllib.parse import urlencode

import streamlit as st

from metrics import limits

from .catalog import catalog
from .form import Form
from .state import LONGEST_LINK, Fields


def numbered(name: str, most: int) -> list[str]:
    return [name, *(f"{name}{number}" for number in range(2, most + 1))]


REFERENCES = numbered("reference", limits.REFERENCES)


def text_fields(candidate: str, reference: str) -> Fields:
    return {"candidate": candidate, **dict.fromkeys(REFERENCES, ""), "reference": reference}


def _carry_over(form: Form) -> None:
    """Text that the visitor edited follows them between the text pages."""
    names = ["candidate", *REFERENCES]
    source, texts = st.session_state.get("edited-texts", (form.page, {}))
    if form.arrived and not form.linked and source != form.page:
        form.set(**texts, lesson="")
    if form.changes.keys() & names:
        st.session_state["edited-texts"] = form.page, {name: form[name] for name in names}
    elif source == form.page:
        st.session_state.pop("edited-texts", None)


def text_boxes(form: Form, names: list[str], label: str, hint: str, fewest: int = 1) -> list[str]:
    """As many boxes as are filled or were asked for. Empty ones at the end are not returned."""
    asked = f"{form.page}/boxes/{names[0]}"
    filled = max((n for n, name in enumerate(names, 1) if form[name].strip()), default=0)
    lesson, wanted = st.session_state.get(asked, ("", 0))
    count = max(fewest, filled, wanted if lesson == form["lesson"] else 0)

    def resize(size: int) -> None:
        st.session_state[asked] = form["lesson"], size
        form.set(**dict.fromkeys(names[size:], ""))

    st.session_state[asked] = form["lesson"], count
    for number, name in enumerate(names[:count], 1):
        form.area(name, f"{label}{f' {number}' * (count > 1)}{hint * (number == 1)}")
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
    _carry_over(form)
    return form.area("candidate", "Candidate: what the model wrote"), reference_boxes(form)


def open_pair(
    name: str,
    candidate: str,
    references: Sequence[str],
    bleu: Mapping[str, str] | None = None,
    rouge: Mapping[str, str] | None = None,
    new_tab: bool = False,
) -> None:
    """Links that open one candidate on the BLEU and ROUGE pages, with these settings."""
    pair = {"candidate": candidate, **dict(zip(REFERENCES, references, strict=False))}
    for page, settings in ("bleu", bleu), ("rouge", rouge):
        label, query = f"{name} in {page.upper()}", {**pair, **(settings or {})}
        if new_tab and len(link := f"{page}?{urlencode(query)}") <= LONGEST_LINK:
            st.link_button(f"{label}, in a new tab", link, type="tertiary")
        else:
            st.page_link(catalog()[page].script, label=f"{label} →", query_params=query)
