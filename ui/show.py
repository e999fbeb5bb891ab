"""Helpers that draw the small elements of every page. Visitors' text is always escaped."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

import pyarrow as pa
import streamlit as st
from markupsafe import Markup

from metrics import InputError
from metrics.core.evidence import Chart, Evidence
from metrics.core.outline import Tile
from metrics.core.terms import Step
from metrics.render.charts import spec_of
from metrics.render.html import evidence_html, formula_html, tiles_html
from metrics.render.templating import html

from .runtime import DeltaGenerator
from .state.history import history

# The charts that this rerun has drawn, while a page collects them for its Export expander.
drawn_charts: ContextVar[list[Chart]] = ContextVar("drawn_charts")
# The column of the result, in which a visitor looks for a sign that their file is being read.
answer_column: ContextVar[DeltaGenerator] = ContextVar("answer_column")


class PostponedError(Exception):
    """Raised when heavy work is waiting for a click on its button, which has been drawn."""


@dataclass
class _Verbatim:
    """HTML that `st.html` uses unchanged. It would search a string for indentation to remove."""

    text: str

    def _repr_html_(self) -> str:
        return self.text


def markup(*parts: Markup, **options: Any) -> None:
    """Draw pieces of HTML as a single element, which is faster than one element for each."""
    if joined := "".join(parts):
        st.html(_Verbatim(joined), **options)


def heading(title: str, says: str = "", level: int = 2) -> None:
    markup(html("dashboard.heading", title, says, level))


def paragraph(text: str, look: str = "", role: str = "") -> None:
    markup(html("dashboard.paragraph", text, look, role))


def aside(text: str) -> None:
    paragraph(text, "aside")


def notes(texts: Iterable[str]) -> None:
    markup(html("explanation.notes", texts))


def tiles(results: Sequence[Step]) -> None:
    markup(tiles_html([Tile(result) for result in results]))


def formulas(steps: Iterable[Step]) -> None:
    markup(*map(formula_html, steps))


def _as_tables(charts: Sequence[Chart]) -> dict[int, pa.Table]:
    """Return each dataset as a table, by the id of its rows. Linked charts share their rows."""
    datasets = {id(rows): rows for each in charts for rows in each.datasets.values()}
    return {key: pa.Table.from_pylist(list(rows)) for key, rows in datasets.items()}


def chart(drawn: Chart, on_click: Callable[..., None] | None = None) -> None:
    """Draw a chart. `on_click` is called with the fields of a clicked point as keywords."""
    _chart(drawn, _as_tables([drawn]), on_click)


def _chart(
    drawn: Chart, tables: dict[int, pa.Table], on_click: Callable[..., None] | None = None
) -> None:
    drawn_charts.get([]).append(drawn)
    options: dict[str, Any] = {}
    if on_click:

        def clicked() -> None:
            for point in st.session_state[drawn.design]["selection"].get("picked", []):
                on_click(**point)

        options = {"key": drawn.design, "on_select": clicked, "selection_mode": "picked"}
    datasets = {name: tables[id(rows)] for name, rows in drawn.datasets.items()}
    spec = {**spec_of(drawn), "datasets": datasets}
    st.vega_lite_chart(spec, width="stretch", alt=drawn.description, **options)


def charts_apart(pieces: Sequence[Evidence]) -> tuple[list[Chart], list[Evidence]]:
    """Separate the charts, which are Streamlit elements, from the evidence that is HTML."""
    charts = [piece for piece in pieces if isinstance(piece, Chart)]
    return charts, [piece for piece in pieces if not isinstance(piece, Chart)]


def evidence(*pieces: Evidence) -> None:
    charts, others = charts_apart(pieces)
    if others:
        markup(html("dashboard.group", "evidence", map(evidence_html, others)))
    tables = _as_tables(charts)
    for each in charts:
        _chart(each, tables)


class IncompleteError(InputError):
    """Raised when the visitor has made no mistake, but has yet to give part of the input."""


def problem(message: str, is_request: bool = False) -> None:
    paragraph(message, "problem", "status" if is_request else "alert")


@contextmanager
def problems_in_place() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        problem(str(error))
    except PostponedError:
        pass


@contextmanager
def progress(task: str) -> Iterator[Callable[[float], object]]:
    """Yield a callback that draws a progress bar, and remove the bar when the work ends."""
    place = st.empty()
    try:
        yield lambda share: place.progress(min(share, 1.0), f"{task}: {share:.0%}")
    finally:
        place.empty()


@contextmanager
def reading_spinner() -> Iterator[None]:
    """Show a spinner and the elapsed time above the result once reading takes half a second."""
    with answer_column.get(nullcontext()), st.spinner("Reading your file", show_time=True):
        yield


def gives_result(name: str = "") -> DeltaGenerator:
    """Return a container for content that reveals the result, which Present mode hides at first."""
    return st.container(key=f"gives-result{name}")


def expander(label: str, name: str, opens_for: object = None) -> DeltaGenerator | None:
    """Draw an expander. Return None while it is closed, so that its content costs nothing.

    It opens by itself once for each new value of `opens_for`.
    """
    key = f"{st.session_state['page']}-expander-{name}"
    if opens_for is not None and st.session_state.get(f"{key}/for") != opens_for:
        st.session_state.update({key: True, f"{key}/for": opens_for})
    section = st.expander(label, key=key, on_change="rerun")
    open_expanders = history().latest[st.session_state["page"]].open_expanders
    if not section.open:
        open_expanders.discard(key)
        return None
    open_expanders.add(key)
    return section
