"""The inputs of /benchmark: the pasted or uploaded run, and its metric, filter and rule."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from copy import copy
from typing import Any, NamedTuple, TypeVar

import metrics
from metrics import Question
from metrics.benchmarks.extraction.procedures import PRESETS
from metrics.benchmarks.grouped.explain import ByGroup
from metrics.benchmarks.grouped.record import COMBINE, grouped_arguments
from metrics.benchmarks.run.explain import Benchmark, rule_name
from metrics.benchmarks.run.marking import Column
from metrics.benchmarks.run.record import BENCHMARK
from metrics.core.progress import Progress
from metrics.core.values import decimal
from metrics.reading.runs import RunSource, is_table
from metrics.reading.runs.names import RUN_ROLES
from metrics.reading.runs.table import Columns, roles_in, run_columns

from ..features.handover import hand_over
from ..features.pin import BOTH_SIDES, kept_input, significance_label
from ..heavy import heavy
from ..state import Fields, Options
from ..state.origin import OpenedItem
from ..state.uploads import supplied
from ..widgets.form import Form
from ..widgets.settings import setting_fields
from ..widgets.slots import paste_or_upload, remember_reading, sample_file
from ..widgets.tables import read_columns, table_fields
from .benchmark_trail import TRAIL_FIELDS

T = TypeVar("T")

_READING = table_fields(RUN_ROLES, sample_file("run.csv"))
_SETTINGS = setting_fields(BENCHMARK)
RUN_FIELDS: Fields = {**_READING, **_SETTINGS, "show": ""}
GROUP_FIELDS: Fields = {COMBINE.name: Options({"": "each item", **COMBINE.options})}


class Brought(NamedTuple):
    """A run that was pasted or uploaded. `identity` changes when the run does."""

    source: RunSource
    notes: list[str]
    identity: object


def run_slot(form: Form) -> None:
    resets = [name for name in (*RUN_FIELDS, *GROUP_FIELDS, *TRAIL_FIELDS) if name != "table"]
    label = "The run: a row for each item, or an evaluation tool’s log"
    paste_or_upload(form, "table", label, "run.csv", 197, resets)


def harness_log(form: Form, field: str) -> Brought | None:
    """Return the evaluation harness's log in a field, or None if the field holds a plain table."""
    given = supplied(form.state, field)

    def unless_a_table() -> bytes | None:
        # As bytes, a visitor's text cannot be taken for the path of a file on the server.
        data = given.as_bytes()
        return None if is_table(data) else data

    log = remember_reading(f"{field} log", given.identity, unless_a_table)
    return Brought(log, [], given.identity) if log else None


def table_run(form: Form, field: str, controls: bool = True) -> Brought:
    """Read the table in a field. How it was read is shown only for a visitor's own table."""
    is_own = form.state.origin.is_visitors
    (columns, notes), identity = read_columns(
        form, RUN_ROLES, run_columns, controls, needed=roles_in, preview=is_own, field=field
    )
    return Brought(columns, notes if is_own else [], identity)


def shows_subjects(form: Form) -> bool:
    """Return whether to show the mean over subjects, which a lesson on another topic leaves out."""
    lesson = form.state.origin.lesson
    return (
        not lesson
        or lesson.is_from_link
        or any(goal.left == "subject_mean" for goal in lesson.done)
    )


def _narrowed(form: Form, name: str, label: str, columns: list[Column]) -> list[Column]:
    """Draw the choice of metric or filter, if there are several, and return its columns.

    A choice that was made for another run is ignored if this run does not offer it.
    """
    groups: dict[str, list[Column]] = {}
    for column in columns:
        groups.setdefault(getattr(column, name), []).append(column)
    if len(groups) == 1:
        return columns
    labels = {key: key for key in groups}
    if not form.is_on("present"):
        labels = {
            k: f"{k}: {decimal(its[0].usual_average.score.value)}" for k, its in groups.items()
        }
    return groups[form.select(name, label, labels)]


