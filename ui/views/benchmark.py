"""A run on its page: how it is brought, and the choice of metric, filter and rule."""

from typing import NamedTuple

import metrics
from metrics.assets import asset
from metrics.leaderboards.extraction.rules import RULES
from metrics.reading.runs import RunSource, is_table
from metrics.reading.runs.table import RUN_ROLES, roles_in, run_columns
from metrics.systems.benchmark.marking import Column
from metrics.systems.benchmark.record import BENCHMARK
from metrics.systems.benchmark.story import Benchmark, rule_name
from metrics.working.progress import Progress
from metrics.working.values import decimal

from ..features.handover import hand_over, held_in
from ..heavy import heavy
from ..state import Fields
from ..state.uploads import supplied
from ..widgets.form import Form
from ..widgets.settings import setting_fields
from ..widgets.slots import paste_or_upload, remember_reading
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
    paste_or_upload(form, "table", "The run: one row for each item", "run.csv", 190, resets)


def harness_log(form: Form, field: str) -> Brought | None:
    """None if the field holds a plain table."""
    given = supplied(form.state, field)

    def unless_a_table() -> bytes | None:
        # As bytes, a visitor's text cannot be taken for the path of a file on the server.
        data = given.as_bytes()
        return None if is_table(data) else data

    log = remember_reading(f"{field} log", given.identity, unless_a_table)
    return Brought(log, [], given.identity) if log else None


def table_run(form: Form, field: str, controls: bool = True) -> Brought:
    (columns, notes), identity = read_columns(
        form, RUN_ROLES, run_columns, controls, needed=roles_in, field=field
    )
    return Brought(columns, notes, identity)


def _narrowed(form: Form, name: str, label: str, columns: list[Column]) -> list[Column]:
    """Those of the chosen metric or filter. One chosen for another run does not bind this one."""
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


def chosen_marking(form: Form, columns: list[Column]) -> dict[str, str]:
    """The settings that differ from how the run stands, which is under its first column."""
    left = _narrowed(form, "metric", "The file has several scores (metrics)", columns)
    column, *_ = _narrowed(form, "filter", "It marks the items in several ways (filters)", left)
    settings = {} if column is columns[0] else {"metric": column.metric, "filter": column.filter}
    if column.has_written_answers:
        usual = f"as it stands: {rule_name(column.usual)}"
        rules = {name: f"{rule.title}: {rule.looks_for}" for name, rule in RULES.items()}
        if preset := form.select(
            "preset", "Mark the outputs by another rule", {"": usual, **rules}
        ):
            settings["preset"] = preset
    return settings


def scored_run(form: Form, run: Brought) -> Benchmark:
    """The run is first scored as it stands, which tells what there is to choose from."""

    def scored(name: str, **settings: str) -> Benchmark:
        def score(progress: Progress) -> Benchmark:
            return metrics.benchmark(run.source, **settings, progress=progress).read_as(run.notes)

        return heavy(form, name, (run.identity, settings), "Marking the run", score)

    first = scored("as it stands")
    if settings := chosen_marking(form, first.detail.run.columns):
        return scored("as chosen", **settings)
    return first


def compare_with_another(form: Form) -> None:
    def go() -> None:
        kept = {name: form[name] for name in RUN_FIELDS if name not in ("table", "show")}
        runs = {"source": "runs", "a": held_in(form.state, "table"), "b": ""}
        says = "Your run is A. Bring another model’s run of the same benchmark as B."
        hand_over(form.state, "difference", {**kept, **runs}, says)

    form.action("Is another model really better? →", go, key="to-difference", type="tertiary")
