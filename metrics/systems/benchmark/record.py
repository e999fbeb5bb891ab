from pathlib import Path

from ...leaderboards.extraction.rules import RULES
from ...reading.columns import table_inputs
from ...reading.runs import as_chosen
from ...reading.runs.names import RUN_ROLES
from ...working.explanation import Explanation
from ...working.metric import AMOUNT, PART, SCORE, Metric
from ...working.settings import Alternatives, Choice, Typed
from ...working.slips import COMMON
from ...working.source import Input, Read, Source
from ...working.values import plural
from .score import benchmark
from .scored import Scored
from .slips import SLIPS
from .snippet import snippets

# Reading and marking a row again costs about as much as matching so many tokens.
_ROW_COST = 10


def read_run(file: Path | bytes, header: bool | None = None, **chosen: str) -> Read:
    """Only a table has columns to choose. Without a choice, the function reads the file itself."""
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
    return {name: rule.title for name, rule in RULES.items()}


def _what_the_rule_does(ours: Explanation[object], theirs: Explanation[object]) -> str:
    one, other = (_scored(e).column.marks for e in (ours, theirs))
    if len(one.credits) != len(other.credits):
        return ""
    pairs = zip(one.credits, other.credits, strict=True)
    changed = sum((this or 0) != (that or 0) for this, that in pairs)
    looks_for = RULES[other.rule].looks_for
    return f"it takes {looks_for} as the answer, which changes {plural(changed, 'verdict')}"


RUN_INPUTS = [
    Input("file", "lm-evaluation-harness samples, an Inspect or OpenCompass log, a table", "path"),
    *table_inputs(RUN_ROLES)[1:],
]
BENCHMARK = Metric(
    score=benchmark,
    title="a benchmark’s score",
    summary="the score of a whole run, with its standard error and interval",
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
            "Rule that finds the answer in an output",
            {name: rule.title for name, rule in RULES.items()},
            tries=_rules,
            effect=_what_the_rule_does,
        ),
    ],
    results={"score|subject_mean": SCORE, "stderr|low|high": PART, "items|no_answer": AMOUNT},
    usual=["score", "stderr"],
    also_called={
        "score": ["acc", "acc_norm", "accuracy", "exact_match"],
        "stderr": ["acc_stderr", "acc_norm_stderr", "exact_match_stderr"],
    },
    slips=SLIPS,
    size=lambda e: _ROW_COST * sum(len(column.attempts.rows) for column in e.detail.run.columns),
    snippets=snippets,
)