def _chosen_rule(form: Form, label: str, unchosen: str) -> dict[str, str]:
    rules = {name: f"{rule.title}: {rule.looks_for}" for name, rule in PRESETS.items()}
    preset = form.select("preset", label, {"": unchosen, **rules})
    return {"preset": preset} if preset else {}


def marked_as_chosen(
    form: Form,
    work: Callable[..., T],
    columns_of: Callable[[T], list[Column]],
    identity: object,
    task: str,
    place: AbstractContextManager[object],
) -> T:
    """Draw the choice of metric, filter and rule, and return what `work` gives under it.

    The work is first done with no settings, which tells what there is to choose from: its
    columns, with the one in use first. `place` gets the progress bar of a long job.
    """

    def scored(name: str, **settings: str) -> T | Question:
        def attempt(progress: Progress) -> T | Question:
            try:
                return work(**settings, progress=progress)
            except Question as question:
                # The question itself would keep the whole run, through its traceback.
                return copy(question)

        with place:
            return heavy(form, name, (identity, settings), task, attempt)

    def answered(outcome: T | Question) -> T:
        if isinstance(outcome, Question):
            raise copy(outcome)
        return outcome

    outcome, rule = scored("as it stands"), {}
    if isinstance(outcome, Question) and any("preset" in x.answer for x in outcome.options):
        rule = _chosen_rule(form, "Mark the outputs by this rule", "not chosen yet")
        outcome = scored("as answered", **rule) if rule else outcome
    columns = columns_of(answered(outcome))
    left = _narrowed(form, "metric", "Metric (the file has several)", columns)
    column, *_ = _narrowed(
        form, "filter", "Filter (the file extracts answers in several ways)", left
    )
    settings = {} if column is columns[0] else {"metric": column.metric, "filter": column.filter}
    if column.has_written_answers and not rule:
        usual = f"default: {rule_name(column.usual)}"
        if usual_rule := PRESETS.get(column.usual.rule):
            usual += f" ({usual_rule.looks_for})"
        settings |= _chosen_rule(
            form, "Extraction rule, which finds the answer in each output", usual
        )
    return answered(scored("as chosen", **settings, **rule) if settings else outcome)


def scored_run(form: Form, run: Brought) -> Benchmark:
    def score(**settings: Any) -> Benchmark:
        return metrics.benchmark(run.source, **settings).read_as(run.notes)

    def columns(e: Benchmark) -> list[Column]:
        return e.detail.run.columns

    return marked_as_chosen(form, score, columns, run.identity, "Marking the run", nullcontext())


def grouped_run(form: Form, run: Brought, e: Benchmark) -> ByGroup | None:
    """Draw the choice of what is counted, if the run has groups, and score them if it is made."""
    table = run.source
    if not (isinstance(table, Columns) and table.groups):
        return None
    if not (combine := form.select(COMBINE.name, COMBINE.label)):
        return None

    def score() -> ByGroup:
        arguments = grouped_arguments(table, e.detail.column)
        return metrics.grouped_accuracy(**arguments, combine=combine).read_as(run.notes)

    return remember_reading("groups", (run.identity, e.signature, combine), score)


def compare_with_another(form: Form) -> None:
    pinned = kept_input(form.state)

    def go() -> None:
        kept = {name: form[name] for name in RUN_FIELDS if name not in ("table", "show")}
        own, whose = form.state.input.held_in("table"), form.state.origin.whose.capitalize()
        runs = {"a": pinned.held_in("table"), "b": own} if pinned else {"a": own, "b": ""}
        says = f"{whose} run is A. Bring another model’s run of the same benchmark as B."
        item = OpenedItem(BOTH_SIDES if pinned else says)
        hand_over(form.state, "difference", {**kept, "source": "runs", **runs}, item)

    form.action(significance_label(bool(pinned)), go, key="to-difference", type="tertiary")
