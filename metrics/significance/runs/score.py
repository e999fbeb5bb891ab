"""The difference between two runs of one benchmark."""

from ...benchmarks.run.marking import Column, Run, mark_run
from ...benchmarks.run.score import explain, narrowed
from ...core.explanation import Explanation
from ...core.progress import Progress, part
from ...core.terms import given, step
from ...reading.runs import RunSource, table_to_choose_in
from ...reading.runs.table import run_columns
from ...reading.sheet import Sheet
from ..gap import about
from ..paired.explain import outline
from .explain import make_story, side_notes
from .formula import TwoRuns, pair_up, paired_mean


def _has(sheet: Sheet, name: str | None) -> bool:
    return (name or "").casefold() in map(str.casefold, sheet.columns)


def both_as_chosen(
    a: RunSource, b: RunSource, header: bool | None = None, **chosen: str | None
) -> tuple[list[RunSource], list[str]]:
    """Return both runs, each read with the chosen columns that it has, and notes on the reading."""
    sources, sheets = {"Run A": a, "Run B": b}, {}
    for side, source in sources.items():
        with about(side):
            if sheet := table_to_choose_in(source, header, chosen):
                sheets[side] = sheet
    notes: dict[str, list[str]] = {side: [] for side in sources}
    for side, sheet in sheets.items():
        its = {
            role: name
            for role, name in chosen.items()
            if _has(sheet, name) or not any(_has(other, name) for other in sheets.values())
        }
        with about(side):
            sources[side], notes[side] = run_columns(sheet, **its)
    return list(sources.values()), side_notes(*notes.values())


def _matching_columns(runs: list[Run], **wanted: str | None) -> list[Column]:
    """Return one column from each run, with the same metric and filter where possible.

    A run that has only one metric, or only one filter, keeps that one.
    """
    left = [run.columns for run in runs]
    for kind, name in wanted.items():
        in_a, in_b = ([getattr(column, kind) for column in columns] for columns in left)
        name = name or next((one for one in in_a if one in in_b), None)
        is_offered = name in in_a + in_b
        left = [
            columns if is_offered and len(set(names)) == 1 else narrowed(columns, kind, name)
            for columns, names in zip(left, (in_a, in_b), strict=True)
        ]
    return [columns[0] for columns in left]


def difference(
    a: RunSource,
    b: RunSource,
    *,
    metric: str | None = None,
    filter: str | None = None,
    preset: str | None = None,
    verdict: str | None = None,
    output: str | None = None,
    target: str | None = None,
    header: bool | None = None,
    progress: Progress | None = None,
) -> Explanation[TwoRuns]:
    """Return A minus B on the items that both runs have. The keywords are those of `benchmark`."""
    sources, notes = both_as_chosen(a, b, header, verdict=verdict, output=output, target=target)
    marked = []
    for number, source in enumerate(sources):
        with about(f"Run {'AB'[number]}"):
            marked.append(mark_run(source, preset, part(progress, number, 2)))
    columns = _matching_columns(marked, metric=metric, filter=filter)
    run_a, run_b = map(explain, sources, marked, columns)
    runs = TwoRuns(run_a, run_b, pair_up(run_a.detail, run_b.detail))
    results = runs.counts.results if runs.counts else paired_mean(runs)
    richer = max(run_a, run_b, key=lambda run: len(run.detail.run.columns))
    return Explanation(
        metric="difference",
        title="Two runs on the same items",
        inputs={"a": run_a.inputs["source"], "b": run_b.inputs["source"]},
        settings={**richer.settings, "preset": preset or None},
        results={**results, "items": step("Items in both runs", given("n", len(runs.credits)))},
        headline=("difference", "p_value"),
        detail=runs,
        make_story=make_story,
        input_notes=notes,
        make_outline=outline,
    )
