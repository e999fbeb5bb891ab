"""The expander that shows this input under every library's defaults."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from metrics import Explanation
from metrics.core.evidence import Table
from metrics.core.values import decimal
from metrics.diagnosis.libraries import Elsewhere, in_other_libraries
from metrics.registry import record_of
from metrics.render.plain import out_of_100
from metrics.reproduce import reproduce

from .. import show
from ..heavy import heavy
from ..state import Fields
from ..widgets.form import Form
from .code import show_reproduction

LIBRARY_FIELDS: Fields = {"library": ""}


def other_libraries(form: Form, e: Explanation[object]) -> None:
    asked = e.metric, e.inputs, e.settings
    with show.problems_in_place():
        work = partial(in_other_libraries, e)
        _show_them(form, e, heavy(form, "libraries", asked, "Scoring as each library", work))


def _show_them(form: Form, e: Explanation[object], found: Sequence[Elsewhere]) -> None:
    keys = record_of(e).usual_results(e)
    rows = []
    for preset, there, causes in found:
        scores = [decimal(there[key].value) if there else "–" for key in keys]
        if there and (scaled := out_of_100(there)):
            scores[0] += f" ({scaled})"
        rows.append((preset, *scores, "; then ".join(causes) or "the same as here"))
    columns = ("preset", *(e[key].title for key in keys), "what makes the difference")
    show.evidence(Table(columns, rows, kind="words"))

    able = {preset: there for preset, there, _ in found if there and preset != "textbook"}
    if able:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            library = form.select("library", "Code for", {name: name for name in able}, width=260)
            form.button("Use its settings here", able[library].settings)
        show_reproduction(reproduce(able[library]), "in-another-library.py")
