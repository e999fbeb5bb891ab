"""Reading a classifier's actual labels, and its predicted labels or scores, from a table."""

import math
import re
from collections.abc import Callable, Collection, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from .. import checks, limits
from ..checks import InputError, parse_number, quoted
from ..core.source import Input
from ..questions import Option, Question, one_of
from .cases import Labelled, Scored, labelled_cases, scored_cases
from .cells import Floats, Labels, label_key
from .columns import ACTUAL, PREDICTED, SCORE, Role, plain, side_of
from .decoding import Content, decode
from .headers import could_be_a_name, header_question
from .joining import joined_sheet
from .kinds import OtherKindQuestion, kind_of_table, kind_of_text, kind_of_unnamed, require
from .sheet import Chosen, Sheet
from .subsets import SUBSET, subset_of
from .tables import is_summary, read_table

LABEL_ROLES = ACTUAL, PREDICTED
SCORE_ROLES = ACTUAL, SCORE
CASE_INPUTS = [
    Input(
        "predictions",
        "the model’s side, if FILE lacks it",
        "file",
        positional=True,
        is_optional=True,
    ),
    Input("merge", "merge look-alike labels, such as Spam and spam; default: true", "switch"),
    Input("missing", "drop or class: what to do with a label such as NA; default: ask"),
    SUBSET,
]
_COUNTS = re.compile(r"n|counts?|countof.*|freq(uency)?")
_WEIGHTS = re.compile(r"sampleweights?")
_SCORE_OF_A_CLASS = re.compile(
    r"(?i)(?:p|prob|proba|probability|score)(?:[ _.(:-]+(?:of[ _])?|(?=\d))(.+?)\)?"
    r"|(.+?)[ _.-](?:prob|proba|probability|score)"
)


class ScoreTable(NamedTuple):
    cases: Scored
    # The class that the column of scores is named after, as in "p_fraud".
    positive: str | None


def cases_sheet(
    file: Content, header: bool | None, predictions: Content | None, roles: Sequence[Role]
) -> Sheet:
    """Read one table of cases, or join the actual labels in one file to the model's in another."""
    try:
        sheet = read_table(file, header)
    except InputError:
        if len(file) <= limits.FILE_BYTES and file[:2] != b"PK":
            require(kind_of_text(decode(file, [])), [], can_be_overruled=True)
        raise
    if predictions is None:
        return sheet
    return joined_sheet(sheet, read_table(predictions, header), roles[-1])


def _is_stray(place: int, columns: Sequence[list[str]]) -> bool:
    """Return whether the labels of this row occur in no other row."""
    cells = [column[place] for column in columns]
    return all(sum(column.count(x) for column in columns) == cells.count(x) for x in cells)


def _is_total(columns: Sequence[list[str]], stands_apart: bool) -> bool:
    first, last = ([column[place] for column in columns] for place in (0, -1))
    is_figure = [parse_number(cell) is not None for cell in last]
    if all(is_figure) and any(cell not in ("0", "1") for cell in last):
        # The sum of a column of 0s and 1s.
        are_flags = (set(column[:-1]) <= {"0", "1"} for column in columns)
        if all(str(x[:-1].count("1")) == x[-1] for x in columns) and all(are_flags):
            return True
    has_figure = any(x and parse_number(y) is None for x, y in zip(is_figure, first, strict=True))
    is_suspect = any(map(is_summary, last)) or has_figure or (stands_apart and len(set(last)) > 1)
    return is_suspect and _is_stray(-1, columns)


def _check_ends(sheet: Sheet, columns: Sequence[list[str]], as_classes: bool) -> None:
    """Ask the user if the first row looks like a header, or the last row like a total.

    A header or footer made of unknown words would otherwise be scored as a case.
    """
    first, last = ([column[place] for column in columns] for place in (0, -1))
    if len(sheet.numbers) < 3:
        return
    are_names = all(could_be_a_name(cell) and parse_number(cell) is None for cell in first)
    if sheet.may_have_header and are_names and len(set(first)) > 1 and _is_stray(0, columns):
        raise header_question(sheet.numbers[0], first)
    if not as_classes and _is_total(columns, sheet.numbers[-1] - sheet.numbers[-2] > 1):
        raise OtherKindQuestion(
            f"The last row, {quoted(', '.join(last))}, is unlike the others and looks like a "
            "total. If it is one, remove it."
        )


