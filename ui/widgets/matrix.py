"""A pasted confusion matrix, and the means to correct how it was read."""

from collections.abc import Collection

from metrics.reading.matrices import Matrix, read_matrix

from ..state import Data, Fields, switch
from .answers import answer_boxes, answer_fields, answers
from .form import Form
from .slots import remember_reading

MATRIX_FIELDS: Fields = {
    "matrix": Data("", "rows"),
    "transpose": switch(),
    **answer_fields("totals"),
}


def matrix_box(form: Form, resets: Collection[str] = ()) -> None:
    """Draw the text area for a pasted matrix, and the options for reading it.

    A new paste resets Transpose, the answer about totals, and the fields in `resets`.
    """

    def paste(text: str) -> None:
        is_first = not form.state.values["matrix"] and form.state.is_changed(form.state.input)
        form.state.edit(
            {"matrix": text, **form.defaults(["transpose", "totals", *resets])}, is_first
        )

    label = "A confusion matrix from scikit-learn, pandas, R, Markdown or a spreadsheet"
    form.area("matrix", label, 110, on_edit=paste, placeholder="[[45  5]\n [10 40]]")
    form.toggle("transpose", "Transpose: swap actual and predicted")
    answer_boxes(form, ["totals"], only_given=True)


def pasted_matrix(form: Form) -> Matrix:
    def read() -> Matrix:
        matrix = read_matrix(form["matrix"], **answers(form, ["totals"]))
        return matrix.transposed() if form.is_on("transpose") else matrix

    return remember_reading("matrix", [form[name] for name in MATRIX_FIELDS], read)
