"""A benchmark's score: the mean credit of a run's items."""

from pathlib import Path

from ...checks import InputError, quoted
from ...core.explanation import Explanation
from ...core.progress import Progress
from ...core.terms import Step, given, instead, step, typed
from ...core.values import Undefined, joined
from ...reading.runs import RunSource, as_chosen
from ..extraction.procedures import PRESETS
from .explain import make_story, outline
from .formula import NO_ANSWER, Average, by_subject, mean_of_subjects
from .marking import Column, Run, Scored, mark_run


def narrowed(columns: list[Column], kind: str, name: str | None) -> list[Column]:
    """Return the columns whose metric or filter (`kind`) has this name, or all if there is none."""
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
    verdict: str | None = None,
    output: str | None = None,
    target: str | None = None,
    header: bool | None = None,
    progress: Progress | None = None,
) -> Explanation[Scored]:
    """Return the score of a run: a path, a file's bytes, or a table's columns by name.

    `metric` and `filter` choose among those that the run has; its headline, or else the first, is
    the default. `preset` marks the written answers by a rule of `extract_answer`. `verdict`,
    `output` and `target` name a table's columns, and `header` says whether a file has such names.

    >>> benchmark({"output": ["So 18.", "It is 7"], "target": ["18", "9"]})["score"].value
    Fraction(1, 2)
    """
    source, notes = as_chosen(source, header, verdict=verdict, output=output, target=target)
    run = mark_run(source, preset, progress)
    column, *_ = narrowed(narrowed(run.columns, "metric", metric), "filter", filter)
    return explain(source, run, column).read_as(notes)


def _score_results(scored: Scored) -> dict[str, Step]:
    """Return the score, its standard error and its confidence interval.

    Unless a rule is chosen, a different score that the file states overrules our average, and the
    other results are then undefined.
    """
    average = scored.average
    spread = {"stderr": average.stderr, "low": average.interval.low, "high": average.interval.high}
    if scored.run.preset or (stated := scored.other_stated) is None:
        return {"score": average.score, **spread}
    unknown = Undefined("the items do not give the score that the file states")
    return {
        "score": instead(average.score, typed("stated", stated), "the file states this score"),
        **{key: step(x.title, given(x.symbol, unknown), x.symbol) for key, x in spread.items()},
    }


def explain(source: RunSource, run: Run, column: Column) -> Explanation[Scored]:
    average = Average(column.marks.credits, column.clusters)
    subjects = by_subject([subject for _, subject, _, _ in column.items], column.marks.credits)
    scored = Scored(run, column, average, subjects)
    results = {
        **_score_results(scored),
        "items": step("Items", average.n),
        "no_answer": step("No answer found", given("unanswered", average.verdicts[NO_ANSWER])),
    }
    if subjects:
        results["subject_mean"] = mean_of_subjects(subjects)
    is_ours = bool(run.preset or run.picked) and column.marks.rule in PRESETS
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
        detail=scored,
        make_story=make_story,
        make_outline=outline,
    )
