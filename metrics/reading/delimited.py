"""Rows of cells from CSV, TSV, Markdown or cells pasted from a spreadsheet."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import islice
from typing import NamedTuple

from .. import limits
from ..checks import InputError
from .sizes import MOST_LINES, check_cells, check_rows, count_words

Rows = list[list[str]]

SPACED = "Cells are split at spaces."
_SEPARATORS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars"}
_SAMPLE_ROWS = 200
csv.field_size_limit(limits.CHARACTERS * 10)


def _reader(text: str, separator: str, strict: bool = False) -> Iterable[list[str]]:
    spaced = separator != "\t"
    # A StringIO would take four bytes for each character.
    data = io.BytesIO(text.encode(errors="surrogatepass"))
    lines = io.TextIOWrapper(data, "utf-8", "surrogatepass", newline="")
    return csv.reader(lines, delimiter=separator, strict=strict, skipinitialspace=spaced)


class _Fit(NamedTuple):
    """How well a separator suits a text. The fields are compared in order, so the first decides."""

    reveals_header: bool
    share_cut_alike: float
    # In prose a comma or a semicolon has a space after it, and between cells it seldom has.
    is_bare: bool
    cells_in_first_row: int


def _share_cut_alike(rows: Rows) -> float:
    """Return the fraction of rows that have the commonest width of two or more cells."""
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return max(widths.values()) / len(rows) if widths else 0


def _fit(sample: str, separator: str, is_header: Callable[[list[str]], bool]) -> _Fit:
    rows = [row for row in islice(_reader(sample, separator), _SAMPLE_ROWS) if any(row)]
    without_decimal_commas = re.sub(r"\d,\d", "", sample)
    first = without_decimal_commas.lstrip().partition("\n")[0].split(separator)
    is_prose = separator in ";," and not re.search(f"{separator}(?! )", without_decimal_commas)
    return _Fit(any(map(is_header, rows[:30])), _share_cut_alike(rows), not is_prose, len(first))


def _is_spaced(lines: list[str], best: _Fit) -> bool:
    """Return whether spaces separate the cells, even if some cells contain another separator."""
    if best.reveals_header:
        return False
    # "1 0,95" is a label and a decimal comma, not "1 0" and "95".
    if all(re.fullmatch(r"\s*[^\s,;]+ +-?\d+,\d+%?\s*", x) for x in lines[1:] or lines):
        return True
    if best.share_cut_alike > 0.5:
        return False
    return not best.share_cut_alike or _share_cut_alike([line.split() for line in lines]) > 0.9


def _split(text: str, separator: str, notes: list[str]) -> Rows:
    rows: Rows = []
    try:
        rows.extend(islice(_reader(text, separator, strict=True), MOST_LINES + 1))
    except csv.Error as error:
        if separator == "\t":
            # Spreadsheets and scripts often write TSV without quoting its quotation marks.
            return [line.split("\t") for line in text.split("\n", MOST_LINES)]
        cause = "a quotation mark that does not close its cell"
        if "limit" in str(error):
            cause = f"a cell longer than the limit of {csv.field_size_limit():,} characters"
        raise InputError(f"Row {len(rows) + 1:,} has {cause}.") from None
    if len(rows) < text.count("\n") + 1 <= MOST_LINES:
        lines = text.split("\n")
        if separator == "\t" and len({line.count("\t") for line in lines if line}) == 1:
            # Every line is a whole row, so two stray quotation marks only seemed to pair up.
            return [line.split("\t") for line in lines]
        first = next(n for n, row in enumerate(rows, 1) if any("\n" in cell for cell in row))
        notes.append(f"Quoted cells run over several lines, first in row {first:,}.")
    return rows


def is_rule(line: str) -> bool:
    """Return whether a line is a rule, such as the |---|---| under a Markdown header."""
    return "--" in line and not line.strip(" \t|:+-")


def _markdown(text: str) -> Rows:
    return [
        [] if is_rule(line) else [cell.strip() for cell in line.strip().strip("|").split("|")]
        for line in text.split("\n", MOST_LINES)
    ]


def _check_cells(count: int) -> None:
    """Refuse a text that has too many cells even after allowing for a header and titles.

    The exact check follows once those rows are known.
    """
    check_cells(count - 3 * limits.COLUMNS)


def _sure_rows(text: str) -> int:
    """Return a lower bound on the number of rows, which is 0 if lines may not be rows.

    A row has one more cell than it has separators, so the two counts add up to the cells.
    """
    return 0 if '"' in text or "\n\n" in text else text.count("\n")


def _without_comments(
    rows: Rows, text: str, separator: str, is_header: Callable[[list[str]], bool]
) -> Rows:
    """Blank out each row that is a `#` comment. A hashtag in a row of cells is kept as data."""
    if not (comments := {line.strip() for line in re.findall(r"\n *+(#.*)", f"\n{text}")}):
        return rows
    for place, row in enumerate(rows):
        if not row or not row[0].startswith("#"):
            continue
        is_spaced = bool(re.match(r"#+(\s|$)", row[0]))
        is_prose = separator == " " or f"{separator} ".join(row).strip() in comments
        # numpy.savetxt puts a # before its header.
        names = list(filter(None, [row[0].lstrip("# "), *row[1:]]))
        if len(names) > 1 and all(is_header([name, name]) for name in names):
            rows[place] = names if separator == " " else [row[0].lstrip("# "), *row[1:]]
        elif (is_prose and (is_spaced or len(row) == 1)) or (is_spaced and not any(row[1:])):
            rows[place] = []
    return rows


def delimited_rows(text: str, is_header: Callable[[list[str]], bool], notes: list[str]) -> Rows:
    """Detect the separator, and split the text into rows of cells.

    Blank rows and comments stay as empty rows, so that each row keeps its number.
    """
    text = text.rstrip("\n")
    # Only within quotation marks does a line end without ending its row.
    if '"' not in text:
        check_rows(text.count("\n") + 1)
    sample = text[:100_000].rpartition("\n")[0] if len(text) > 100_000 else text
    sample = sample or text[:100_000]
    sample = re.sub(r"(?m)^ *+#+ .*\n?", "", sample) or sample
    lines = [line for line in sample.split("\n")[:_SAMPLE_ROWS] if line.strip()]
    if any("|" in line and is_rule(line) for line in lines[:10]):
        # A row has one bar more than it has cells.
        _check_cells(text.count("|") - text.count("\n"))
        notes.append("It is a Markdown table.")
        return _without_comments(_markdown(text), text, "|", is_header)

    if declared := re.match(r'"?sep=([\t;,|])"?\n', text):
        separator, text = declared[1], text[declared.end() - 1 :]
    else:
        fits = {separator: _fit(sample, separator, is_header) for separator in _SEPARATORS}
        separator = max(fits, key=fits.__getitem__)
        if _is_spaced(lines, fits[separator]):
            _check_cells(count_words(text))
            notes.append(SPACED)
            rows = [line.split() for line in text.split("\n", MOST_LINES)]
            return _without_comments(rows, text, " ", is_header)
    _check_cells(text.count(separator) + _sure_rows(text))
    notes.append(f"Cells are split at {_SEPARATORS[separator]}.")
    return _without_comments(_split(text, separator, notes), text, separator, is_header)
