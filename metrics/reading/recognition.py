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
from ..core.values import joined
from .cells import label_key, label_name
from .columns import ACTUAL, CANDIDATE, PREDICTED, REFERENCE, SCORE, Role, plain, side_of
from .decoding import decode
from .delimited import SPACED
from .grades import are_numbers, are_ordered_grades, columns_by_name
from .kinds import FLAGS, Kind, are_distributions, are_flags, kind_of, kind_of_table, kind_of_text
from .label_tables import label_columns
from .logprobs import BARE_LIST, split_paste
from .matrices import Matrix, is_matrix, read_matrix
from .pasted import Entry
from .probabilities import class_columns
from .runs import is_table
from .runs.names import EXTRAS, OUTPUT, RUN_ROLES, TARGET, VERDICT
from .runs.table import credit_of
from .searches import names_both_lists
from .sheet import Sheet, is_unnamed
from .tables import read_table
from .verdicts import WINNERS, is_verdict, order_roles
from .votes import are_votes

Column = Sequence[str]
SCORED = "actual labels and scores"
_ROWS, _COLUMNS, _START = 1_000, 12, 100_000
# A score for a threshold has more different values than a class has.
_MOST_GRADES = 12
_SENTIMENT = re.compile(r"\w\W{0,4}[:,]\W{0,4}(positive|negative|neutral)\b|\w[+-] *;")
_RUN_LINE = re.compile(r"(?mi)^\S+[\s,;]+Q0[\s,;]+\S+[\s,;]+\d+[\s,;]")
_JUDGMENT_LINE = re.compile(r"\S+\s+(0|Q0)\s+(?!\d\d?\s)\S+\s+-?\d+\s*")
# "gold" and "pred" alone name sets of labels as often as search results.
_SEARCH_WORDS = re.compile(r"(?i)retrieved|ranked|returned|recommended|top_?k|relevant|_ids")
_LIST = re.compile(r"\s*(\w+ *= *)?([\w.]+\()?\[")
_NESTED_NUMBERS = re.compile(r'\s*\{\s*"[^"]*"\s*:\s*\{\s*"[^"]*"\s*:\s*-?\d')


@dataclass(frozen=True)
class File:
    """One file or paste, read in each way at most once."""

    data: bytes
    # True for a DataFrame, whose first row is known to be its header.
    header: bool | None = None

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
    def matrix(self) -> Matrix | None:
        with suppress(InputError):
            return read_matrix(self.data, totals=False) if is_matrix(self.data) else None
        return None

    @cached_property
    def table(self) -> Sheet | InputError:
        """The first rows of a long table of lines, or else the whole table."""
        is_json = self.start.lstrip().startswith(("[", "{")) and "\n{" not in self.start
        if len(self.start) == _START and not is_json:
            # The cut may fall inside a quoted cell.
            with suppress(InputError):
                return read_table(self.start.rpartition("\n")[0], self.header)
        try:
            return read_table(self.data, self.header)
        except InputError as error:
            return error.with_traceback(None)

    @cached_property
    def is_votes(self) -> bool:
        return not self.is_log and isinstance(self.table, Sheet) and are_votes(self.table)

    @cached_property
    def sheet(self) -> Sheet | None:
        """The file as a table, unless it is something else that could be read as one."""
        if (
            self.is_log
            or self.matrix
            or self.is_votes
            or _has_search_lines(self)
            or _NESTED_NUMBERS.match(self.start)
        ):
            return None
        if isinstance(table := self.table, InputError):
            return None
        is_spaced = SPACED in table.notes and (len(table.columns) > 3 or len(self.lines) == 2)
        return None if is_spaced and _is_prose(self.lines[:_ROWS]) else table

    def columns_for(self, roles: Sequence[Role], may_guess: bool) -> list[list[Column]]:
        """Return the column of each role or, where names do not settle it, each that could be.

        Without `may_guess`, there are none unless every role is settled, and one by its name.
        """
        if not (sheet := self.sheet):
            return [[] for _ in roles]
        found, guessed = sheet.assign(roles, {})
        if not may_guess and (len(found) < len(roles) or len(guessed) == len(roles)):
            return [[] for _ in roles]
        free = [x for x in sheet.columns if x not in sheet.indexes and x not in found.values()]
        # One of two files holds one side, so its column is either named or the only one.
        free = free[:_COLUMNS] if roles[1:] else []
        names = ([found[role.keyword]] if role.keyword in found else free for role in roles)
        return [[sheet.columns[name] for name in its] for its in names]


