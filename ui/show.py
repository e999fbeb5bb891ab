"""Small things that every page draws. Visitors' text reaches the page only escaped."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from html import escape

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from metrics import InputError
from metrics.assets import asset
from metrics.render.html import evidence_html, formula_html, notes_html, tiles_html
from metrics.working.evidence import Evidence
from metrics.working.terms import Step

_patcher = st.components.v2.component(
    "patched", html='<div class="stHtml"></div>', js=asset("patch.js"), isolate_styles=False
)


def markup(html: str) -> None:
    """HTML that we made, with all text in it escaped."""
    if html:
        st.html(html)


def patched(html: str, key: str) -> None:
    """Like `markup`, for long HTML that each edit changes a little: only that is redrawn."""
    if html:
        _patcher(key=f"patched-{key}", data={"html": html})


def heading(title: str, says: str = "", level: int = 2) -> None:
    markup(f"<h{level}>{escape(title)}</h{level}>" + (f"<p>{escape(says)}</p>" if says else ""))


def paragraph(text: str, look: str = "") -> None:
    markup(f'<p class="{look}">{escape(text)}</p>')


def aside(text: str) -> None:
    paragraph(text, "aside")


def notes(texts: Iterable[str]) -> None:
    markup(notes_html(texts))


def tiles(results: Sequence[Step]) -> None:
    markup(tiles_html(results))


def formulas(steps: Iterable[Step]) -> None:
    markup("".join(map(formula_html, steps)))


def evidence(*pieces: Evidence, key: str | None = None) -> None:
    """With a key, it is patched."""
    html = f'<div class="evidence">{"".join(map(evidence_html, pieces))}</div>'
    if key:
        patched(html, key)
    else:
        markup(html)


def problem(message: str) -> None:
    markup(f'<p class="problem" role="alert">{escape(message)}</p>')


@contextmanager
def problems_in_place() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        problem(str(error))


@contextmanager
def progress(task: str) -> Iterator[Callable[[float], object]]:
    """A bar that appears at the first report, and goes when the work is done."""
    place = st.empty()
    try:
        yield lambda share: place.progress(min(share, 1.0), f"{task}: {share:.0%}")
    finally:
        place.empty()


def gives_result() -> DeltaGenerator:
    """A place for a picture that shows the result, which Present mode holds back."""
    return st.container(key="gives-result")


def fold(label: str, key: str, opens_for: object = None) -> DeltaGenerator | None:
    """A folded section, or None while it is closed: what it holds costs nothing until then.

    It opens by itself once for each new value of `opens_for`.
    """
    key = f"{st.session_state['page']}-fold-{key}"
    if opens_for is not None and st.session_state.get(f"{key}/for") != opens_for:
        st.session_state.update({key: True, f"{key}/for": opens_for})
    section = st.expander(label, key=key, on_change="rerun")
    return section if section.open else None
