"""Recognising what some data is, when nobody has said which metric it is for.

A record's `Intake` names one of the `holds_…` functions here, or has its own. They look only at the
start of the data. The metric's reader then checks all of it, and asks about whatever is unclear.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, product
from typing import Any

from .. import checks
from ..checks import InputError, parse_number, quoted
from ..core.values import joined, plural
from .cells import label_column, label_key, label_name
from .columns import ACTUAL, CANDIDATE, PREDICTED, REFERENCE, SCORE, Role, plain
from .decoding import decode
from .kinds import Kind, kind_of, kind_of_table, kind_of_text
from .logprobs import split_paste
from .matrices import is_matrix, read_matrix
from .runs import is_table
from .runs.names import EXTRAS, OUTPUT, RUN_ROLES, TARGET, VERDICT
from .runs.table import credit_of
from .searches import names_both_lists
from .sheet import Sheet, is_unnamed
from .tables import read_table

Column = Sequence[str]
_ROWS, _COLUMNS, _START = 1_000, 12, 100_000
# A score for a threshold has more different values than a class has.
_MOST_GRADES = 12
_SENTIMENT = re.compile(r"\w\W{0,4}[:,]\W{0,4}(positive|negative|neutral)\b|\w[+-] *;")
_RUN_LINE = re.compile(r"(?mi)^\S+[\s,;]+Q0[\s,;]+\S+[\s,;]+\d+[\s,;]")
_JUDGMENT_LINE = re.compile(r"(?m)^\S+[ \t]+(0|Q0)[ \t]+\S*[^\W\d]\S*[ \t]+-?\d+$")
_NESTED_NUMBERS = re.compile(r'\s*\{\s*"[^"]*"\s*:\s*\{\s*"[^"]*"\s*:\s*-?\d')


@dataclass(frozen=True)
class File:
    """One file or paste, read in each way at most once."""

    data: bytes

    @cached_property
    def start(self) -> str:
        """The start of the text, or "" for a workbook or another archive."""
        return "" if self.data.startswith(b"PK\x03\x04") else decode(self.data, [])[:_START]

    @cached_property
    def lines(self) -> list[str]:
        return [line for line in self.start.split("\n") if line.strip()]

    @cached_property
    def is_log(self) -> bool:
        return not is_table(self.data)

    @cached_property
    def is_matrix(self) -> bool:
        with suppress(InputError):
            return is_matrix(self.data) and bool(read_matrix(self.data, totals=False))
        return False

    @cached_property
    def table(self) -> Sheet | InputError:
        try:
            return read_table(self.data)
        except InputError as error:
            return error.with_traceback(None)

    @property
    def sheet(self) -> Sheet | None:
        is_other = self.is_log or self.is_matrix or holds_search_lines(self)
        return None if is_other or isinstance(self.table, InputError) else self.table

    def columns_for(self, roles: Sequence[Role], role: Role) -> list[Column]:
        """Return the column that has this role or, if that is not settled, each one that could."""
        if not (sheet := self.sheet):
            return []
        found = sheet.assign(roles, {}).columns
        free = (x for x in sheet.columns if x not in sheet.indexes and x not in found.values())
        names = [found[role.keyword]] if role.keyword in found else islice(free, _COLUMNS)
        return [sheet.columns[name] for name in names]


@dataclass(frozen=True)
class RawInput:
    """One or two files, or else the two `arguments` of a Python call: two lists, or two texts."""

    files: Sequence[File] = ()
    arguments: Sequence[Any] = ()

    @property
    def only_file(self) -> File | None:
        return self.files[0] if len(self.files) == 1 else None

    @property
    def is_two_texts(self) -> bool:
        return bool(self.arguments) and isinstance(self.arguments[0], str)

    @cached_property
    def _lists(self) -> list[Column]:
        lists = (checks.listed(side, "Each of the two inputs") for side in self.arguments)
        return [list(map(label_name, items[:_ROWS])) for items in lists]

    def column_pairs(self, first: Role, second: Role) -> Iterator[tuple[Column, Column]]:
        """Yield each pair of columns that could have these two roles."""
        if self.arguments:
            if not self.is_two_texts:
                yield self._lists[0], self._lists[1]
            return
        roles = first, second
        if file := self.only_file:
            sides = [file.columns_for(roles, role) for role in roles]
        elif all(map(holds_run, self.files)):
            return
        else:
            sides = [x.columns_for([role], role) for x, role in zip(self.files, roles, strict=True)]
        yield from ((a, b) for a, b in product(*sides) if a is not b)

    def has_columns(self, first: Role, second: Role, fit: Callable[[Column, Column], bool]) -> bool:
        for a, b in self.column_pairs(first, second):
            size = min(len(a), len(b), _ROWS)
            if size and fit(a[:size], b[:size]):
                return True
        return False


def are_texts(column: Column) -> bool:
    """Return whether the cells are mostly different from each other, and as long as sentences."""

    def is_long(cell: str) -> bool:
        words = re.findall(r"[^\W\d_]+", cell[:500])
        is_unspaced = not cell.isascii() and " " not in cell and sum(map(len, words)) > 6
        return (len(words) > 2 and " " in cell.strip()) or is_unspaced

    return 2 * len(set(column)) > len(column) and 2 * sum(map(is_long, column)) > len(column)


def _have_sentiments(*columns: Column) -> bool:
    return any(_SENTIMENT.search(cell[:500]) for column in columns for cell in column)


def _are_classes(column: Column) -> bool:
    are_few = len(set(column)) <= max(2, len(column) / 2)
    return are_few and kind_of(column).kind is Kind.LABELS


def _are_scores(actual: Column, scores: Column) -> bool:
    numbers = [parse_number(cell) for cell in set(scores) - set(actual) if cell.strip()]
    known = [number for number in numbers if number is not None]
    is_fine = len(known) > _MOST_GRADES or any(number.denominator > 1 for number in known)
    return is_fine and 2 * len(known) > len(numbers) and _are_classes(actual)


def _are_labels(actual: Column, predicted: Column) -> bool:
    if _are_scores(actual, predicted) or _are_scores(predicted, actual):
        return False
    if are_texts(actual) or are_texts(predicted) or _have_sentiments(actual, predicted):
        return False
    ours, theirs = ({label_key(cell[:500]) for cell in set(x)} for x in (actual, predicted))
    overlap = not ours.isdisjoint(theirs) or (_are_classes(actual) and _are_classes(predicted))
    return overlap and kind_of(actual, predicted).kind is Kind.LABELS


def holds_labels(raw: RawInput) -> bool:
    return raw.has_columns(ACTUAL, PREDICTED, _are_labels) and not holds_tags(raw)


def holds_two_classes(raw: RawInput) -> bool:
    """Return whether the data is labels of at most two classes, judging by every row."""
    pairs = [raw.arguments] if raw.arguments else raw.column_pairs(ACTUAL, PREDICTED)
    return holds_labels(raw) and all(
        len({label_key(x[:500]) for side in pair for x in label_column(side, "labels").names}) <= 2
        for pair in pairs
    )


def holds_scores(raw: RawInput) -> bool:
    return raw.has_columns(ACTUAL, SCORE, _are_scores)


def holds_label_sets(raw: RawInput) -> bool:
    def are_sets(actual: Column, predicted: Column) -> bool:
        is_sets = kind_of(actual, predicted).kind is Kind.LABEL_SETS
        return is_sets and not _have_sentiments(actual, predicted)

    is_search = raw.only_file and names_both_lists(raw.files[0].data)
    return not is_search and raw.has_columns(ACTUAL, PREDICTED, are_sets)


def holds_aspects(raw: RawInput) -> bool:
    return not raw.files[1:] and raw.has_columns(ACTUAL, PREDICTED, _have_sentiments)


def holds_tags(raw: RawInput) -> bool:
    if not (file := raw.only_file):
        return not raw.files and raw.has_columns(
            ACTUAL, PREDICTED, lambda *sides: kind_of(*sides).kind is Kind.TAGS
        )
    found = kind_of_text(file.start) or (file.sheet and kind_of_table(file.sheet.columns))
    return bool(found and found.kind is Kind.TAGS)


def holds_matrix(raw: RawInput) -> bool:
    return bool(raw.only_file and raw.only_file.is_matrix)


def holds_two_by_two(raw: RawInput) -> bool:
    return holds_matrix(raw) and len(read_matrix(raw.files[0].data, totals=False).labels) == 2


def holds_table_of_texts(raw: RawInput) -> bool:
    def fit(candidates: Column, references: Column) -> bool:
        kind = kind_of(candidates[:50], references[:50]).kind
        is_other = kind is Kind.TAGS or _have_sentiments(candidates) or candidates[0][:1] == "["
        return are_texts(candidates) and are_texts(references) and not is_other

    return not raw.files[1:] and raw.has_columns(CANDIDATE, REFERENCE, fit)


def holds_lines_of_texts(raw: RawInput) -> bool:
    lines = [file.lines[:_ROWS] for file in raw.files]
    return len(lines) == 2 and all(len(side) > 1 and are_texts(side) for side in lines)


def holds_two_texts(raw: RawInput) -> bool:
    texts = [file.start for file in raw.files]
    has_words = len(texts) == 2 and all(re.search(r"[^\W\d_]", text) for text in texts)
    return raw.is_two_texts or (has_words and min(len(x.lines) for x in raw.files) == 1)


def holds_run(file: File) -> bool:
    """Return whether a file is a harness's log, or a table of verdicts or of written answers."""
    if not (sheet := file.sheet):
        return file.is_log
    found, guessed = sheet.assign(RUN_ROLES, {})
    named = {role: name for role, name in found.items() if role not in guessed}
    cells = {role: sheet.columns[name][:_ROWS] for role, name in named.items()}
    if verdicts := cells.get(VERDICT.keyword):
        credits = {credit_of(cell) for cell in set(verdicts) if cell.strip()}
        is_named_so = plain(named[VERDICT.keyword]) in VERDICT.names
        if None not in credits and (is_named_so or credits <= {0, 0.5, 1}):
            return True
    if OUTPUT.keyword not in cells or TARGET.keyword not in cells:
        return False
    has_questions = any(plain(x) in EXTRAS["question"] + EXTRAS["prompt"] for x in sheet.columns)
    is_written = are_texts(cells[OUTPUT.keyword]) and not are_texts(cells[TARGET.keyword])
    return has_questions or (is_written and not _have_sentiments(cells[OUTPUT.keyword]))


