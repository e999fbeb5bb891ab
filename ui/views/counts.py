"""Four counts as a confusion matrix: typed into boxes or pasted, and drawn as dots."""

import streamlit as st

from metrics.classification.confusion import CELLS, Confusion
from metrics.classification.labels import choose_positive
from metrics.reading.matrices import binary_counts
from metrics.render.templating import html
from metrics.working.terms import Derived, Step, roles

from .. import show
from ..widgets.form import Form
from ..widgets.matrix import matrix_box, pasted_matrix

MEANINGS = {"tp": "hits", "fn": "misses", "fp": "false alarms", "tn": "rightly cleared"}
MOST_DOTS = 200
_PASTE = ["matrix", "transpose", "positive_class"]


def matrix_inputs(form: Form) -> dict[str, str]:
    with st.container(key="matrix"):
        names = [form[side].strip() or side for side in ("positive", "negative")]
        show.markup(html("views.matrix_sides", names))
        for cell, meaning in MEANINGS.items():
            label = f"{cell.upper()}: {meaning}"
            form.text(cell, label, help=CELLS[cell].capitalize(), resets=_PASTE)
    return {cell: form[cell] for cell in MEANINGS}


def name_inputs(form: Form) -> dict[str, str]:
    # A paste that names its classes would name them again, so a typed name ends it.
    resets = _PASTE if form.state.input.memo.get("paste has names") else []
    with st.container(horizontal=True, wrap=False):
        return {
            "positive": form.text("positive", "What you look for", resets),
            "negative": form.text("negative", "Everything else", resets),
        }


def paste_counts(form: Form) -> list[str]:
    """Fill the four counts from a pasted matrix, if there is one. Returns how it was read."""
    section = show.fold("Paste a matrix", "paste", form.state.opened if form["matrix"] else None)
    if section:
        with section:
            matrix_box(form, resets=["positive_class"])
    if not form["matrix"].strip():
        return []
    matrix = pasted_matrix(form)
    named = [name for name in (form["positive_class"], matrix.positive) if name in matrix.labels]
    positive = named[0] if named and named[0] else choose_positive(matrix.labels[:2])[0]
    form.set(**binary_counts(matrix, positive))
    has_names = not all(label.isdecimal() for label in matrix.labels)
    form.state.input.memo["paste has names"] = has_names
    sample_names = form.defaults(["positive", "negative"])
    if has_names:
        form.set(positive=positive, negative=next(x for x in matrix.labels if x != positive))
    elif sample_names.items() <= form.state.values.items() and not form.state.edited_at(
        *sample_names
    ):
        form.set(positive="positive", negative="negative")
    if section:
        with section:
            form.inherit({"positive_class": positive})
            form.select("positive_class", "Positive class", {name: name for name in matrix.labels})
    return [f"{matrix.how} Class “{positive}” is positive."]


def _cases_per_dot(cases: int) -> int:
    sizes: list[int] = [factor * 10**power for power in range(13) for factor in (1, 2, 5)]
    return next(size for size in sizes if cases <= MOST_DOTS * size)


def dots(c: Confusion, score: Step) -> None:
    """Solid dots are above and below the fraction line, rings only below; the rest fade."""
    assert isinstance(score.formula, Derived)
    above, below = map(roles, score.formula.operands)
    size = _cases_per_dot(sum(c.counts.values()))
    looks = dict.fromkeys(below, "ring") | dict.fromkeys(above, "solid")
    cells = [(cell, n, MEANINGS[cell], looks.get(cell, "unused")) for cell, n in c.counts.items()]
    top, bottom = (" + ".join(x.upper() for x in CELLS if x in side) for side in (above, below))
    caption = f"{score.title} is the share of large dots ({bottom}) that are filled ({top})."
    if score is c.f1:
        caption += " Each hit counts twice."
    if size == 1:
        caption += " One dot is one case."
    else:
        caption += f" One dot is {size:,} cases; the last may be fewer."
    show.markup(html("views.dots", cells, size, caption))
