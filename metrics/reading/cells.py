"""Columns of text read as labels or as scores."""

import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

from .. import checks, limits
from ..checks import InputError, parse_number, quoted
from ..working.values import joined

_SPELLINGS_OF_A_CLASS = 50
_THOUSANDS_OR_DECIMAL = re.compile(r"\s*[+−-]?[1-9]\d{0,2},\d{3}\s*")
_ROUND_THOUSAND = re.compile(r"(?P<before>[+-]?[1-9]\d{0,2})(?P<mark>[.,])000")
_GROUPED = re.compile(r"\s*[+−-]?\d{1,3}(?:(?:,\d{3})+\.\d+|(?P<european>(?:\.\d{3})+,\d+))\s*")


def label_key(label: str, thousands: str = ",") -> str:
    """What Spam and "spam " have in common, or 1, 1.0 and True, or 3000 and 3,000.

    `thousands` are the marks that group digits where they could also be decimal marks.
    """
    key = " ".join(unicodedata.normalize("NFKC", label).replace("\u200b", "").casefold().split())
    key = {"true": "1", "false": "0"}.get(key, key)
    if (grouped := _ROUND_THOUSAND.fullmatch(key)) and grouped["mark"] in thousands:
        key = key.replace(grouped["mark"], "")
    whole = re.fullmatch(r"\+?(-?\d+)(?:[.,]0+)?", key.replace("−", "-"))
    return whole[1] if whole else key.removesuffix(".") or key


def _thousands_marks(columns: Sequence[set[str]]) -> str:
    """A comma, unless 0,000 shows it to be decimal; and any mark that parts 3.000 from 3."""
    marks = "" if any("0,000" in column for column in columns) else ","
    for column in columns:
        for grouped in filter(None, map(_ROUND_THOUSAND.fullmatch, column)):
            if grouped["before"] in column and f"0{grouped['mark']}000" not in column:
                marks += grouped["mark"]
    return marks


def _check_spellings(spellings: Collection[str]) -> None:
    """Comparing them is slow, so far too many are refused first. Merging may mend a few."""
    # One that is only somewhat too long may be a list of labels, which has words of its own.
    if (longest := max(map(len, spellings))) > limits.CHARACTERS:
        checks.at_most(longest, limits.NAME, "A label", "characters")
    if len(spellings) > _SPELLINGS_OF_A_CLASS * limits.CLASSES:
        raise InputError(
            f"The table has {len(spellings):,} different labels; the limit is "
            f"{limits.CLASSES:,} classes. Is one of its columns an id, a text or a score?"
        )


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
    _check_spellings(spellings)
    alike, thousands = defaultdict(list), _thousands_marks(list(map(set, columns)))
    for spelling, _ in spellings.most_common():
        alike[label_key(spelling, thousands)].append(spelling)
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
    if re.fullmatch(r"\s*+\[[^][]*+\]\s*", cell) and re.search(r"\d[\s,][^]]", cell):
        raise InputError(
            f"Row {row:,}: {quoted(cell)} holds a score for each class. Give that of the positive "
            "class alone, such as predict_proba(X)[:, 1]."
        )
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