def _column_of_counts(sheet: Sheet, taken: Collection[str], may_be_any: bool) -> str | None:
    """Return the column that may say how many cases each row stands for."""
    free = [name for name in sheet.columns if name not in taken and name not in sheet.indexes]
    named = [x for x in free if _COUNTS.fullmatch(plain(x)) or _WEIGHTS.fullmatch(plain(x))]
    whole = (name for name in free if may_be_any and all(map(str.isdecimal, sheet.columns[name])))
    return next(chain(named, whole), None)


def _frequencies(
    sheet: Sheet, taken: Collection[str], cases: Labelled, frequencies: bool | None
) -> Labelled:
    """Return the cases with each row repeated by its count, if this is a frequency table.

    A frequency table lists each pair of labels once, beside a column of counts. If it is unclear
    whether the table is one, the user is asked.
    """
    classes, size = len({*cases.actual.names, *cases.predicted.names}), len(cases.rows)
    has_pairs_once = size <= classes**2 and len(set(zip(*cases[:2], strict=True))) == size
    name = _column_of_counts(sheet, taken, frequencies or (has_pairs_once and size > classes))
    if name is None and frequencies:
        raise InputError("No column holds whole numbers that could count each row’s cases.")
    if name is None or frequencies is False or set(sheet.columns[name]) == {"1"}:
        return cases
    if frequencies is None and not (has_pairs_once and _COUNTS.fullmatch(plain(name))):
        raise Question(
            f"Does the column {quoted(name)} say how many cases each row stands for?",
            [
                Option("Yes, it counts the cases", {"frequencies": True}),
                Option("No, each row is one case", {"frequencies": False}),
            ],
        )
    cells = sheet.cells(name)
    counts = [checks.whole(cells[i], f"The count in row {sheet.numbers[i]:,}") for i in cases.rows]
    checks.at_most(sum(counts), limits.ROWS, "The frequency table", "cases")
    repeated = np.repeat(np.arange(len(counts)), counts)
    notes = [*cases.notes, f"Each row stands for as many cases as its {quoted(name)} says."]
    rows = np.asarray(cases.rows)[repeated]
    return Labelled(cases.actual.rows(repeated), cases.predicted.rows(repeated), notes, rows)


def read_labels(
    sheet: Sheet,
    merge: bool | None = None,
    as_classes: bool = False,
    missing: str | None = None,
    frequencies: bool | None = None,
    subset: str | None = None,
    **chosen: str | None,
) -> Labelled:
    """Return the checked actual and predicted labels of a table.

    `chosen` maps a role's keyword to the column that the user chose for it.
    """
    found, guessed = sheet.assign(LABEL_ROLES, chosen)
    if not as_classes and (len(found) < 2 or guessed):
        usable = {name: x for name, x in sheet.columns.items() if name not in sheet.indexes}
        require(kind_of_table(usable), [], can_be_overruled=True)
    found = sheet.settle(LABEL_ROLES, chosen)
    sheet, places = subset_of(sheet, found.values(), subset)
    columns, how = sheet.pick(LABEL_ROLES, found)
    if guessed and not as_classes:
        require(kind_of_unnamed(*columns), [], can_be_overruled=True)
    cases = labelled_cases(columns[0], columns[1], sheet.numbers, merge, missing, as_classes)
    _check_ends(sheet, columns, as_classes)
    cases = _frequencies(sheet, found.values(), cases, frequencies)
    rows = np.asarray(places)[cases.rows] if subset else cases.rows
    return cases._replace(notes=[how, *cases.notes], rows=rows)


def _is_ordered_by(scores: Floats, predicted: list[str]) -> bool:
    """Return whether thresholds on these scores could have produced these predictions."""
    low: dict[str, float] = {}
    high: dict[str, float] = {}
    for score, label in zip(scores.tolist(), predicted, strict=False):
        low[label] = min(score, low.get(label, math.inf))
        high[label] = max(score, high.get(label, -math.inf))
    ranges = sorted(zip(low.values(), high.values(), strict=True))
    return all(below[1] <= above[0] for below, above in pairwise(ranges))


