"""Marking a run's rows under every metric and filter, and the classes that hold the marks.

The rows are read in one pass, and only their marks are kept.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, count, islice
from typing import NamedTuple

from ... import checks, limits
from ...checks import InputError
from ...core.progress import Progress
from ...core.values import joined
from ...reading.cells import label_key
from ...reading.runs import RunSource, lm_eval, open_run
from ...reading.runs.rows import CORRECT, Choices, Credit, Log, Row, Work, Written, is_as_stated
from ...reading.sizes import collector_paused
from ..extraction.procedures import PRESETS
from .formula import Average, credit_of_tries
from .rules import FILTERS, MARKERS, NotItsKindError, Paced, Picked, candidates, choose_rule

# A run is taken to have no verdicts if this many of its first rows have none.
_SAMPLE = 1_000
_MOST_COLUMNS = 200
_ROWS_BETWEEN_REPORTS = 100
# The row at which a progress bar stands at one half.
_MOST_EXAMPLES = 20
_HALFWAY = limits.ROWS // 10
_MIXED = "Some items of this run have no target, or are of another kind."
_NO_VERDICT: dict[str, Credit] = {CORRECT: None}


# An item's id, subject, fingerprint and target. A named tuple would slow a long run down.
Item = tuple[str, str, object, str]


class Marks(NamedTuple):
    """The credit of each item under one rule. If `rule` is empty, these are the file's verdicts."""

    rule: str
    credits: Sequence[Credit]


class Attempts(NamedTuple):
    """Every attempt at an item, as three parallel lists: item index, row index and credit."""

    items: Sequence[int]
    rows: Sequence[int]
    credits: Sequence[Credit]


@dataclass(frozen=True)
class Column:
    """A run's items and their marks, under one metric and one filter."""

    metric: str
    filter: str
    items: Sequence[Item]
    marks: Marks
    # The marks that apply if no rule is chosen. They equal the file's verdicts if it has any.
    usual: Marks
    # The marks by the harness's own rule, if we know it.
    recomputed: Marks | None
    attempts: Attempts
    has_written_answers: bool
    # For each item, its cluster and its question as `Row` has them.
    clusters: Sequence[str]
    questions: Sequence[str | int]
    # What the model did in the first attempts, from which a step takes its examples.
    first_work: Sequence[Work]

    @cached_property
    def usual_average(self) -> Average:
        return Average(self.usual.credits, self.clusters)

    @property
    def rule(self) -> str:
        """The rule under which one item can be worked out, or "" if we know none."""
        return self.marks.rule or (self.recomputed.rule if self.recomputed else "")

    @property
    def variant(self) -> str:
        return f"{self.metric}, {self.filter}" if self.filter else self.metric

    @property
    def has_epochs(self) -> bool:
        return len(self.attempts.rows) > len(self.items)


class Run(NamedTuple):
    """A marked run, with a column for each metric and filter.

    `picked` is the rule that was picked to mark it, and is set only if the file has no verdicts.
    """

    columns: list[Column]
    log: Log
    picked: Picked | None
    preset: str | None


class _Tally:
    """The items and marks of one column, collected while the rows are being read."""

    def __init__(self, candidates: Sequence[str], preset: str | None, first: Row) -> None:
        self.candidates = candidates
        self.has_written_answers = isinstance(first.work, Written)
        self.items: list[Item] = []
        self.rows: list[int] = []
        self.logged: list[Credit] = []
        self.clusters: list[str] = []
        self.questions: list[str | int] = []
        self.first_work: list[Work] = []
        self.by_rule: dict[str, list[Credit]] = {r: [] for r in (*candidates, preset) if r}

    def add(self, number: int, item: Item, row: Row, logged: Credit) -> None:
        self.items.append(item)
        self.rows.append(number)
        self.logged.append(logged)
        self.clusters.append(row.cluster)
        self.questions.append(row.question)
        if len(self.first_work) < _MOST_EXAMPLES:
            self.first_work.append(row.work)
        for rule, credits in self.by_rule.items():
            try:
                credits.append(MARKERS[rule](row.work))
            except NotItsKindError:
                self.by_rule = {r: its for r, its in self.by_rule.items() if r != rule}

    def recognised(self, is_known_task: bool) -> str:
        """Return the rule that made the logged verdicts, or "" if no candidate fits them.

        Other tasks use the same names for other rules. So a rule must mostly agree with the log on
        the items that are right, and must agree on every item if it was made for another task.
        """
        fits = []
        for rule in (rule for rule in self.candidates if rule in self.by_rule):
            pairs = Counter(zip(self.by_rule[rule], self.logged, strict=True))
            differing = sum(n for (ours, theirs), n in pairs.items() if ours != theirs)
            if is_known_task or rule not in FILTERS:
                is_fit = differing <= max(pairs[1, 1], 1)
            else:
                is_fit = not differing and pairs[1, 1] > 0
            if is_fit:
                fits.append((differing, rule))
        return min(fits, key=lambda fit: fit[0])[1] if fits else ""


