"""A run on its page: how it is brought, and the choice of metric, filter and rule."""

from typing import NamedTuple

import metrics
from metrics.assets import asset
from metrics.leaderboards.extraction.rules import RULES
from metrics.reading.runs import RunSource, is_table
from metrics.reading.runs.table import RUN_ROLES, roles_in, run_columns
from metrics.systems.benchmark.marking import Column
from metrics.systems.benchmark.outline import MOST_CELLS
from metrics.systems.benchmark.record import BENCHMARK
from metrics.systems.benchmark.story import Benchmark, rule_name
from metrics.working.values import decimal

from ..state import Fields
from ..state.memory import remember
from ..state.uploads import supplied
from ..widgets.form import Form
from ..widgets.settings import setting_fields
from ..widgets.slots import paste_or_upload
from ..widgets.tables import read_columns, table_fields

_READING = table_fields(RUN_ROLES, asset("samples/run.csv").strip())
_SETTINGS = setting_fields(BENCHMARK)
RUN_FIELDS: Fields = {**_READING, **_SETTINGS, "show": ""}


class Brought(NamedTuple):
    """`identity` changes when the run does."""

    source: RunSource
    notes: list[str]
    identity: object


def run_slot(form: Form) -> None:
    resets = [name for name in RUN_FIELDS if name != "table"]
    paste_or_upload(form, "table", "The run: one row for each item", "run.csv", 140, resets)


def brought_run(form: Form) -> Brought:
    given = supplied(form.state, "table")

    def harness_log() -> bytes | None:
        # As bytes, a visitor's text cannot be taken for the path of a file on the server.
        data = given.read()
        data = data.encode(errors="replace") if isinstance(data, str) else data
        return None if is_table(data) else data

    if log := remember("log", given.identity, harness_log):
        return Brought(log, [], given.identity)
    (columns, notes), identity = read_columns(form, RUN_ROLES, run_columns, needed=roles_in)
    return Brought(columns, notes, identity)


def _narrowed(form: Form, name: str, label: str, columns: list[Column]) -> list[Column]:
    """Those of the chosen metric or filter. One chosen for another run does not bind this one."""
    groups: dict[str, list[Column]] = {}
    for column in columns:
        groups.setdefault(getattr(column, name), []).append(column)
    if len(groups) == 1:
        return columns
    scores = {key: decimal(its[0].usual_average.score.value) for key, its in groups.items()}
    return groups[form.select(name, label, {key: f"{key}: {scores[key]}" for key in groups})]


def scored_run(form: Form, run: Brought) -> Benchmark:
    """The run is first scored as it stands, which tells what there is to choose from."""

    def score(**settings: str) -> Benchmark:
        return metrics.benchmark(run.source, **settings).read_as(run.notes)

    first = remember("as it stands", run.identity, score)
    columns = first.detail.run.columns
    columns = _narrowed(form, "metric", "Which of the file’s scores (metric)", columns)
    column, *_ = _narrowed(form, "filter", "Which of its sets of rows (filter)", columns)
    preset = ""
    if column.has_written_answers:
        usual = f"automatic: {rule_name(column.usual)}"
        rules = {name: f"{rule.title}: {rule.looks_for}" for name, rule in RULES.items()}
        preset = form.select("preset", "Rule that finds the answer", {"": usual, **rules})
    if column is first.detail.column and not preset:
        return first
    settings = {"metric": column.metric, "filter": column.filter, "preset": preset}
    return remember("as chosen", (run.identity, settings), lambda: score(**settings))


def first_cell(form: Form, count: int) -> int:
    """The index of the first item in the part of a long run that is shown."""
    if count <= MOST_CELLS:
        return 0
    parts = {
        str(start): f"{start + 1:,} to {min(start + MOST_CELLS, count):,}"
        for start in range(0, count, MOST_CELLS)
    }
    return int(form.select("show", "Items in the picture", parts))
