"""Confusion matrices as people paste them: from numpy, pandas, R, Markdown or a spreadsheet."""

import re
from dataclasses import dataclass, replace

from .. import checks, limits
from ..checks import InputError, quoted
from ..working.values import plural
from .cells import label_key
from .decoding import Source, decode, unfenced
from .delimited import Rows, is_rule

_MARGINS = {"all", "total", "totals", "sum", "grand total"}
_PREDICTED = r"pred(?:icted|ictions?|s)?|y_?pred|y_?hat|fit(?:ted)?"
_ACTUAL = r"actual|true|truth|reference|gold|obs(?:erved)?|y_?true|y_?test"
_AXIS_PREFIX = re.compile(rf"(?:{_PREDICTED}|{_ACTUAL})[ :_=]+(?=\S)", re.IGNORECASE)
_WRAPPERS = re.compile(r"(?:np|numpy)\.(?:u?int|float)\d*\(([^()]{0,40})\)")
_LONGEST = 8_000_000
_NORMALISED = (
    "This matrix holds shares, not counts. A normalised matrix has lost the sizes of the classes, "
    "which precision and accuracy need. Print it again without normalize=."
)


@dataclass(frozen=True)
class Matrix:
    """Rows are actual classes, columns predicted ones. `how` says why we think so."""

    labels: list[str]
    rows: list[list[int]]
    how: str
    positive: str | None = None

    def transposed(self) -> "Matrix":
        rows = [list(column) for column in zip(*self.rows, strict=True)]
        return replace(self, rows=rows, how=f"{self.how} Then, as you asked, the two were swapped.")


def _count(cell: str, row: int) -> int:
    exact = checks.parse_number(cell)
    if exact is not None and ("%" in cell or 0 < exact < 1):
        raise InputError(_NORMALISED)
    return checks.whole(cell, f"A count in row {row}")


def _is_count(cell: str) -> bool:
    return checks.parse_number(cell.replace(",", "")) is not None


def _counts(rows: Rows) -> list[list[int]]:
    checks.at_most(max(len(rows), *map(len, rows)), limits.CLASSES + 1, "The matrix", "classes")
    counts = [[_count(cell, n) for cell in row] for n, row in enumerate(rows, 1)]
    if all(sum(row) == 1 for row in counts) and all("." in cell for row in rows for cell in row):
        raise InputError(_NORMALISED)
    return counts


def _unlabelled(rows: Rows) -> Matrix:
    if len(rows) == 1 and len(rows[0]) == 4:
        how = "Four numbers in a row were read as scikit-learn’s ravel(): TN, FP, FN, TP."
        return Matrix(["0", "1"], _counts([rows[0][:2], rows[0][2:]]), how)
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows) or len(rows) < 2:
            raise InputError(
                "A confusion matrix is square, at least 2 × 2. This one has "
                f"{plural(len(rows), 'row')}, and row {number} has {len(row)} across."
            )
    counts = _counts(rows)
    how = "With no labels, it was read as scikit-learn prints it: rows actual, columns predicted."
    if len(counts) > 2 and _has_margins(counts):
        how += " The last row and column look like totals; if they are, remove them."
    return Matrix([str(i) for i in range(len(rows))], counts, how)


def _has_margins(counts: list[list[int]]) -> bool:
    return all(sum(line[:-1]) == line[-1] for line in [*counts, *zip(*counts, strict=True)])


def _cells(lines: list[str]) -> Rows:
    whole = "\n".join(lines)
    # 1,000 among spaces is one count.
    commas = "," in re.sub(r"(?<=\d),(?=\d{3}\b)", "", whole) or not re.search(r"\d +\d", whole)
    separator = next((s for s in "\t|;" if s in lines[-1]), "," if commas and "," in whole else " ")
    if separator == " " and (
        not all(map(_is_count, lines[-1].split()[1:])) or _AXIS_PREFIX.match(lines[-1].strip())
    ):
        separator = "  "
    rows = [[cell.strip(' \t"*') for cell in line.split(separator)] for line in lines]
    if separator == "\t" and "Grand Total" in whole:  # An Excel pivot table leaves zeros blank.
        rows = [[cell or "0" for cell in row] if _is_count(row[-1]) else row for row in rows]
    return [list(filter(None, row)) for row in rows]


def _class_name(cell: str) -> str:
    return _AXIS_PREFIX.sub("", cell, count=1) if _AXIS_PREFIX.match(cell) else cell


def _rows_are_predicted(above: Rows, corner: str, below: Rows, first_label: str) -> bool | None:
    """From what is written around the header; None if nothing names the axes."""
    if below:  # pandas: the corner names the columns, and the next line the rows
        names_rows, names_columns = " ".join(below[0]), corner
    else:
        names_rows, _, names_columns = re.sub(r"[/\\]", "\n", corner).partition("\n")
        names_columns += " ".join(above[-1]) if above else ""
    names_rows += " " + (first_label if _AXIS_PREFIX.match(first_label) else "")
    for text, words, predicted in [
        (names_rows, _PREDICTED, True),
        (names_rows, _ACTUAL, False),
        (names_columns, _PREDICTED, False),
        (names_columns, _ACTUAL, True),
    ]:
        if re.search(rf"(?<![a-z])(?:{words})(?![a-z])", text, re.IGNORECASE):
            return predicted
    return None


