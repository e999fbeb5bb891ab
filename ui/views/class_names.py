"""What happens to a confusion matrix when its class names are edited.

Classes are renamed by position. Counts move only when the new list holds all the names of an
earlier one, and they are never dropped unless the visitor agrees.
"""

from collections.abc import Sequence
from typing import NamedTuple

from metrics import Question, checks
from metrics.checks import quoted
from metrics.core.values import joined, plural
from metrics.questions import Option

from ..widgets.grid import Cells

# A list of names counts as finished after this long without an edit, or when an edit does more than
# append to it.
TYPING_SECONDS = 3


class Named(NamedTuple):
    """A matrix with a different name for each class."""

    names: list[str]
    counts: Cells


class Naming(NamedTuple):
    """Every matrix since the counts were last edited, and the newest edit of the names."""

    earlier: list[Named]
    text: str = ""
    typed_at: float = 0
    # Whether that edit made the last of `earlier`.
    is_newest: bool = False


def split_names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]


def grid_text(counts: Sequence[Sequence[object]]) -> str:
    return "; ".join(
        " ".join("".join(str(n).replace(";", "").split()) or "0" for n in row) for row in counts
    )


def _arranged(counts: Cells, places: Sequence[int | None]) -> Cells:
    """Return the rows and columns at these places. None is a new class, which has no cases."""
    return [
        ["0" if row is None or column is None else counts[row][column] for column in places]
        for row in places
    ]


def _places_of(names: Sequence[str], among: Sequence[str]) -> list[int | None]:
    return [among.index(name) if name in among else None for name in names]


def _cases_outside(counts: Cells, kept: Sequence[int | None]) -> int:
    """Count the cases in the rows and columns that are not `kept`. An invalid count adds one."""
    numbers = (
        checks.parse_number(count)
        for row, line in enumerate(counts)
        for column, count in enumerate(line)
        if row not in kept or column not in kept
    )
    return sum(1 if number is None else abs(int(number)) for number in numbers)


def _named(earlier: Sequence[Named], names: list[str]) -> Named | None:
    """Return the matrix under these names, or None if they are too few or repeat."""
    if len(set(names)) < max(len(names), 2):
        return None
    for known in reversed(earlier):
        if len(set(known.names)) == len(known.counts) and set(known.names) <= set(names):
            return Named(names, _arranged(known.counts, _places_of(names, known.names)))
    counts = earlier[-1].counts
    if len(names) < len(counts):
        return None
    places = [place if place < len(counts) else None for place in range(len(names))]
    return Named(names, _arranged(counts, places))


def renamed(naming: Naming, text: str, typed_at: float) -> Naming:
    """Apply one edit of the names. They arrive as they are typed, so a list may be unfinished."""
    is_typing_on = text.startswith(naming.text) and typed_at - naming.typed_at < TYPING_SECONDS
    earlier = naming.earlier[:-1] if naming.is_newest and is_typing_on else naming.earlier
    named = _named(earlier, split_names(text))
    return Naming([*earlier, named] if named else earlier, text, typed_at, bool(named))


def ask_before_dropping(matrix: Named, names: list[str]) -> Question:
    """Return the question for a list that names fewer classes than the matrix has."""
    size, options = len(matrix.counts), []
    kept: list[int | None] = list(range(len(names)))
    dropped = (
        "the last class" if size == len(names) + 1 else f"the last {size - len(names)} classes"
    )
    if len(matrix.names) == size:
        options.append(Option(f"Keep all {size} classes", {"labels": ", ".join(matrix.names)}))
        if set(names) <= set(matrix.names):
            kept = _places_of(names, matrix.names)
        dropped = joined([quoted(x) for place, x in enumerate(matrix.names) if place not in kept])
    cases = plural(_cases_outside(matrix.counts, kept), "case")
    smaller = {"grid": grid_text(_arranged(matrix.counts, kept))}
    return Question(
        f"The matrix has {size} classes, and the list names {len(names)}. Type the other names, or "
        "remove a class. That also removes every case in its row and its column.",
        [Option(f"Remove {dropped}, with {cases}", smaller), *options],
    )
