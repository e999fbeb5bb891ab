"""The record of accuracy by group, with its reader and its mistakes."""

import math
from collections.abc import Mapping
from fractions import Fraction

from ...checks import InputError
from ...core.explanation import Arguments
from ...core.metric import SCORE, Diagnostics, Metric, Result
from ...core.mistakes import COMMON, RARE, FormulaMistake, Mistakes
from ...core.routes import Link
from ...core.settings import Choice
from ...core.source import Input, Read, Source
from ...core.terms import Term, given
from ...reading.columns import table_inputs
from ...reading.runs.names import RUN_ROLES
from ...reading.runs.table import Columns, run_columns, scored_rows
from ...reading.tables import read_table
from ...reading.writing import as_csv
from ..run.marking import Column, mark_run
from .explain import ByGroup
from .formula import COMBINATIONS, Grouped, Groups
from .score import grouped_accuracy


def grouped_arguments(table: Columns, marked: Column) -> Arguments:
    """Return the arguments of `grouped_accuracy` for a run's table and the marks of its rows."""
    if not table.groups:
        raise InputError("The table names no groups. Add a column “group”.")
    scored = scored_rows(table)
    rows = [scored[row] for row in marked.attempts.rows]
    arguments: dict[str, object] = {
        "verdicts": [credit or 0 for credit in marked.attempts.credits],
        "groups": {kind: [names[row] for row in rows] for kind, names in table.groups.items()},
    }
    if subjects := table.get("subject"):
        arguments["subjects"] = [subjects[row] for row in rows]
    return arguments


def _read(
    file: bytes, header: bool | None = None, preset: str | None = None, **chosen: str
) -> Read:
    table, notes = run_columns(read_table(file, header), **chosen)
    run = mark_run(table, preset)
    if run.columns[1:]:
        raise InputError("The table holds several models or filters. Bring the rows of one.")
    return grouped_arguments(table, run.columns[0]), [*notes, *run.log.notes]


def _link_keys(e: ByGroup) -> Arguments:
    groups = e.inputs["groups"]
    lists = groups if isinstance(groups, Mapping) else {"group": groups}
    columns = {"verdict": e.inputs["verdicts"]}
    columns |= {kind if kind == "group" else f"group_{kind}": its for kind, its in lists.items()}
    if "subjects" in e.inputs:
        columns["subject"] = e.inputs["subjects"]
    return {"table": as_csv([columns, *zip(*columns.values(), strict=True)])}


def _first(e: ByGroup) -> Groups:
    return next(iter(e.detail.groups.values()))


def _per_group(e: ByGroup, earned: Fraction | int) -> Term:
    return given("credit", earned) / given("groups", len(_first(e)))


MISTAKES: Mistakes[Grouped] = [
    FormulaMistake(
        "a group counts if any of its answers is right",
        ["group_accuracy"],
        lambda e, _: _per_group(e, sum(map(any, _first(e).values()))),
        rarity=COMMON,
    ),
    FormulaMistake(
        "a group earns the proportion of its answers that are right",
        ["group_accuracy"],
        lambda e, _: _per_group(e, sum(Fraction(sum(x), len(x)) for x in _first(e).values())),
    ),
    FormulaMistake(
        "only the first answer of each group counts",
        ["group_accuracy"],
        lambda e, _: _per_group(e, sum(its[0] for its in _first(e).values())),
        rarity=RARE,
    ),
]
COMBINE = Choice("combine", "The score counts", COMBINATIONS, default="groups")
GROUPED_ACCURACY = Metric(
    score=grouped_accuracy,
    title="accuracy by group",
    summary="the proportion of a run's groups in which every answer is right",
    source=Source(
        [*table_inputs(RUN_ROLES), Input("preset", "the rule that marks the outputs")],
        example={"verdicts": [1, 1, 1, 0, 1, 1, 1, 0], "groups": list("aabbccdd")},
        perfect={"verdicts": [1, 1, 1], "groups": list("aab")},
        read=_read,
        rows=["verdicts", "groups"],
    ),
    settings=[COMBINE],
    results={
        r"(mean_|group_)?accuracy(_\d)?": SCORE,
        "points": Result(high=math.inf, percent=False),
    },
    diagnostics=Diagnostics(size=lambda e: len(e.inputs["verdicts"])),
    mistakes=MISTAKES,
    link=Link("benchmark", _link_keys),
)
