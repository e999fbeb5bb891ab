"""Columns of labels and scores, read the same way from a file, a list, an array or a Series."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from .. import checks, limits
from ..checks import InputError, parse_number, quoted
from ..core.values import joined, plural
from ..questions import Option, Question
from .kinds import numbers_in, quoted_row
from .literals import literal_in
from .records import cell_of

Floats = NDArray[np.float64]
MISSING = {"drop": "Leave those rows out", "class": "Score it as a class"}

# −100 is the label with which PyTorch hides a position.
_MISSING_LABELS = {"n/a", "#n/a", "na", "<na>", "nan", "null", "?", "-100"}
_SPELLINGS_OF_A_CLASS = 50
_THOUSANDS_OR_DECIMAL = re.compile(r"\s*[+−-]?[1-9]\d{0,2},\d{3}\s*")
_ROUND_THOUSAND = re.compile(r"(?P<before>[+-]?[1-9]\d{0,2})(?P<mark>[.,])000")
_GROUPED = re.compile(r"\s*[+−-]?\d{1,3}(?:(?:,\d{3})+\.\d+|(?P<european>(?:\.\d{3})+,\d+))\s*")
_WRAPPED = re.compile(r"""\[\s*(['"\d-]|true|false)|(np\.|numpy\.|tensor\(|array\()""")


@dataclass(frozen=True, eq=False)
class Labels(Sequence[str]):
    """A column of labels, stored as the distinct `names` and each case's index into them.

    Once no question about the column is left, `answers` holds the keyword arguments that settled
    it, and no function asks again.
    """

    names: list[str]
    codes: NDArray[np.integer]
    answers: Mapping[str, object] | None = None

    def __len__(self) -> int:
        return len(self.codes)

    @overload
    def __getitem__(self, place: int) -> str: ...
    @overload
    def __getitem__(self, place: slice) -> list[str]: ...
    def __getitem__(self, place: int | slice) -> str | list[str]:
        if isinstance(place, slice):
            return list(map(self.names.__getitem__, self.codes[place].tolist()))
        return self.names[int(self.codes[place])]

    def __iter__(self) -> Iterator[str]:
        return iter(self[:])

    def tolist(self) -> list[str]:
        return self[:]

    @property
    def sizes(self) -> list[int]:
        sizes: list[int] = np.bincount(self.codes, minlength=len(self.names)).tolist()
        return sizes

    def renamed(self, names: Sequence[str]) -> "Labels":
        """Return the column with each class renamed to the name at its index in `names`.

        Classes that get the same name become one class.
        """
        places = {name: place for place, name in enumerate(dict.fromkeys(names))}
        if len(places) == len(names):
            return Labels(list(names), self.codes)
        return Labels(
            list(places), np.array([places[name] for name in names], np.int32)[self.codes]
        )

    def rows(self, kept: NDArray[np.integer]) -> "Labels":
        used, codes = np.unique(self.codes[kept], return_inverse=True)
        return Labels([self.names[code] for code in used], codes, self.answers)


def numeric_array(values: object, name: str) -> NDArray[Any] | None:
    """Return a one-dimensional numeric column as an array, or None for any other input.

    This avoids converting a million numbers to a list and back.
    """
    values = checks.unwrapped(values)
    if getattr(getattr(values, "dtype", None), "kind", "") not in ("b", "i", "u", "f"):
        return None
    array = np.asarray(values)
    if array.ndim != 1 or array.dtype == object:
        return None
    checks.at_most(len(array), limits.ROWS, name, "items")
    return array


def label_name(label: Any) -> str:
    """Return a label as text. 1 and 1.0 are one label, as they are in Python."""
    label = label.tolist() if hasattr(label, "tolist") else label
    if isinstance(label, bytes):
        return label.decode(errors="replace")
    if isinstance(label, list | tuple | set | frozenset | dict):
        return cell_of(label)
    return str(int(label) if isinstance(label, float) and label.is_integer() else label)


def _only_item(cell: str) -> str:
    """Return 1 for [1] or tensor(1), which is how a column of shape (n, 1) is printed."""
    value = literal_in(cell) if _WRAPPED.match(cell.lstrip()) else None
    if isinstance(value, list) and len(value) == 1:
        [value] = value
    return str(value) if isinstance(value, str | bool) else cell


def label_column(values: object, name: str) -> Labels:
    if isinstance(values, Labels):
        return values
    if (array := numeric_array(values, name)) is not None:
        different = np.unique(array)
        names, codes = different.tolist(), np.searchsorted(different, array)
    else:
        items = checks.listed(values, name)
        try:
            places = dict.fromkeys(items, 0)
        except TypeError:
            items = list(map(label_name, items))
            places = dict.fromkeys(items, 0)
        names = list(places)
        places.update(zip(names, range(len(names)), strict=True))
        codes = np.fromiter(map(places.__getitem__, items), np.int32, len(items))
    texts = [label if isinstance(label, str) else label_name(label) for label in names]
    if len(texts) <= limits.CLASSES and all(_only_item(text) != text for text in texts):
        texts = list(map(_only_item, texts))
    column = Labels(texts, codes)
    return column if texts == names else column.renamed(texts)


def label_key(label: str, thousands: str = ",") -> str:
    """Return a normalized form that is equal for look-alike labels.

    Spam and "spam " share a key, as do 1, 1.0 and True, and 3000 and 3,000. `thousands` are the
    marks to read as thousands separators where they could also be decimal marks.
    """
    key = " ".join(unicodedata.normalize("NFKC", label).replace("\u200b", "").casefold().split())
    key = {"true": "1", "false": "0"}.get(key, key)
    if (grouped := _ROUND_THOUSAND.fullmatch(key)) and grouped["mark"] in thousands:
        key = key.replace(grouped["mark"], "")
    whole = re.fullmatch(r"\+?(-?\d+)(?:[.,]0*)?(?:e\+?0+)?", key.replace("−", "-"))
    return whole[1] if whole else key.removesuffix(".") or key


def _thousands_marks(columns: Sequence[set[str]]) -> str:
    """Return the marks that are thousands separators in these columns of labels.

    A comma is one, unless the label 0,000 shows it to be decimal. So is any mark that is needed to
    tell two labels of one column apart, such as 3.000 and 3.
    """
    marks = "" if any("0,000" in column for column in columns) else ","
    for column in columns:
        for grouped in filter(None, map(_ROUND_THOUSAND.fullmatch, column)):
            if grouped["before"] in column and f"0{grouped['mark']}000" not in column:
                marks += grouped["mark"]
    return marks


def _check_spellings(spellings: Collection[str]) -> None:
    """Refuse a label that is too long, or a column with far too many distinct labels.

    Comparing labels is slow, so this comes first. It is lenient because merging may reduce them.
    """
    checks.at_most(max(map(len, spellings)), limits.NAME, "A label", "characters")
    if len(spellings) > _SPELLINGS_OF_A_CLASS * limits.CLASSES:
        raise InputError(
            f"The table has {len(spellings):,} different labels; the limit is "
            f"{limits.CLASSES:,} classes. Is one of its columns an id, a text or a score?"
        )


def _ask_about_capitals(groups: Sequence[list[str]], columns: Sequence[Labels]) -> None:
    """Ask whether short labels that differ only in case are one class or two.

    In a word, case is accidental. In a letter, a genotype or a chord, it may carry meaning.
    """
    for key, group in ((label_key(group[0]), group) for group in groups):
        is_short = len(key) <= 2 and key.isalpha() and key not in ("y", "n", "no", "ok")
        for column in columns if is_short else ():
            if len(forms := sorted({x.strip() for x in group if x in column.names})) > 1:
                raise Question(
                    f"Are the labels {quoted(forms[0])} and {quoted(forms[1])} one class or two?",
                    [Option("One class", {"merge": True}), Option("Two classes", {"merge": False})],
                )


def merged(columns: Sequence[Labels], merge: bool | None, notes: list[str]) -> list[Labels]:
    """Give look-alike labels their commonest spelling, unless `merge` is False."""
    thousands = _thousands_marks([set(column.names) for column in columns])
    alike: dict[str, list[str]] = defaultdict(list)
    for name in dict.fromkeys(name for column in columns for name in column.names):
        alike[label_key(name, thousands)].append(name)
    if groups := [group for group in alike.values() if group[1:]]:
        if merge is None:
            _ask_about_capitals(groups, columns)
        uses: dict[str, int] = defaultdict(int)
        for column in columns:
            for name, size in zip(column.names, column.sizes, strict=True):
                uses[name] += size
        for group in groups:
            group.sort(key=lambda name: -uses[name])
        listed = joined([" = ".join(f"“{name[:30]}”" for name in group[:4]) for group in groups])
        notes.append(f"{'Kept apart' if merge is False else 'Merged'} look-alike labels: {listed}.")
    if merge is False:
        return list(columns)
    usual = {name: group[0].strip() for group in alike.values() for name in group}
    return [column.renamed([usual[name] for name in column.names]) for column in columns]


def _rows_with(columns: Sequence[Labels], names: Collection[str]) -> NDArray[np.bool_]:
    marked = [np.array([name in names for name in x.names])[x.codes] for x in columns]
    rows: NDArray[np.bool_] = np.any(marked, axis=0)
    return rows


def labelled_rows(
    columns: Sequence[Labels], numbers: Sequence[int], missing: str | None, notes: list[str]
) -> NDArray[np.integer] | None:
    """Return the indexes of the rows to score, or None for all of them.

    A label such as NA may be a missing value or a class. `missing` says which; if it is None, the
    user is asked.
    """
    for column in columns:
        _check_spellings(column.names)
    names = list(dict.fromkeys(name for column in columns for name in column.names))
    if blanks := [name for name in names if not name.strip()]:
        row = numbers[int(_rows_with(columns, blanks).argmax())]
        raise InputError(f"Row {row:,} lacks a label. Fill it in (None is a label), or remove it.")
    gaps = [name for name in names if name.strip().lower() in _MISSING_LABELS]
    if missing is not None:
        checks.option(missing, "missing", MISSING)
    if not gaps or missing == "class":
        return None
    has_gap = _rows_with(columns, gaps)
    rows, named = plural(int(has_gap.sum()), "row"), joined([quoted(x) for x in gaps], "or")
    if missing is None:
        raise Question(
            f"The label {named} stands in {rows}, first in row {numbers[int(has_gap.argmax())]:,}. "
            "Does it mark a missing value, or is it a class?",
            [Option(label, {"missing": value}) for value, label in MISSING.items()],
        )
    if has_gap.all():
        raise InputError(f"Every row has the missing label {named}, so nothing is left to score.")
    notes.append(f"Left out {rows} with the missing label {named}.")
    return np.flatnonzero(~has_gap)


def _score(cell: str, row: int) -> float:
    if numbers_in(cell):
        raise InputError(
            f"Row {row:,}: {quoted_row(cell)} holds a score for each class. Give that of the "
            "positive class alone, such as predict_proba(X)[:, 1]. The Calibration page "
            "(calibration) takes whole rows of probabilities."
        )
    cell = _only_item(cell)
    if grouped := _GROUPED.fullmatch(cell):
        cell = cell.replace("." if grouped["european"] else ",", "")
    exact = parse_number(cell)
    if exact is None or abs(exact) > 1e300:
        found = f"{quoted(cell)} is not a finite number" if cell.strip() else "the score is missing"
        raise InputError(f"Row {row:,}: {found}. Fix the row, or remove it.")
    return float(exact)


def _written_scores(cells: list[str], numbers: Sequence[int], notes: list[str]) -> Floats:
    """Read scores that are more than plain decimals: 0,85 or 85% or 17/20."""
    commas = [cell for cell in cells if "," in cell]
    if commas and all(map(_THOUSANDS_OR_DECIMAL.fullmatch, commas)):
        raise InputError(
            f"Row {numbers[cells.index(commas[0])]:,}: the comma in {quoted(commas[0])} "
            "could mark thousands or decimals. Write the numbers with a decimal point."
        )
    if commas and not all("." in cell for cell in commas):
        notes.append("Commas in the numbers are decimal commas.")
    values = []
    for cell, row in zip(cells, numbers, strict=True):
        try:
            value = float(cell.replace(",", "."))
        except ValueError:
            value = np.nan
        values.append(value if abs(value) <= 1e300 else _score(cell, row))
    if any("%" in cell for cell in cells):
        notes.append("Percentages were divided by 100.")
        for cell, value, row in zip(cells, values, numbers, strict=True):
            if "%" not in cell and abs(value) > 1:
                raise InputError(
                    f"Row {row:,}: {quoted(cell)} has no % sign, but other numbers do."
                )
    return np.array(values)


def score_column(values: object, numbers: Sequence[int] | None, notes: list[str]) -> Floats:
    """Return a finite score for each case. `numbers` are the row numbers to use in messages."""
    array = numeric_array(values, "scores")
    items: Any = checks.listed(values, "scores") if array is None else array
    try:
        # 0.7 as a float32 is below 0.7 as a float64. Converting through its decimal digits keeps
        # the score equal to a threshold of 0.7.
        is_narrow = array is not None and array.dtype == np.float32
        scores = np.array(items.astype(str) if is_narrow else items, dtype=np.float64)
        if scores.ndim == 1 and (np.abs(scores) <= 1e300).all():
            return scores
    except (TypeError, ValueError, OverflowError):
        pass
    return _written_scores(list(map(label_name, items)), numbers or range(1, len(items) + 1), notes)