def _by_item(
    indexes: Sequence[int], items: int, credits: Sequence[Credit], is_circular: bool
) -> Sequence[Credit]:
    """Return one credit for each item, from those of its attempts if it has several."""
    if items == len(credits):
        return credits
    attempts: list[list[Credit]] = [[] for _ in range(items)]
    for index, credit in zip(indexes, credits, strict=True):
        attempts[index].append(credit)
    return [None if set(its) == {None} else credit_of_tries(its, is_circular) for its in attempts]


def _column(
    metric: str,
    filter: str,
    tally: _Tally,
    rule: str,
    preset: str | None,
    is_logged: bool,
    is_circular: bool,
) -> Column:
    """Return the column that a finished tally makes.

    Its usual marks come from `rule` if that agrees with every logged verdict, and otherwise from
    the log.
    """
    if preset and preset not in tally.by_rule:
        raise InputError(
            f"The rule {preset} needs a written output and a target for every item, which this "
            "run does not have."
        )
    items = list(dict.fromkeys(tally.items))
    indexes: Sequence[int] = range(len(items))
    clusters, questions = tally.clusters, tally.questions
    if len(items) < len(tally.items):
        index_of = dict(zip(items, indexes, strict=True))
        indexes = [index_of[item] for item in tally.items]
        clusters = list(dict(zip(indexes, clusters, strict=True)).values())
        questions = list(dict(zip(indexes, questions, strict=True)).values())
    pairs = zip(tally.by_rule.get(rule, ()), tally.logged, strict=False)
    is_disputed = is_logged and any((ours or 0) != (theirs or 0) for ours, theirs in pairs)
    usual = "" if is_disputed else rule

    def marks(rule: str) -> Marks:
        credits = tally.by_rule.get(rule, tally.logged)
        return Marks(rule, _by_item(indexes, len(items), credits, is_circular))

    return Column(
        metric,
        filter,
        items=items,
        marks=marks(preset or usual),
        usual=marks(usual),
        recomputed=marks(rule) if is_logged and rule else None,
        attempts=Attempts(indexes, tally.rows, tally.by_rule.get(preset or usual, tally.logged)),
        has_written_answers=tally.has_written_answers,
        clusters=clusters,
        questions=questions,
        first_work=tally.first_work,
    )


def _with_named_filters(columns: list[Column]) -> list[Column]:
    """Return the columns with each numbered filter named after its rule, where that is known.

    Before version 0.4.7 the harness logs no filter names, so the reader numbers the filters. A
    run's only filter gets an empty name if it is "1" or "none".
    """
    if {column.filter for column in columns} in ({"1"}, {"none"}):
        return [replace(column, filter="") for column in columns]
    return [
        replace(column, filter=FILTERS.get(column.recomputed.rule, column.filter))
        if column.filter.isdecimal() and column.recomputed
        else column
        for column in columns
    ]


def _picked(rows: Sequence[Row], log: Log, preset: str | None, paced: Paced) -> Picked:
    if any(isinstance(row.work, Written) for row in rows):
        if not all(isinstance(row.work, Written) for row in rows):
            raise InputError(_MIXED)
        return choose_rule(rows, log, preset, paced)
    if any(isinstance(row.work, Choices) for row in rows):
        return Picked("acc", "each option has a probability")
    raise InputError(
        "This run has no targets and no verdicts, so nothing says which answers are right. Bring "
        "a run of a task that has right answers or, if a judge graded it, the file with the grades."
    )


def _tallies(
    log: Log, rows: Iterable[Row], picked: Picked | None, preset: str | None
) -> dict[tuple[str, str], _Tally]:
    tallies: dict[tuple[str, str], _Tally] = {}
    for number, row in enumerate(rows):
        item = row.id, row.subject, row.fingerprint, row.target
        for metric, logged in (_NO_VERDICT if picked else row.verdicts).items():
            if not (tally := tallies.get((metric, row.filter))):
                if len(tallies) == _MOST_COLUMNS:
                    raise InputError(f"The run has over {_MOST_COLUMNS} metrics and filters.")
                rules = [picked.rule] if picked else candidates(log, row, metric)
                tally = tallies[metric, row.filter] = _Tally(rules, preset, row)
            if len(tally.rows) == limits.ROWS:
                raise InputError(f"The run has more than the limit of {limits.ROWS:,} items.")
            tally.add(number, item, row, logged)
    return tallies