@dataclass(frozen=True)
class RawInput:
    """One or two files, or else the two `arguments` of a Python call: two lists, or two texts.

    `may_guess` is set on a second look, once the names of columns have settled nothing. Any columns
    whose values fit may then do.
    """

    files: Sequence[File] = ()
    arguments: Sequence[Any] = ()
    may_guess: bool = False

    @property
    def only_file(self) -> File | None:
        return self.files[0] if len(self.files) == 1 else None

    @property
    def is_two_texts(self) -> bool:
        return bool(self.arguments) and isinstance(self.arguments[0], str)

    @cached_property
    def first_cells(self) -> list[Column]:
        starts = (x[:_ROWS] if getattr(x, "ndim", 0) else x for x in self.arguments)
        lists = (checks.listed(side, "Each of the two inputs") for side in starts)
        return [list(map(label_name, items[:_ROWS])) for items in lists]

    def column_pairs(self, first: Role, second: Role) -> Iterator[tuple[Column, Column]]:
        """Yield each pair of columns that could have these two roles."""
        if self.arguments:
            if not self.is_two_texts:
                yield self.first_cells[0], self.first_cells[1]
            return
        roles = first, second
        if file := self.only_file:
            sides = file.columns_for(roles, self.may_guess)
        elif not holds_two_runs(self):
            files = zip(self.files, roles, strict=True)
            sides = [file.columns_for([role], self.may_guess)[0] for file, role in files]
        else:
            return
        yield from ((a, b) for a, b in product(*sides) if a is not b)

    @cached_property
    def _found(self) -> dict[object, bool]:
        """The answers of `has_columns`, since several metrics ask about the same pairs."""
        return {}

    def has_columns(self, first: Role, second: Role, fit: Callable[[Column, Column], bool]) -> bool:
        if (asked := (repr(first), repr(second), fit)) not in self._found:
            self._found[asked] = any(
                (size := min(len(a), len(b), _ROWS)) and fit(a[:size], b[:size])
                for a, b in self.column_pairs(first, second)
            )
        return self._found[asked]


def are_texts(column: Column) -> bool:
    """Return whether the cells are mostly different from each other, and as long as sentences."""

    def is_long(cell: str) -> bool:
        words = re.findall(r"[^\W\d_]+", cell[:500])
        is_unspaced = not cell.isascii() and " " not in cell and sum(map(len, words)) > 6
        return (len(words) > 2 and " " in cell.strip()) or is_unspaced

    return 2 * len(set(column)) > len(column) and 2 * sum(map(is_long, column)) > len(column)


def _is_prose(lines: Sequence[str]) -> bool:
    """Return whether lines are sentences, which repeat fewer words than a row of labels does."""
    words = [line[:200].split() for line in lines]
    return are_texts(lines) and sum(len(set(x)) / len(x) for x in words if x) > 0.7 * len(lines)


def _have_sentiments(*columns: Column) -> bool:
    cells = [cell for column in columns for cell in column]
    return 10 * sum(len(cell) < 500 and bool(_SENTIMENT.search(cell)) for cell in cells) >= len(
        cells
    )


def _are_classes(column: Column) -> bool:
    are_few = len(set(column)) <= max(2, len(column) / 2)
    has_fractions = any((parse_number(cell) or 0) % 1 for cell in set(column))
    return are_few and not has_fractions and kind_of(column).kind is Kind.LABELS


def _are_scores(actual: Column, scores: Column) -> bool:
    numbers = [parse_number(cell) for cell in set(scores) - set(actual) if cell.strip()]
    known = [number for number in numbers if number is not None]
    is_fine = len(known) > _MOST_GRADES or any(number.denominator > 1 for number in known)
    if not (is_fine and 2 * len(known) > len(numbers) and len(actual) > 1):
        return False
    # In a handful of rows, classes need not repeat much, but they are single words.
    are_words = len(set(actual)) < len(actual) < 6 and all(map(str.isalpha, actual))
    return are_words or _are_classes(actual)


def _are_whole_scores(actual: Column, scores: Column) -> bool:
    """Return whether these are scores, counting a few whole numbers beside two classes too."""
    others = set(scores) - set(actual)
    are_numbers = len(set(actual)) <= 2 < len(others) and None not in map(parse_number, others)
    return are_numbers or _are_scores(actual, scores)