def _check_confidence(sheet: Sheet, found: dict[str, str], scores: Floats, chosen: Chosen) -> None:
    """Refuse or ask about scores that look like the confidence in the predicted class.

    A score must rise with the probability of one fixed class, whichever class was predicted.
    """
    name, lowest = found[SCORE.keyword], scores.min()
    whole = 100 if scores.max() > 1 else 1
    if lowest <= 0 or scores.max() > whole or len(scores) < len(sheet.numbers):
        return
    others = {x: cells for x, cells in sheet.columns.items() if x not in found.values()}
    for other, predicted in others.items():
        if side_of(other) != "model" and plain(other) not in ("label", "class"):
            continue
        classes = len(set(predicted))
        # The likeliest of k classes has a probability of at least 1/k.
        could_be = 1 < classes <= 20 and lowest >= whole / classes
        if could_be and (plain(name).startswith("conf") or not _is_ordered_by(scores, predicted)):
            raise InputError(
                f"{quoted(name)} looks like the confidence of the predicted class: it is never "
                f"below {whole / classes:.3g}, whichever class {quoted(other)} names. This metric "
                "needs a number that rises with the probability of the positive class. "
                "With two classes, put "
                f"{whole} − {name[:40]} in the rows where the other class was predicted. "
                "To check the calibration of the confidence itself, use as the actual labels "
                "whether each prediction was correct, 1 or 0."
            )
    actual = found[ACTUAL.keyword]
    if lowest >= whole / 2 and plain(actual) in ACTUAL.vague and not chosen.get(ACTUAL.keyword):
        labels = set(sheet.columns[actual])
        if rivals := [x for x, cells in others.items() if set(cells) == labels and not side_of(x)]:
            raise Question(
                f"Which column holds the actual labels? {quoted(name)} is never below "
                f"{whole / 2:g}, so {quoted(actual)} may be the predicted class, and "
                f"{quoted(name)} the model’s confidence in it.",
                one_of(ACTUAL.keyword, [*rivals, actual]),
            )
    # A text classification pipeline prints its predicted class as "label", beside a "score".
    is_pipeline = (
        plain(actual) == "label" and len(scores) > 3 and len(set(sheet.columns[actual])) > 1
    )
    is_suspect = plain(name).startswith("conf") or is_pipeline
    if lowest >= whole / 2 and is_suspect and not chosen.get(SCORE.keyword):
        raise Question(
            f"{quoted(name)} is never below {whole / 2:g}, so it looks like the confidence of the "
            "predicted class, which this metric cannot use. Give the probability of the "
            "positive class instead. Or is this column already that?",
            [Option("It is the score of the positive class", {SCORE.keyword: name})],
        )


def class_in_heading(column: str) -> str | None:
    """Return the class in a column name such as "p_fraud", or None if it has no such form."""
    named = _SCORE_OF_A_CLASS.fullmatch(column)
    return named and re.sub(r"(?i)^class[ _]?", "", named[1] or named[2])


def _class_named_by(column: str, labels: Labels) -> str | None:
    named = class_in_heading(column)
    key = named and label_key(named)
    return next((label for label in labels.names if label_key(label) == key), None)


def read_scores(
    sheet: Sheet,
    merge: bool | None = None,
    missing: str | None = None,
    subset: str | None = None,
    check: Callable[..., Scored] = scored_cases,
    roles: Sequence[Role] = SCORE_ROLES,
    **chosen: str | None,
) -> ScoreTable:
    found = sheet.settle(roles, chosen)
    sheet, _ = subset_of(sheet, found.values(), subset)
    (labels, column), how = sheet.pick(roles, found)
    actual, scores, notes = check(labels, column, sheet.numbers, merge, missing)
    _check_confidence(sheet, found, scores, chosen)
    return ScoreTable(
        Scored(actual, scores, [how, *notes]), _class_named_by(found[SCORE.keyword], actual)
    )
