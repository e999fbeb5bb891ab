"""A benchmark's score: the mean credit of a run's items."""

from pathlib import Path

from ... import checks, limits
from ...checks import InputError, quoted
from ...leaderboards.extraction.rules import RULES
from ...reading.runs import RunSource
from ...working.explanation import Explanation
from ...working.progress import Progress
from ...working.terms import given, step
from ...working.values import joined
from .averages import NO_ANSWER, Average, by_subject, mean_of_subjects
from .marking import Column, Run, mark_run
from .outline import outline
from .scored import Scored
from .story import tell


def narrowed(columns: list[Column], kind: str, name: str | None) -> list[Column]:
    """Those whose metric, or whose filter, has this name. Without a name, all of them."""
    names = list(dict.fromkeys(getattr(column, kind) for column in columns))
    if name and name not in names:
        offered = joined([quoted(one) for one in names if one], most=12) or "none"
        raise InputError(f"The run has no {kind} {quoted(name)}. It has {offered}.")
    return [column for column in columns if not name or getattr(column, kind) == name]


def benchmark(
    source: RunSource,
    *,
    metric: str | None = None,
    filter: str | None = None,
    preset: str | None = None,
    progress: Progress | None = None,
) -> Explanation[Scored]:
    """`source` is a path, a file's bytes, or a table's columns by name.

    `metric` and `filter` choose among those that the run has; the first is the default. `preset`
    marks the written answers again, by a rule of `extract_answer`.

    >>> benchmark({"output": ["So 18.", "It is 7"], "target": ["18", "9"]})["score"].value
    Fraction(1, 2)
    """
    run = mark_run(source, preset, progress)
    column, *_ = narrowed(narrowed(run.columns, "metric", metric), "filter", filter)
    return explain(source, run, column)


def explain(source: RunSource, run: Run, column: Column) -> Explanation[Scored]:
    average = Average(column.marks.credits)
    subjects = by_subject([subject for _, subject, _, _ in column.items], column.marks.credits)
    checks.at_most(len(subjects), limits.CLASSES, "The run", "subjects")
    results = {
        "score": average.score,
        "stderr": average.stderr,
        "low": average.interval.low,
        "high": average.interval.high,
        "items": step("Items", average.n),
        "no_answer": step("No answer found", given("unanswered", average.verdicts[NO_ANSWER])),
    }
    if subjects:
        results["subject_mean"] = mean_of_subjects(subjects)
    is_ours = bool(run.preset or run.picked) and column.marks.rule in RULES
    return Explanation(
        metric="benchmark",
        title="A benchmark’s score",
        inputs={"source": str(source) if isinstance(source, Path) else source},
        settings={
            "metric": column.metric,
            "filter": column.filter or None,
            "preset": column.marks.rule if is_ours else None,
        },
        results=results,
        headline=("score", "stderr"),
        detail=Scored(run, column, average, subjects),
        tell=tell,
        sketch=outline,
    )