def _are_labels(actual: Column, predicted: Column) -> bool:
    if _are_whole_scores(actual, predicted) or _are_scores(predicted, actual):
        return False
    if are_texts(actual) or are_texts(predicted) or _have_sentiments(actual, predicted):
        return False
    return kind_of(actual, predicted).kind is Kind.LABELS


def _are_same_classes(actual: Column, predicted: Column) -> bool:
    known = {label_key(cell[:500]) for cell in set(actual)}
    are_known = 2 * sum(label_key(cell[:500]) in known for cell in predicted) > len(predicted)
    return len(actual) > 1 and are_known and _are_labels(actual, predicted)


def holds_labels(raw: RawInput) -> bool:
    fit = _are_same_classes if raw.may_guess else _are_labels
    return raw.has_columns(ACTUAL, PREDICTED, fit) and not holds_tags(raw)


def holds_two_classes(raw: RawInput) -> bool:
    def are_two(*sides: Column) -> bool:
        return len({label_key(cell[:500]) for side in sides for cell in set(side)}) <= 2

    return holds_labels(raw) and raw.has_columns(ACTUAL, PREDICTED, are_two)


def holds_ordered_grades(raw: RawInput) -> bool:
    """Return whether the data is labels that could be the points of a rating scale."""
    return raw.has_columns(
        ACTUAL, PREDICTED, lambda a, b: are_ordered_grades([*a, *b])
    ) and holds_labels(raw)


def holds_judged_grades(raw: RawInput) -> bool:
    """Return whether a table's columns are named as a person's grades and a judge's."""
    if not (raw.only_file and (sheet := raw.only_file.sheet)):
        return False

    def fit(human: Column, judge: Column) -> bool:
        return (are_numbers(human) and are_numbers(judge)) or _are_same_classes(human, judge)

    people, judges = (
        [sheet.columns[name][:_ROWS] for name in names[:_COLUMNS]]
        for names in columns_by_name(sheet)
    )
    return any(fit(human, judge) for human, judge in product(people, judges))


def holds_both_orders(raw: RawInput) -> bool:
    """Return whether the data is verdicts under each order, in named columns or in two lists."""
    if raw.arguments and not raw.is_two_texts:
        return all(set(WINNERS).issuperset(set(side) - {"error"}) for side in raw.first_cells)
    if not (raw.only_file and (sheet := raw.only_file.sheet)):
        return False
    named = [role.names for role in order_roles(sheet, {})]
    columns = (cells for x, cells in sheet.columns.items() if any(plain(x) in n for n in named))
    return all(named) and any(2 * sum(map(is_verdict, x[:50])) > len(x[:50]) for x in columns)


def holds_scores(raw: RawInput) -> bool:
    return raw.has_columns(ACTUAL, SCORE, _are_scores if raw.may_guess else _are_whole_scores)


def holds_probabilities(raw: RawInput) -> bool:
    """Return whether the data is labels beside scores from 0 to 1.

    Scores that are never below 0.5 do not count, as they may be the predicted class's confidence.
    """

    def fit(actual: Column, scores: Column) -> bool:
        known = [x for x in map(parse_number, set(scores)) if x is not None]
        return _are_scores(actual, scores) and 0 <= min(known) < 0.5 and max(known) <= 1

    return raw.has_columns(ACTUAL, SCORE, fit)


def holds_class_scores(raw: RawInput) -> bool:
    """Return whether the data is labels beside rows of scores, as lists or in several columns."""

    def fit(actual: Column, rows: Column) -> bool:
        return kind_of(rows[:20]).kind is Kind.CLASS_SCORES and kind_of(actual).kind is Kind.LABELS

    if raw.only_file and (sheet := raw.only_file.sheet) and (taken := class_columns(sheet, {})):
        others = (x for name, x in sheet.columns.items() if name not in {*taken, *sheet.indexes})
        return any(len(set(column[:_ROWS])) <= len(taken) for column in others)
    return raw.has_columns(ACTUAL, SCORE, fit)


