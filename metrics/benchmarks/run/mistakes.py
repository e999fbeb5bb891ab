"""The mistakes that people make with a run's score or its standard error."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from ...core.mistakes import COMMON, RARE, FormulaMistake, Mistakes
from ...core.terms import Term, given, sqrt
from ...core.values import plural
from ...formulas.standard_errors import wald_limit, z_for
from ...reading.runs.rows import Choices
from ..choices.formula import pick
from .explain import Benchmark
from .formula import NO_ANSWER, Average
from .marking import Scored, rows_at


def _formula(average: Average, key: str) -> Term:
    return (average.score if key == "score" else average.stderr).formula


def _all_filters(e: Benchmark, key: str) -> Term | None:
    columns = [x for x in e.detail.run.columns if x.metric == e.detail.column.metric]
    credits = [credit for column in columns for credit in column.marks.credits]
    return _formula(Average(credits), key) if len(columns) > 1 else None


def _as_read(average: Average, _: Benchmark, key: str) -> Term:
    return _formula(average, key)


def _epochs(e: Benchmark) -> Iterator[FormulaMistake[Scored]]:
    indexes, _, credits = e.detail.column.attempts
    if not e.detail.column.has_epochs:
        return
    tries: dict[int, list[float]] = defaultdict(list)
    for index, credit in zip(indexes, credits, strict=True):
        tries[index].append(credit or 0)
    readings = {
        "each epoch is counted as an item of its own": credits,
        "only the first epoch counts": [its[0] for its in tries.values()],
        "an item counts as right if any of its epochs is": list(map(max, tries.values())),
    }
    if e.detail.run.log.is_circular:
        readings = {text.replace("epoch", "round"): read for text, read in readings.items()}
    for description, read in readings.items():
        yield FormulaMistake(description, ["score", "stderr"], partial(_as_read, Average(read)))


def _unanswered(e: Benchmark) -> Iterator[FormulaMistake[Scored]]:
    average = e.detail.average
    if count := average.verdicts[NO_ANSWER]:
        yield FormulaMistake(
            "items in which no answer was found are left out",
            ["score"],
            lambda _, key: average.earned / (average.n - given("unanswered", count)),
            effect=f"it drops {plural(count, 'item')} that should count as wrong",
            rarity=COMMON,
        )


def _with_the_space(e: Benchmark, _: str) -> Term | None:
    column = e.detail.column
    if column.marks.rule not in ("acc_norm", "acc_bytes"):
        return None
    right = 0
    for row in rows_at(e.inputs["source"], column.attempts.rows):
        if isinstance(work := row.work, Choices):
            spaced = [f" {option}" for option in work.options]
            right += pick(column.marks.rule, spaced, work.logprobs) in work.golds
    return given("right", right) / given("n", len(column.attempts.rows))


def _logged(e: Benchmark, key: str) -> Term | None:
    is_other = e.detail.has_other_rule and not e.detail.run.picked
    return _formula(e.detail.column.usual_average, key) if is_other else None


def _recomputed(e: Benchmark, key: str) -> Term | None:
    marks = e.detail.column.recomputed
    return _formula(Average(marks.credits), key) if marks and e.detail.disputed else None


def _unclustered(e: Benchmark, key: str) -> Term | None:
    credits = e.detail.column.marks.credits
    return _formula(Average(credits), key) if e.detail.average.clusters else None


MISTAKES: Mistakes[Scored] = [
    FormulaMistake(
        "the verdicts that are logged in the file are used",
        ["score", "stderr"],
        _logged,
        rarity=COMMON,
    ),
    FormulaMistake(
        "the items are marked again from their raw outputs", ["score", "stderr"], _recomputed
    ),
    FormulaMistake(
        "the items of a cluster are counted as independent", ["stderr"], _unclustered, rarity=COMMON
    ),
    FormulaMistake(
        "the subjects’ scores are averaged, so a small subject weighs as much as a large one",
        ["score"],
        lambda e, _: e["subject_mean"].formula if e.detail.subjects else None,
        rarity=COMMON,
    ),
    FormulaMistake(
        "every row is averaged, so each item counts once for each filter",
        ["score", "stderr"],
        _all_filters,
        rarity=COMMON,
    ),
    _epochs,
    FormulaMistake(
        "the error rate is given in place of the accuracy", ["score"], lambda e, _: 1 - e["score"]
    ),
    _unanswered,
    FormulaMistake(
        "an option’s length includes the space before it", ["score"], _with_the_space, heavy=True
    ),
    FormulaMistake(
        "the standard error divides by n, not by n − 1",
        ["stderr"],
        lambda e, _: sqrt(e.detail.average.squares) / e.detail.average.n,
        rarity=COMMON,
    ),
    FormulaMistake(
        "the standard deviation of the items is not divided by √n",
        ["stderr"],
        lambda e, _: sqrt(e.detail.average.squares / (e.detail.average.n - 1)),
        rarity=RARE,
    ),
    FormulaMistake(
        "the margin of error (1.96 standard errors) is given in place of the standard error",
        ["stderr"],
        lambda e, _: z_for() * e["stderr"],
    ),
    FormulaMistake(
        "the interval is Wald’s, the score ± 1.96 standard errors",
        ["low", "high"],
        lambda e, key: wald_limit(e["score"], e["stderr"], key),
        rarity=COMMON,
    ),
]
