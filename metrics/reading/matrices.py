"""Confusion matrices as people paste them: from numpy, pandas, R, Markdown or a spreadsheet."""

import re
from dataclasses import dataclass, replace

from .. import checks, limits
from ..checks import InputError, quoted
from ..working.values import plural
from .cells import label_key
from .columns import side_of
from .decoding import Source, decode, unfenced
from .delimited import Rows, is_rule
from .named_counts import named_counts
from .printouts import bracketed_rows, check_has_counts, unwrapped

_MARGINS = {"all", "total", "totals", "sum", "grand total"}
_AXIS_PREFIX = re.compile(
    r"(?:pred(?:icted|ictions?|s)?|y_?pred|y_?hat|fit(?:ted)?|actual|true|truth|reference|gold"
    r"|obs(?:erved)?|y_?true|y_?test|real)[ :_=]+(?=\S)",
    re.IGNORECASE,
)
# Words that make a line above the counts a title, and not the names of the classes.
_TITLE = re.compile(
    r"(?i):\s*$|[=(]|\b(matrix|confusion|cm|results?|model|classifier|set|data|fold|epoch|run|output"
    r"|test|train(ing)?|validation|forest|regression|tree|bayes|boost(ing)?|svm|network)\b"
)
# Stands for a space within a class's name while its line is split at spaces.
_GLUE = "\0"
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
    if len(rows) > len(rows[0]) and all(sorted(row)[-2:] == ["0", "1"] for row in rows):
        raise InputError(
            "These rows are one-hot labels, not a confusion matrix. Give an actual and a "
            "predicted label for each case, such as the argmax of each row."
        )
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


def _glued(lines: list[str]) -> list[str] | None:
    """A name with a space heads both a row and a column, which tells it from two cells."""
    words = [line.split() for line in lines]
    for size in range(2, len(words[-1])):
        names = [" ".join(row[:-size]) for row in words[-size:]]
        header = " ".join(words[-size - 1]) if len(words) > size else ""
        if header.endswith(" ".join(names)) and all(names):
            for name in sorted(names, key=len, reverse=True):
                lines = [line.replace(name, name.replace(" ", _GLUE)) for line in lines]
            return lines
    return None


def _cells(lines: list[str]) -> Rows:
    whole = "\n".join(lines)
    # 1,000 among spaces is one count.
    commas = "," in re.sub(r"(?<=\d),(?=\d{3}\b)", "", whole) or not re.search(r"\d +\d", whole)
    separator = next((s for s in "\t|;" if s in lines[-1]), "," if commas and "," in whole else " ")
    if separator == " " and len(lines) <= 50 and (glued := _glued(lines)):
        return [[cell.replace(_GLUE, " ") for cell in line.split()] for line in glued]
    # Every row of "Actual 1  10  40" starts with that word, but only one starts with TRUE.
    has_prefixes = all(_AXIS_PREFIX.match(line.strip()) for line in lines[-2:])
    if separator == " " and (has_prefixes or not all(map(_is_count, lines[-1].split()[1:]))):
        separator = "  "
    rows = [[cell.strip(' \t"*') for cell in line.split(separator)] for line in lines]
    if separator == "\t" and "Grand Total" in whole:  # An Excel pivot table leaves zeros blank.
        rows = [[cell or "0" for cell in row] if _is_count(row[-1]) else row for row in rows]
    return [list(filter(None, row)) for row in rows]


def _class_name(cell: str) -> str:
    return _AXIS_PREFIX.sub("", cell, count=1) if _AXIS_PREFIX.match(cell) else cell


def _rows_are_predicted(
    above: Rows, corner: str, below: Rows, first_label: str, first_heading: str
) -> bool | None:
    """From what is written around the header; None if nothing names the axes."""
    if below:  # pandas: the corner names the columns, and the next line the rows
        names_rows, names_columns = " ".join(below[0]), corner
    else:
        names_rows, _, names_columns = re.sub(r"[/\\]", "\n", corner).partition("\n")
        names_columns += " " + " ".join(above[-1] if above else [])
    if prefix := _AXIS_PREFIX.match(first_label):
        names_rows += f" {prefix[0]}"
    if prefix := _AXIS_PREFIX.match(first_heading):
        names_columns += f" {prefix[0]}"
    if side := side_of(names_rows):
        return side == "model"
    if side := side_of(names_columns):
        return side == "gold"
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
    corner = " ".join(header[:-width])
    flipped = _rows_are_predicted(rows[:start], corner, below, body[0][0], header[-width])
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