def _labelled(rows: Rows) -> Matrix:
    width = len(rows[-1]) - 1
    start = next(
        (i for i, row in enumerate(rows) if len(row) in (width, width + 1) and (len(row) > 1)), 0
    )
    header, rest = rows[start], rows[start + 1 :]
    if len(header) == width + 1 == len(rest) + 2 and all(map(_is_count, header[1:])):
        # Labels on the rows alone.
        header, rest = [row[0] for row in rows[start:]], rows[start:]
    below = [row for row in rest[:1] if len(row) == 1 and not _is_count(row[0])]
    body = rest[len(below) :]
    if not body or width < 1 or len(header) < width or any(len(row) != width + 1 for row in body):
        raise InputError(
            "This does not read as a confusion matrix: each row needs a count for every class."
        )
    spelled = {label_key(_class_name(row[0])): _class_name(row[0]) for row in body}
    across = [label_key(_class_name(cell)) for cell in header[-width:]]
    if len(spelled) < len(body) or len(set(across)) < width or not spelled.keys() & set(across):
        raise InputError(
            "The rows and the columns of a matrix must name the same classes, once each. "
            "Rename them, or paste the counts alone with the actual classes as rows."
        )
    counts, down = _counts([row[1:] for row in body]), list(spelled)
    how = ""
    if across[-1] in _MARGINS or down[-1] in _MARGINS:
        how = " Its totals were left out."
    if down[-1] in _MARGINS:
        _check_totals([list(column) for column in zip(*counts, strict=True)])
        counts, down = counts[:-1], down[:-1]
    if across[-1] in _MARGINS:
        _check_totals(counts)
        counts, across = [row[:-1] for row in counts], across[:-1]

    names = dict(zip(across, map(_class_name, header[-width:]), strict=False)) | spelled
    keys = list(dict.fromkeys(down + across))
    found = {
        (a, b): n
        for a, row in zip(down, counts, strict=True)
        for b, n in zip(across, row, strict=True)
    }
    flipped = _rows_are_predicted(rows[:start], " ".join(header[:-width]), below, body[0][0])
    square = [[found.get((b, a) if flipped else (a, b), 0) for b in keys] for a in keys]
    axes = {
        True: "Its headings say that rows are predicted and columns actual.",
        False: "Its headings say that rows are actual and columns predicted.",
        None: "Nothing names its sides, so rows were read as actual and columns as predicted.",
    }
    return Matrix([names[key] for key in keys], square, axes[flipped] + how)


def _check_totals(lines: list[list[int]]) -> None:
    if any(sum(line[:-1]) != line[-1] for line in lines):
        raise InputError("The totals of this matrix do not add up. Check it, or leave them out.")


def _decline(text: str) -> None:
    if all(word in text for word in ("precision", "recall", "support")):
        raise InputError(
            "This is a classification_report. Its rounded scores fit many different matrices, so "
            "the counts cannot be recovered. Paste confusion_matrix(y_true, y_pred) instead."
        )
    if "..." in text or "…" in text:
        raise InputError(
            "This matrix was printed with “...”, so some counts are missing. "
            "Print matrix.tolist() instead."
        )


def read_matrix(source: Source) -> Matrix:
    text = unfenced(decode(source, []))
    checks.at_most(len(text), _LONGEST, "The matrix", "characters")
    _decline(text)
    text = re.sub(r"(?m)^ ?#[#>] ?", "", text)
    positive = re.search(r"'Positive' Class : (.+)", text)
    # caret's statistics follow its matrix.
    text = re.split(r"Overall Statistics|Accuracy :|'Positive' Class", text, maxsplit=1)[0]
    text = _WRAPPERS.sub(r"\1", re.sub(r"\[\d+,\]|\[,\d+\]|(dtype|device)=[\w.':]+", "", text))

    if groups := re.findall(r"[\[(]([-+\d\s.,e%]*)[\])]", text):
        rows = [cells for group in groups if (cells := group.replace(",", " ").split())]
        if rows and (len(rows) > 1 or len(rows[0]) == 4 or "\n" not in text.strip()):
            return _unlabelled(rows)
    lines = text.split("\n" if "\n" in text.strip() else ";")
    lines = [line for line in lines if line.strip() and not is_rule(line)]
    rows = [row for row in _cells(lines) if row] if lines else []
    if not rows:
        raise InputError("The matrix is empty. Paste one, such as [[45 5] [10 40]].")
    body = rows[next((i for i, row in enumerate(rows) if any(map(_is_count, row))), 0) :]
    numeric = all(_is_count(cell) for row in body for cell in row)
    if numeric and not (len(body) > 2 and len(body[0]) == len(body[-1]) - 1 == len(body) - 1):
        matrix = _unlabelled(body)
        names = rows[-len(body) - 1] if len(rows) > len(body) else []
        if len(set(names)) == len(body) > 1 and rows[0] is names and "matrix" not in text.lower():
            matrix = replace(matrix, labels=[_class_name(name) for name in names])
    else:
        matrix = _labelled([row for row in rows if "matrix" not in " ".join(row).lower()] or rows)
    return replace(matrix, positive=positive[1].strip()) if positive else matrix


def is_matrix(data: bytes) -> bool:
    """Bracketed counts and scikit-learn's report say what they are; a grid needs to parse."""
    if re.match(rb"\s*(array\(|tensor\(|precision +recall|[\[(]\s*(np\.|\d))", data):
        return True
    try:
        return data.count(b"\n") <= limits.CLASSES + 40 and len(read_matrix(data).labels) > 1
    except InputError:
        return False


def binary_counts(matrix: Matrix, positive: str) -> dict[str, int]:
    if len(matrix.labels) != 2:
        raise InputError(
            f"This matrix has {len(matrix.labels)} classes, and this page takes two. "
            "The Many classes page takes more."
        )
    if positive not in matrix.labels:
        raise InputError(f"The matrix has no class {quoted(positive)}.")
    yes = matrix.labels.index(positive)
    (tp, fn), (fp, tn) = ([matrix.rows[i][j] for j in (yes, 1 - yes)] for i in (yes, 1 - yes))
    return {"tp": tp, "fp": fp, "fn": fn, "tn": tn}