def holds_one_run(raw: RawInput) -> bool:
    return bool(raw.only_file and holds_run(raw.files[0]))


def holds_two_runs(raw: RawInput) -> bool:
    def is_scored(file: File) -> bool:
        return holds_run(file) or (holds_labels(RawInput([file])) and bool(file.sheet))

    return len(raw.files) == 2 and all(map(is_scored, raw.files))


def holds_search_lines(file: File) -> bool:
    start = file.start[:5_000]
    return bool(_RUN_LINE.search(start) or _JUDGMENT_LINE.search(start))


def holds_search(raw: RawInput) -> bool:
    if file := raw.only_file:
        return bool(_RUN_LINE.search(file.start[:5_000])) or names_both_lists(file.data)
    are_nested = bool(raw.files) and all(_NESTED_NUMBERS.match(file.start) for file in raw.files)
    return any(map(holds_search_lines, raw.files)) or (are_nested and not holds_two_runs(raw))


def holds_grades(raw: RawInput) -> bool:
    start = raw.only_file.start if raw.only_file else ""
    return bool(re.fullmatch(r"\s*\[?\s*\d([ ,;]+\d){2,}\s*]?\s*", start))


def holds_token_probabilities(raw: RawInput) -> bool:
    """Return whether a file is an API's reply, a loss, or a list of (log-)probabilities."""
    if not (file := raw.only_file) or file.is_log:
        return False
    with suppress(InputError):
        texts = split_paste(file.data).texts
        cells = [entry.number for text in texts[:_ROWS] for entry in text[:_ROWS] if entry.number]
        numbers = [-1e9 if cell.startswith("-inf") else parse_number(cell) for cell in cells]
        known = [number for number in numbers if number is not None]
        if known and len(known) == len(numbers) and any(number % 1 for number in known):
            return max(known) <= 0 or 0 <= min(known) <= max(known) <= 1
    return False


