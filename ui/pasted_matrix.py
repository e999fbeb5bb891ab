"""A pasted confusion matrix, and the means to correct how it was read."""

from metrics.classification.labels import choose_positive
from metrics.reading.matrices import Matrix, binary_counts, read_matrix

from . import show
from .form import Form
from .state import Fields, switch

MATRIX_FIELDS: Fields = {"matrix": "", "transpose": switch()}


def matrix_box(form: Form) -> None:
    label = "A matrix from scikit-learn, pandas, R, Markdown or a spreadsheet"
    form.area("matrix", label, 110, placeholder="[[45  5]\n [10 40]]")
    form.toggle("transpose", "Transpose: swap actual and predicted")


def pasted_matrix(form: Form) -> Matrix:
    matrix = read_matrix(form["matrix"])
    return matrix.transposed() if form.is_on("transpose") else matrix


def paste_counts(form: Form) -> list[str]:
    """Fill the four counts from a pasted matrix, if there is one. Returns how it was read."""
    section = show.fold(
        "Paste a matrix", "paste", opens_for=form.opened if form["matrix"] else None
    )
    if section:
        with section:
            matrix_box(form)
    if not form["matrix"].strip():
        return []
    matrix = pasted_matrix(form)
    named = [name for name in (form["positive_class"], matrix.positive) if name in matrix.labels]
    positive = named[0] if named and named[0] else choose_positive(matrix.labels[:2])[0]
    form.set(**binary_counts(matrix, positive))
    if all(label.isdecimal() for label in matrix.labels):
        form.set(positive="positive", negative="negative")
    else:
        form.set(positive=positive, negative=next(x for x in matrix.labels if x != positive))
    if section:
        with section:
            form.inherit({"positive_class": positive})
            form.select("positive_class", "Positive class", {name: name for name in matrix.labels})
    return [f"{matrix.how} Class “{positive}” is positive."]
