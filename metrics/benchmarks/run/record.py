"""The record of a benchmark run, with its code snippets."""

from collections.abc import Iterator
from pathlib import Path

from ...core.explanation import Explanation
from ...core.exploration import Exploration
from ...core.metric import AMOUNT, PART, SCORE, Diagnostics, Metric
from ...core.mistakes import COMMON
from ...core.routes import Intake, Link
from ...core.settings import Alternatives, Choice, Typed
from ...core.snippet import Files, Snippet
from ...core.source import Input, Read, Source
from ...core.values import plural
from ...reading.columns import table_inputs
from ...reading.recognition import holds_one_run
from ...reading.runs import as_chosen, as_text, lm_eval
from ...reading.runs.names import RUN_ROLES
from ..extraction.procedures import PRESETS
from ..extraction.rules import RULES
from .explain import Benchmark
from .marking import Scored
from .mistakes import MISTAKES
from .score import benchmark

_SETTINGS = "metric", "filter", "preset"


def _is_plain_log(e: Benchmark, data: bytes) -> bool:
    """Whether the score is the mean of one field over the lines of a UTF-8 file."""
    scored, column = e.detail, e.detail.column
    if scored.run.log.kind != lm_eval.KIND or scored.run.picked or not data.startswith(b"{"):
        return False
    is_named = not column.filter or b'"filter"' in data
    is_as_logged = not (column.has_epochs or scored.flipped)
    return is_named and is_as_logged and b"\0" not in data


def _from_the_log(e: Benchmark, name: str) -> Snippet:
    column = e.detail.column
    chosen = f"{column.metric!r} in row"
    if column.filter:
        chosen += f' and row["filter"] == {column.filter!r}'
    code = f"""\
import json
from math import sqrt
from statistics import mean, stdev

with open({name!r}, encoding="utf-8") as file:
    rows = [json.loads(line) for line in file if line.strip()]
marks = [row[{column.metric!r}] for row in rows if {chosen}]
print("score", mean(marks))
print("stderr", stdev(marks) / sqrt(len(marks)))
"""
    return Snippet("Python’s standard library", code, ["score", "stderr"], _SETTINGS)


def snippets(e: Benchmark, files: Files | None) -> Iterator[Snippet]:
    average = e.detail.average
    if files and _is_plain_log(e, files.each[0].read()):
        yield _from_the_log(e, files.names[0])
    if average.is_binomial:
        code = f"""\
from scipy.stats import binomtest

interval = binomtest({average.earned.value}, {average.n.value}).proportion_ci(method="wilson")
print("low", interval.low)
print("high", interval.high)
"""
        yield Snippet("SciPy", code, ["low", "high"], _SETTINGS)


# Reading and marking a row again costs about as much as matching this many tokens.
_ROW_COST = 10


def read_run(file: Path | bytes, header: bool | None = None, **chosen: str) -> Read:
    """Return the `source` argument of `benchmark` for a file, with notes on how it was read.

    Only a table has columns to choose. If nothing is chosen, the file is passed on for `benchmark`
    to read.
    """
    source, notes = as_chosen(file, header, **chosen)
    return {"source": source}, notes


def _scored(e: Explanation[object]) -> Scored:
    assert isinstance(e.detail, Scored)
    return e.detail


def _metrics(e: Explanation[object]) -> Alternatives:
    return {column.metric: "" for column in _scored(e).run.columns}


def _filters(e: Explanation[object]) -> Alternatives:
    return {column.filter: "" for column in _scored(e).run.columns if column.filter}


def _rules(e: Explanation[object]) -> Alternatives:
    if not _scored(e).column.has_written_answers:
        return {}
    # VLMEvalKit's rules are tried only in place of each other.
    names = RULES if _scored(e).column.marks.rule in ("", *RULES) else PRESETS
    return {name: PRESETS[name].title for name in names}


def _what_the_rule_does(ours: Explanation[object], theirs: Explanation[object]) -> str:
    one, other = (_scored(e).column.marks for e in (ours, theirs))
    if len(one.credits) != len(other.credits):
        return ""
    pairs = zip(one.credits, other.credits, strict=True)
    changed = sum((this or 0) != (that or 0) for this, that in pairs)
    looks_for = PRESETS[other.rule].looks_for
    return f"it takes {looks_for} as the answer, which changes {plural(changed, 'verdict')}"


RUN_INPUTS = [
    Input("file", "lm-evaluation-harness samples, an Inspect or OpenCompass log, a table", "path"),
    *table_inputs(RUN_ROLES)[1:],
]
BENCHMARK = Metric(
    score=benchmark,
    title="a benchmark’s score",
    summary="the score of a whole run, with its standard error and confidence interval",
    source=Source(
        RUN_INPUTS,
        example={
            "source": {
                "output": ["#### 18", "So it is 7.", "12 or 13", "No idea"] * 4,
                "target": ["18", "7", "12", "3"] * 4,
                "verdict": [1, 1, 1, 0] * 4,
            }
        },
        perfect={"source": {"verdict": [1, 1, 1]}},
        read=read_run,
    ),
    settings=[
        Typed(
            "metric",
            "Metric",
            hint="such as acc_norm; default: the file’s headline, or its first",
            tries=_metrics,
            rarity=COMMON,
        ),
        Typed(
            "filter",
            "Filter",
            hint="such as flexible-extract; default: the first",
            tries=_filters,
            rarity=COMMON,
        ),
        Choice(
            "preset",
            "Extraction rule, which finds the answer in an output",
            {name: rule.title for name, rule in PRESETS.items()},
            tries=_rules,
            effect=_what_the_rule_does,
        ),
    ],
    results={"score|subject_mean": SCORE, "stderr|low|high": PART, "items|no_answer": AMOUNT},
    usual=["score", "stderr"],
    diagnostics=Diagnostics(
        also_called={
            "score": ["acc", "acc_norm", "accuracy", "exact_match"],
            "stderr": ["acc_stderr", "acc_norm_stderr", "exact_match_stderr"],
        },
        size=lambda e: (
            _ROW_COST * sum(len(column.attempts.rows) for column in e.detail.run.columns)
        ),
    ),
    mistakes=MISTAKES,
    snippets=snippets,
    exploration=Exploration(opens_files=True),
    link=Link("benchmark", lambda e: {"table": as_text(e.inputs["source"])}, {"file": "table"}),
    intakes=[
        Intake(
            "a benchmark run: a harness’s log, or a table of answers or verdicts",
            holds_one_run,
            ["table"],
        )
    ],
)
