"""The fields that hold a visitor's answers about how an input is read, and boxes to change them."""

from collections.abc import Collection

from metrics.core.explanation import Arguments
from metrics.reading.cells import MISSING
from metrics.reading.kinds import AS_CLASSES
from metrics.reading.label_sets import SEPARATOR_NAMES

from ..state import Fields, Options
from .form import Form

_UNANSWERED = "detect it, and ask if it is unclear"
# Each key is also the name of a keyword argument and of a command-line flag. Its value is the
# widget's label and a label for each answer.
_ANSWERS: dict[str, tuple[str, dict[str, str]]] = {
    "merge": (
        "Look-alike labels, such as Spam and spam",
        {"true": "one class", "false": "different classes"},
    ),
    "missing": ("A label such as NA or nan", {value: x.lower() for value, x in MISSING.items()}),
    "as_classes": (
        "Cells that look like lists, tags or measurements",
        {"false": "ask", "true": AS_CLASSES.lower()},
    ),
    "frequencies": (
        "A column such as n or count",
        {"true": "counts each row’s cases", "false": "is not used"},
    ),
    "group": ("Rows that have the same text", {"true": "one review", "false": "different reviews"}),
    "separator": ("Between a cell’s labels", {x: y.lower() for x, y in SEPARATOR_NAMES.items()}),
    "positions": ("Verdicts such as A and B name", {"true": "positions", "false": "models"}),
    "totals": ("A last row and column of sums", {"true": "totals", "false": "a class"}),
    "ids": ("An id at the start or end of each line", {"true": "is an id", "false": "is a word"}),
    "join": ("Each file holds", {"false": "a segment on each line", "true": "one whole text"}),
}
_VALUES: dict[str, object] = {"true": True, "false": False}


def answer_fields(*names: str) -> Fields:
    fields = {}
    for name in names:
        labels = _ANSWERS[name][1]
        # Where "no" comes first, it is the default, and the field has no unanswered state.
        fields[name] = Options(
            labels if next(iter(labels)) == "false" else {"": _UNANSWERED, **labels}
        )
    return fields


def answers(form: Form, names: Collection[str]) -> Arguments:
    """Return the answers that the visitor has given, as keyword arguments."""
    given = {name: form[name] for name in names if name in form.state.fields and form[name]}
    return {name: _VALUES.get(value, value) for name, value in given.items()}


def answer_boxes(form: Form, names: Collection[str], only_given: bool = False) -> None:
    for name in names:
        if name in form.state.fields and not (
            only_given and form[name] == form.state.defaults[name]
        ):
            form.select(name, _ANSWERS[name][0])