def _describe_columns(raw: RawInput) -> str:
    """Return a sentence on columns of a kind that no metric takes, or "" if there are none."""
    for actual, predicted in islice(raw.column_pairs(ACTUAL, PREDICTED), 1):
        size = min(len(actual), len(predicted), _ROWS)
        if size and (found := kind_of(actual[:size], predicted[:size])).evidence:
            return found.evidence
    sheet = raw.only_file and raw.only_file.sheet
    found_in_table = kind_of_table(sheet.columns) if sheet else None
    return found_in_table.evidence if found_in_table else ""


def _describe_file(file: File) -> str:
    if file.is_log:
        return "an evaluation tool’s log"
    if holds_search_lines(file):
        return "a search’s relevance judgments, without its run"
    has_header = file.sheet and not all(map(is_unnamed, file.sheet.columns))
    if not has_header and file.lines and are_texts(file.lines[:_ROWS]):
        return f"plain text that begins {quoted(file.lines[0])}"
    if not file.sheet:
        return "a confusion matrix" if file.is_matrix else "neither a table nor sentences"
    names, rows = list(map(quoted, file.sheet.columns)), plural(len(file.sheet.numbers), "row")
    if len(names) == 1:
        [cells] = file.sheet.columns.values()
        return f"one column of {rows}, which begins {quoted(cells[0])}"
    return f"a table of {rows}, with the columns {joined(names)}"


def looks_like(raw: RawInput) -> str:
    """Return a sentence or two on what the data is, for when no metric takes it."""
    if evidence := _describe_columns(raw):
        return evidence
    if not raw.files:
        first, second = (quoted(side[0]) if side else "nothing" for side in raw._lists)
        return f"These two lists begin with {first} and {second}."
    says = f"This looks like {', and '.join(map(_describe_file, raw.files))}."
    if file := raw.only_file:
        try:
            if is_matrix(file.data):
                read_matrix(file.data, totals=False)
        except InputError as error:
            return f"This looks like a list or a matrix of numbers. {error}"
        if isinstance(file.table, InputError) and "plain text" not in says:
            return f"{says} {file.table}"
    return says
