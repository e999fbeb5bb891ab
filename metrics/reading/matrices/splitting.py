"""Splitting the lines of a pasted matrix into cells."""

import re

from ..delimited import Rows
from .matrix import AXIS_PREFIX, is_count

# Stands for a space within a class's name while its line is split at spaces.
_GLUE = "\0"


def _glued(lines: list[str]) -> list[str] | None:
    """Return the lines with the spaces inside class names replaced by `_GLUE`, or None.

    A name with a space is told from two cells because it heads both a row and a column.
    """
    words = [line.split() for line in lines]
    for size in range(2, min(len(words[-1]), len(words))):
        names = [" ".join(row[:-size]) for row in words[-size:]]
        header = " ".join(words[-size - 1])
        if header.endswith(" ".join(names)) and all(names):
            for name in sorted(names, key=len, reverse=True):
                lines = [line.replace(name, name.replace(" ", _GLUE)) for line in lines]
            return lines
    return None


def split_cells(lines: list[str]) -> Rows:
    whole = "\n".join(lines)
    # 1,000 among spaces is one count.
    commas = "," in re.sub(r"(?<=\d),(?=\d{3}\b)", "", whole) or not re.search(r"\d +\d", whole)
    separator = next((s for s in "\t|;" if s in lines[-1]), "," if commas and "," in whole else " ")
    if separator == " " and len(lines) <= 50 and (glued := _glued(lines)):
        return [[cell.replace(_GLUE, " ") for cell in line.split()] for line in glued]
    # Every row of "Actual 1  10  40" starts with that word, but only one starts with TRUE.
    has_prefixes = all(AXIS_PREFIX.match(line.strip()) for line in lines[-2:])
    if separator == " " and (has_prefixes or not all(map(is_count, set(lines[-1].split()[1:])))):
        separator = "  "
    rows = [[cell.strip(' \t"*') for cell in line.split(separator)] for line in lines]
    if separator == "\t" and "Grand Total" in whole:  # An Excel pivot table leaves zeros blank.
        rows = [[cell or "0" for cell in row] if is_count(row[-1]) else row for row in rows]
    return [list(filter(None, row)) for row in rows]
