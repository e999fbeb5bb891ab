"""Four counts as a confusion matrix: typed into boxes or pasted, and varied in what-ifs."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from metrics.classification.confusion import CELLS, MEANINGS, Confusion
from metrics.classification.counts.what_if import trade_mistakes
from metrics.classification.labels import choose_positive
from metrics.reading.matrices import binary_counts, check_two_classes
from metrics.render.templating import html

from .. import show
from ..charts.landscape import landscape
from ..charts.prevalence import prevalence_chart
from ..widgets.form import Form
from ..widgets.matrix import matrix_box, pasted_matrix

_PASTE = ["matrix", "transpose", "totals", "positive_class"]


def matrix_inputs(form: Form) -> dict[str, str]:
    names = [form[side].strip() or side for side in ("positive", "negative")]
    show.markup(html("views.matrix_sides", names))
    for cell, meaning in MEANINGS.items():
        label = f"{meaning.capitalize()} ({cell.upper()})"
        form.text(cell, label, help=CELLS[cell].capitalize(), resets=_PASTE)
    return {cell: form[cell] for cell in MEANINGS}


def name_inputs(form: Form) -> None:
    # A paste that names its classes would name them again, so a typed name ends it.
    resets = _PASTE if form.state.input.memo.get("paste has names") else []
    with st.container(horizontal=True, wrap=False):
        form.text("positive", "What you look for", resets)
        form.text("negative", "Everything else", resets)


def paste_fold(form: Form) -> DeltaGenerator | None:
    opens_for = form.state.opened if form["matrix"] else None
    return show.fold("Paste a matrix, or name the classes", "paste", opens_for)


def paste_counts(form: Form, section: DeltaGenerator | None) -> list[str]:
    """Fill the four counts from a pasted matrix, if there is one. Returns how it was read."""
    if section:
        with section:
            matrix_box(form, resets=["positive_class"])
    if not form["matrix"].strip():
        return []
    matrix = pasted_matrix(form)
    named = [name for name in (form["positive_class"], matrix.positive) if name in matrix.labels]
    check_two_classes(matrix)
    asks = "Which class is positive, the one that the model looks for?"
    positive = choose_positive(matrix.labels, asks, next(iter(named), None), "positive_class")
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


def what_ifs(c: Confusion) -> None:
    show.aside("The large dots are your counts; the lines through them are what-ifs.")
    left, right = st.columns(2, gap="medium")
    with left:
        show.heading(
            "What if misses became false alarms?",
            "Along the dashed line the number of mistakes stays the same. To the right, misses "
            "turn into false alarms. Each grey line joins points of equal F1.",
            level=3,
        )
        landscape(c.precision, c.recall, trade_mistakes(c))
        if not (c.precision.defined and c.recall.defined):
            show.aside("Your counts have no dot here: precision or recall is undefined.")
    with right:
        show.heading(
            f"What if “{c.positive}” were rarer?",
            "The same model on other populations: it finds the same share of positives (recall) "
            "and clears the same share of negatives (specificity).",
            level=3,
        )
        if c.recall.defined and c.specificity.defined:
            prevalence_chart(c)
        else:
            show.aside("This needs at least one case of each class.")
