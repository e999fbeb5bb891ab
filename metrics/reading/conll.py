"""CoNLL columns: a token and its tags on each line, and a blank line after each sentence."""

import re
from collections import Counter

from .. import checks, limits
from ..checks import InputError, quoted
from ..core.values import plural
from .sheet import Sheet
from .sizes import check_cells, count_words

TAG = re.compile(r"O|[BIESLU](?:[-_]\S+)?")
_DOCUMENT = "-DOCSTART-"
_SAMPLE = 200


def _cells(line: str) -> list[str]:
    """Split a line into cells at tabs or, if it has none, at plain spaces.

    A token may be a no-break space, or contain a plain space if tabs separate the cells.
    """
    if "\t" in line:
        return [cell.strip(" ") for cell in line.rstrip(" \t").split("\t") if cell]
    return list(filter(None, line.split(" ")))


def _has_tag(cells: list[str]) -> bool:
    return any(map(TAG.fullmatch, " ".join(cells[1:]).split()))


def _first_lines(text: str) -> list[str]:
    lines = text[:100_000].split("\n")
    return [x for x in lines if x.strip() and not x.startswith(("#", _DOCUMENT))][:_SAMPLE]


def is_conll(text: str) -> bool:
    """Return whether a text is in CoNLL columns, and not JSON or a table such as CSV.

    A comma can be a token, so a text is a table only if most of its lines have a separator.
    """
    if re.match(r'\s*+(\{\s*+"|\[\s*+[\[{])', text):
        return False  # It is JSON.
    lines = _first_lines(text)
    separated = sum(bool(re.search(r"[,;|]", line.strip()[1:])) for line in lines)
    return separated <= len(lines) / 2 and any(_has_tag(_cells(line)) for line in lines)


def _check_tokens(text: str) -> None:
    """Refuse a file with too many tokens: lines that are not blank, comments or headings."""
    if text.count("\n") <= limits.ROWS:
        return
    others = text.count("\n#") + text.count(_DOCUMENT) + _SAMPLE
    if count_words(text.replace(" ", "").replace("\t", "")) - others > limits.ROWS:
        raise InputError(f"The file has more than the limit of {limits.ROWS:,} tokens.")
    checks.at_most(text.count("\n"), 2 * limits.ROWS, "The file", "lines")


def conll_sheet(text: str, notes: list[str]) -> Sheet:
    """Read CoNLL columns into a Sheet, in which a gap in the row numbers ends a sentence."""
    _check_tokens(text)
    first = [cells for cells in map(_cells, _first_lines(text)) if _has_tag(cells)]
    width = Counter(map(len, first)).most_common(1)[0][0]
    checks.at_most(width, limits.COLUMNS, "The file", "columns")
    check_cells(count_words(text) - width)
    names = [f"column {number}" for number in range(1, width + 1)]
    cells_in_a_row: list[str] = []
    numbers: list[int] = []
    skipped, sentence = Counter[str](), 0
    for number, line in enumerate(text.split("\n"), 1):
        if not (cells := _cells(line)):
            continue
        if cells[0] == _DOCUMENT:
            skipped[f"{_DOCUMENT} line"] += 1
        elif line.startswith("#") and not (len(cells) == width and _has_tag(cells)):
            skipped["comment"] += 1
        elif not numbers and not _has_tag(cells) and len(set(cells)) == len(cells) == width:
            names = cells
            notes.append(f"Line {number:,} was taken as the header.")
        elif not numbers and not _has_tag(cells) and len(cells) != width:
            skipped["title line"] += 1
        elif cells != names:
            if not numbers or numbers[-1] < number - 1:
                sentence += 1
            if len(cells) != width:
                raise InputError(
                    f"Line {number:,}, in sentence {sentence:,}, has "
                    f"{plural(len(cells), 'column')} where the others have {width}: "
                    f"{quoted(line)}. Each token needs one tag on each side."
                )
            cells_in_a_row += cells
            numbers.append(number)
    notes += [f"Skipped {plural(count, kind)}." for kind, count in skipped.items()]
    return Sheet({name: cells_in_a_row[i::width] for i, name in enumerate(names)}, numbers, notes)
