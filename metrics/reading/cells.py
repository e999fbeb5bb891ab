"""Columns of text read as labels or as scores."""

import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence

from ..checks import InputError, parse_number, quoted
from ..working.values import joined

_THOUSANDS_OR_DECIMAL = re.compile(r"\s*[+−-]?[1-9]\d{0,2},\d{3}\s*")
_GROUPED = re.compile(r"\s*[+−-]?\d{1,3}(?:(?:,\d{3})+\.\d+|(?P<european>(?:\.\d{3})+,\d+))\s*")


def label_key(label: str) -> str:
    """What Spam and "spam " have in common, or 1, 1.0 and True."""
    key = " ".join(unicodedata.normalize("NFKC", label).replace("\u200b", "").casefold().split())
    key = {"true": "1", "false": "0"}.get(key, key)
    whole = re.fullmatch(r"\+?(-?\d+)(?:[.,]0+)?", key.replace("−", "-"))
    return whole[1] if whole else key.removesuffix(".") or key


def labels(
    columns: Sequence[list[str]], numbers: Sequence[int], merge: bool, notes: list[str]
) -> list[list[str]]:
    """Columns of labels. Merging gives look-alikes their commonest spelling, and says so."""
    spellings: Counter[str] = Counter()
    for column in columns:
        spellings.update(column)
    if any(not spelling.strip() for spelling in spellings):
        row = min(
            n for c in columns for n, cell in zip(numbers, c, strict=True) if not cell.strip()
        )
        raise InputError(
            f"Row {row:,} lacks a label. Fill it in (None is a label), or remove the row."
        )
    alike = defaultdict(list)
    for spelling, _ in spellings.most_common():
        alike[label_key(spelling)].append(spelling)
    groups = [" = ".join(f"“{s[:30]}”" for s in group[:4]) for group in alike.values() if group[1:]]
    if groups:
        notes.append(f"{'Merged' if merge else 'Kept apart'} look-alike labels: {joined(groups)}.")
    if not merge:
        return list(columns)
    merged = {spelling: group[0].strip() for group in alike.values() for spelling in group}
    return [[merged[cell] for cell in column] for column in columns]


def _score(cell: str, row: int) -> float:
    if grouped := _GROUPED.fullmatch(cell):
        cell = cell.replace("." if grouped["european"] else ",", "")
    exact = parse_number(cell)
    if exact is None or abs(exact) > 1e300:
        found = f"{quoted(cell)} is not a finite number" if cell.strip() else "the score is missing"
        raise InputError(f"Row {row:,}: {found}. Fix the row, or remove it.")
    return float(exact)


def scores(column: list[str], numbers: Sequence[int], notes: list[str]) -> list[float]:
    commas = [cell for cell in column if "," in cell]
    if commas and all(map(_THOUSANDS_OR_DECIMAL.fullmatch, commas)):
        raise InputError(
            f"Row {numbers[column.index(commas[0])]:,}: the comma in {quoted(commas[0])} "
            "could mark thousands or decimals. Write the scores with a decimal point."
        )
    if commas and not all("." in cell for cell in commas):
        notes.append("Commas in the scores are decimal commas.")
    values = []
    for cell, row in zip(column, numbers, strict=True):
        try:
            value = float(cell.replace(",", "."))
        except ValueError:
            value = math.nan
        values.append(value if abs(value) <= 1e300 else _score(cell, row))
    if any("%" in cell for cell in column):
        notes.append("Percentages were divided by 100.")
        for cell, value, row in zip(column, values, numbers, strict=True):
            if "%" not in cell and abs(value) > 1:
                raise InputError(f"Row {row:,}: {quoted(cell)} has no % sign, but other scores do.")
    return values