def _has_label_columns(raw: RawInput) -> bool:
    """Return whether each side has a column of 0s and 1s for each label, in one table or two."""
    sheets = [file.sheet.head(_ROWS) for file in raw.files if file.sheet]
    if not sheets or len(sheets) < len(raw.files):
        return False
    if raw.only_file:
        columns = [sheets[0].columns[x] for pair in label_columns(sheets[0]).values() for x in pair]
    else:
        shared = [x for x in sheets[0].columns if x in sheets[1].columns and not side_of(x)]
        flags = [
            x for x in shared if x not in sheets[0].indexes and are_flags(sheets[0].columns[x])
        ]
        columns = [sheet.columns[x] for x in flags for sheet in sheets]
    if len(columns) < 4 or not all(map(are_flags, columns)) or holds_two_runs(raw):
        return False
    # One-hot rows, which have a single 1 on each side, hold one label for each case.
    rows = zip(*columns, strict=False)
    return any(sum(FLAGS[cell.strip().lower()] for cell in row) != 2 for row in rows)


def _are_label_sets(actual: Column, predicted: Column) -> bool:
    """Return whether the cells hold several labels each, and not lists or clauses of a text."""
    parts = [x for cell in [*actual[:50], *predicted[:50]] for x in re.split("[|;,]", cell[:500])]
    is_sets = kind_of(actual, predicted).kind is Kind.LABEL_SETS
    are_phrases = 4 * sum(len(re.findall(r"[^\W\d_]+", x)) > 3 for x in parts) > len(parts)
    are_records = any(re.search(r"""['"] *:""", part) for part in parts)
    return is_sets and not (are_phrases or are_records or _have_sentiments(actual, predicted))


def _are_same_label_sets(actual: Column, predicted: Column) -> bool:
    ours, theirs = (
        {word for cell in side for word in re.findall(r"\w+", cell[:500])}
        for side in (actual, predicted)
    )
    return 2 * len(ours & theirs) > len(ours | theirs) and _are_label_sets(actual, predicted)


def holds_label_sets(raw: RawInput) -> bool:
    if holds_search(raw):
        return False
    fit = _are_same_label_sets if raw.may_guess else _are_label_sets
    return _has_label_columns(raw) or raw.has_columns(ACTUAL, PREDICTED, fit)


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
    return bool(raw.only_file and raw.only_file.matrix)


def holds_two_by_two(raw: RawInput) -> bool:
    matrix = raw.only_file and raw.only_file.matrix
    return bool(matrix and len(matrix.labels) == 2)


def _are_paired_texts(candidates: Column, references: Column) -> bool:
    if not (are_texts(candidates) and are_texts(references)):
        return False
    kind = kind_of(candidates[:50], references[:50]).kind
    is_other = kind is Kind.TAGS or _have_sentiments(candidates) or candidates[0][:1] == "["
    return not (is_other or _are_label_sets(references, candidates))


def holds_table_of_texts(raw: RawInput) -> bool:
    return not raw.files[1:] and raw.has_columns(CANDIDATE, REFERENCE, _are_paired_texts)


def holds_lines_of_texts(raw: RawInput) -> bool:
    lines = [file.lines[:_ROWS] for file in raw.files]
    return len(lines) == 2 and all(len(side) > 1 and are_texts(side) for side in lines)


def holds_two_texts(raw: RawInput) -> bool:
    def is_text(file: File) -> bool:
        letters = len(re.findall(r"[^\W\d_]", file.start))
        return 2 * letters > len("".join(file.start.split())) and not _LIST.match(file.start)

    has_one_line = len(raw.files) == 2 and min(len(file.lines) for file in raw.files) == 1
    return raw.is_two_texts or (has_one_line and all(map(is_text, raw.files)))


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
    outputs, targets = cells[OUTPUT.keyword], cells[TARGET.keyword]
    # A classifier's column is called "prediction", and not "output" or "response".
    is_written = are_texts(outputs) or plain(named[OUTPUT.keyword]) not in PREDICTED.names
    return has_questions or (
        is_written and not are_texts(targets) and not _have_sentiments(outputs)
    )


def holds_one_run(raw: RawInput) -> bool:
    return bool(raw.only_file and holds_run(raw.files[0]))


def holds_two_runs(raw: RawInput) -> bool:
    def is_scored(file: File) -> bool:
        return holds_run(file) or holds_labels(RawInput([file]))

    return len(raw.files) == 2 and all(map(is_scored, raw.files))


def holds_votes(raw: RawInput) -> bool:
    return bool(raw.only_file and raw.only_file.is_votes)