def _with_names(rows: Rows, above: list[str]) -> Matrix:
    """Counts without labels on their rows. The lines above may name the classes and the columns."""
    matrix = _unlabelled(rows)
    names = _names_in(above[-1], len(matrix.labels)) if above else []
    if names:
        labels = list(map(_class_name, names))
        how = (
            "The names above it were taken as its classes, with rows actual and columns predicted."
        )
        matrix = replace(matrix, labels=labels, how=how)
    # Alone above the columns, a word such as "Actual" says what they are.
    headings = [line for line in above[-2:] if len(line.split()) == 1]
    headings += [prefix[0] for name in names if (prefix := _AXIS_PREFIX.match(name))]
    if headings and set(map(side_of, headings)) == {"gold"} and len(rows) > 1:
        how = "Its headings say that rows are predicted and columns actual."
        return replace(matrix.transposed(), how=how)
    return matrix


def _names_in(line: str, count: int) -> list[str]:
    """Empty unless the line lists that many different names."""
    if listed := re.fullmatch(r"(?i)\s*(?:labels|classes|class.names)\s*[=:](.+)", line):
        line = listed[1]
    elif _TITLE.search(line):
        return []
    line = line.strip(" \t[]()")
    ways = [
        re.findall(r"""['"]([^'"]+)['"]""", line),
        re.split(r"[\t,;|]| {2,}", line),
        line.split(),
    ]
    for way in ways:
        names = [name.strip() for name in way if name.strip()]
        if len(set(map(_class_name, names))) == len(names) == count:
            return names
    return []


def _from_brackets(rows: Rows, before: list[str]) -> Matrix:
    *above, first = before[0].rstrip(" \t\n[(").split("\n")
    labels = [text.strip(" \t\n[](),:|") for text in [first, *before[1:]]]
    if len(rows) > 1 and all(labels):
        header = (_names_in(above[-1], len(rows)) if above else []) or labels
        return _labelled(
            [header, *([label, *row] for label, row in zip(labels, rows, strict=True))]
        )
    return _with_names(rows, [line for line in [*above, first] if line.strip()])


def _from_lines(text: str) -> Matrix:
    lines = text.split("\n" if "\n" in text.strip() else ";")
    lines = [line for line in lines if line.strip() and not is_rule(line)]
    cells = _cells(lines) if lines else []
    rows = list(filter(None, cells))
    if not rows:
        raise InputError("The matrix is empty. Paste one, such as [[45 5] [10 40]].")
    start = next((i for i, row in enumerate(cells) if any(map(_is_count, row))), 0)
    body = list(filter(None, cells[start:]))
    numeric = all(_is_count(cell) for row in body for cell in row)
    if numeric and not (len(body) > 2 and len(body[0]) == len(body[-1]) - 1 == len(body) - 1):
        return _with_names(body, lines[:start])
    return _labelled([row for row in rows if "matrix" not in " ".join(row).lower()] or rows)


def read_matrix(source: Source) -> Matrix:
    printed = unfenced(decode(source, []))
    checks.at_most(len(printed), _LONGEST, "The matrix", "characters")
    check_has_counts(printed)
    text = unwrapped(printed)
    if named := named_counts(text):
        rows = _counts([[named["tn"], named["fp"]], [named["fn"], named["tp"]]])
        return Matrix(["0", "1"], rows, "The four counts were read by their names.", "1")
    in_brackets, before = bracketed_rows(text)
    matrix = _from_brackets(in_brackets, before) if in_brackets else _from_lines(text)
    positive = re.search(r"'Positive' Class : (.+)", printed)
    return replace(matrix, positive=positive[1].strip()) if positive else matrix


def is_matrix(data: bytes) -> bool:
    """Bracketed counts and the printouts of tools say what they are; a grid needs to parse."""
    start = rb"\s*(Out ?\[|<?tf\.Tensor|array\(|tensor\(|precision +recall|[\[(]\s*(np\.|\d))"
    if re.match(start, data) or re.search(
        rb"<-- classified as|Confusion Matrix and", data[:99_999]
    ):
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
