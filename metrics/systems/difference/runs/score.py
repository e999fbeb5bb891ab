from ....checks import InputError
from ....reading.runs import RunSource
from ....working.explanation import Explanation
from ....working.progress import Progress, part
from ....working.terms import given, step
from ...benchmark.marking import Column, Run, mark_run
from ...benchmark.score import explain, narrowed
from .formula import TwoRuns, paired_mean
from .pairing import pair_up
from .story import outline, tell


def _marked(name: str, source: RunSource, preset: str | None, progress: Progress) -> Run:
    try:
        return mark_run(source, preset, progress)
    except InputError as error:
        raise InputError(f"Run {name}: {error}") from None


def _in_step(runs: list[Run], **wanted: str | None) -> list[Column]:
    """A column of each run, of one metric and filter. A run that has only one keeps that one."""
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
    progress: Progress | None = None,
) -> Explanation[TwoRuns]:
    """A minus B, on the items that the two runs share. The rest is as for `benchmark`."""
    marked = [
        _marked("A", a, preset, part(progress, 0, 2)),
        _marked("B", b, preset, part(progress, 1, 2)),
    ]
    columns = _in_step(marked, metric=metric, filter=filter)
    run_a, run_b = map(explain, (a, b), marked, columns)
    runs = TwoRuns(run_a, run_b, pair_up(run_a.detail, run_b.detail))
    results = runs.counts.results if runs.counts else paired_mean(runs.credits)
    richer = max(run_a, run_b, key=lambda run: len(run.detail.run.columns))
    return Explanation(
        metric="difference",
        title="Two runs on the same items",
        inputs={"a": run_a.inputs["source"], "b": run_b.inputs["source"]},
        settings={**richer.settings, "preset": preset or None},
        results={**results, "items": step("Items in both runs", given("n", len(runs.credits)))},
        headline=("difference", "p_value"),
        detail=runs,
        tell=tell,
        sketch=outline,
    )