def _on_0_to_1(
    tallies: dict[tuple[str, str], _Tally], notes: list[str]
) -> dict[tuple[str, str], _Tally]:
    kept = {
        key: tally
        for key, tally in tallies.items()
        if all(0 <= (credit or 0) <= 1 for credit in set(tally.logged))
    }
    others = joined(list(dict.fromkeys(metric for metric, _ in tallies.keys() - kept.keys())))
    if not kept:
        raise InputError(f"This run is scored by {others}, which is not on a scale from 0 to 1.")
    if others:
        notes.append(f"Left out {others}, which is not on a scale from 0 to 1.")
    return kept


def _pacing(progress: Progress | None) -> Paced:
    """Return a wrapper for each pass over the rows, which reports their progress.

    A run is read as a stream of unknown length, so the progress approaches 1 but never reaches it.
    """
    numbers = count(1)

    def paced(rows: Iterable[Row]) -> Iterator[Row]:
        for row, number in zip(rows, numbers, strict=False):
            yield row
            if progress and number % _ROWS_BETWEEN_REPORTS == 0:
                progress(number / (number + _HALFWAY))

    return paced


def _with_few_subjects(rows: Iterable[Row]) -> Iterator[Row]:
    spellings, subjects = set(), set()
    for row in rows:
        if row.subject not in spellings:
            spellings.add(row.subject)
            subjects.add(label_key(row.subject))
            if len(subjects) > limits.CLASSES:
                raise InputError(
                    f"The run has more than the limit of {limits.CLASSES:,} subjects. Remove or "
                    "rename the column of subjects."
                )
        yield row


def _headline_first(columns: list[Column], log: Log) -> list[Column]:
    return sorted(columns, key=lambda column: (column.metric, column.filter) != log.headline)


@collector_paused()
def mark_run(source: RunSource, preset: str | None, progress: Progress | None = None) -> Run:
    preset, paced = checks.option(preset, "preset", PRESETS) if preset else None, _pacing(progress)
    with open_run(source) as log:
        stream = _with_few_subjects(paced(log.rows))
        first_rows, picked = list(islice(stream, _SAMPLE)), None
        rows: Iterable[Row] = chain(first_rows, stream)
        if not any(row.verdicts for row in first_rows):
            # Any row can show that a rule does not fit, so all the rows are held in memory.
            held = list(rows)
            picked, rows = _picked(held, log, preset, paced), paced(held)
        tallies = _tallies(log, rows, picked, preset)
    columns = []
    for (metric, filter), tally in _on_0_to_1(tallies, log.notes).items():
        if picked and picked.rule not in tally.by_rule:
            raise InputError(_MIXED)
        rule = picked.rule if picked else tally.recognised(log.task == "gsm8k")
        columns.append(_column(metric, filter, tally, rule, preset, not picked, log.is_circular))
    if log.kind == lm_eval.KIND:
        columns = _with_named_filters(columns)
    return Run(_headline_first(columns, log), replace(log, rows=(), unnamed={}), picked, preset)


def rows_at(source: RunSource, places: Sequence[int]) -> Iterator[Row]:
    """Yield the rows at these indexes. The source is read again, because outputs are not kept."""
    wanted = set(places)
    with open_run(source) as log:
        for place, row in enumerate(islice(log.rows, max(places) + 1)):
            if place in wanted:
                yield row


@dataclass(frozen=True)
class Scored:
    run: Run
    column: Column
    average: Average
    subjects: dict[str, Average]

    def _differing(self, one: Marks, other: Marks | None) -> list[int]:
        if other is None or one.credits == other.credits:
            return []
        pairs = enumerate(zip(one.credits, other.credits, strict=True))
        return [index for index, (this, that) in pairs if (this or 0) != (that or 0)]

    @cached_property
    def flipped(self) -> list[int]:
        """The indexes of the items whose credit the chosen rule changes."""
        return self._differing(self.column.marks, self.column.usual)

    @cached_property
    def disputed(self) -> list[int]:
        """The indexes of the items on which our copy of the harness's rule differs from the log."""
        return self._differing(self.column.usual, self.column.recomputed)

    @property
    def other_stated(self) -> float | None:
        """The score that the file states, if its items do not give that score."""
        stated = self.run.log.stated.get((self.column.metric, self.column.filter))
        if stated is None or not 0 <= stated <= 1:
            return None
        return None if is_as_stated(stated, float(self.column.usual_average.score)) else stated

    @property
    def has_other_rule(self) -> bool:
        return self.column.marks.rule != self.column.usual.rule

    @cached_property
    def ids_repeat(self) -> bool:
        return len({item[0] for item in self.column.items}) < len(self.column.items)

    def name_of(self, index: int) -> str:
        id, subject, *_ = self.column.items[index]
        return f"{subject} {id}".strip() if self.ids_repeat else id