def _has_search_lines(file: File) -> bool:
    are_judgments = bool(file.lines) and all(map(_JUDGMENT_LINE.fullmatch, file.lines[:20]))
    return are_judgments or bool(_RUN_LINE.search(file.start[:5_000]))


def holds_search(raw: RawInput) -> bool:
    if file := raw.only_file:
        start = file.start[:5_000]
        has_lists = names_both_lists(file.data) and _SEARCH_WORDS.search(start)
        return bool(_RUN_LINE.search(start) or has_lists)
    are_nested = any(_NESTED_NUMBERS.match(file.start) for file in raw.files)
    return any(map(_has_search_lines, raw.files)) or (are_nested and not holds_two_runs(raw))


def holds_grades(raw: RawInput) -> bool:
    start = raw.only_file.start if raw.only_file else ""
    return bool(re.fullmatch(r"\s*\[?\s*\d([ ,;]+\d){2,}\s*]?\s*", start))


def _are_probabilities(texts: Sequence[Sequence[Entry]]) -> bool:
    rows = [[parse_number(x.number) for x in text[:_ROWS] if x.number] for text in texts[:_ROWS]]
    known = [[float(number) for number in row if number is not None] for row in rows]
    numbers = [number for row in known for number in row]
    if len(numbers) < sum(map(len, rows)) or all(number.is_integer() for number in numbers):
        return False
    is_matrix_of_shares = len(known) > 1 and are_distributions(known)
    return max(numbers) <= 0 or (0 <= min(numbers) <= max(numbers) <= 1 and not is_matrix_of_shares)


def holds_token_probabilities(raw: RawInput) -> bool:
    """Return whether a file is an API's reply, a loss, or a list of (log-)probabilities."""
    is_other = holds_scores(raw) or holds_labels(raw) or holds_class_scores(raw)
    if not (file := raw.only_file) or file.is_log or is_other:
        return False
    with suppress(InputError):
        pasted = split_paste(file.data)
        # A bare list of numbers could be many things, unlike a reply, a loss or a named column.
        return pasted.source != BARE_LIST or (raw.may_guess and _are_probabilities(pasted.texts))
    return False


def _describe_columns(raw: RawInput) -> str:
    """Return a sentence on columns of a kind that no metric takes, or "" if there are none."""
    for actual, predicted in islice(raw.column_pairs(ACTUAL, PREDICTED), 1):
        size = min(len(actual), len(predicted), _ROWS)
        if size and (found := kind_of(actual[:size], predicted[:size])).evidence:
            is_swapped = found.kind is Kind.SCORES
            return found.evidence + (" Give the labels first." if is_swapped else "")
    sheet = raw.only_file and raw.only_file.sheet
    found_in_table = kind_of_table(sheet.columns) if sheet else None
    return found_in_table.evidence if found_in_table else ""


def _describe_file(file: File) -> str:
    if file.is_log:
        return "an evaluation tool’s log"
    if file.is_votes:
        return "a table of votes"
    if _has_search_lines(file):
        return "a search’s relevance judgments, without its run"
    has_header = file.sheet and not all(map(is_unnamed, file.sheet.columns))
    if not has_header and file.lines and are_texts(file.lines[:_ROWS]):
        return f"plain text that begins {quoted(file.lines[0])}"
    if not file.sheet:
        return (
            "a confusion matrix"
            if file.matrix
            else f"text that is no table, and begins {quoted(file.start)}"
        )
    if len(file.sheet.columns) == 1:
        [cells] = file.sheet.columns.values()
        return f"one column, which begins {quoted(cells[0])}"
    return f"a table with the columns {joined(list(map(quoted, file.sheet.columns)))}"


def looks_like(raw: RawInput) -> str:
    """Return a sentence or two on what the data is, for when no metric takes it."""
    file = raw.only_file
    if file and file.start.lstrip().startswith("[["):
        try:
            read_matrix(file.data, totals=False)
        except InputError as error:
            return f"This looks like a matrix. {error}"
    if evidence := _describe_columns(raw):
        return evidence
    if not raw.files:
        first, second = (quoted(side[0]) for side in raw.first_cells)
        return f"These two lists begin with {first} and {second}."
    says = f"This looks like {', and '.join(dict.fromkeys(map(_describe_file, raw.files)))}."
    if file and isinstance(file.table, InputError) and not _is_prose(file.lines[:_ROWS]):
        return f"{says} {file.table}"
    return says
