"""The items on which two runs disagree, with what each model wrote."""

import pandas as pd
import streamlit as st

from metrics.benchmarks.choices.formula import LENGTHS, pick
from metrics.benchmarks.run.explain import MOST_LISTED, Benchmark, verdict_cell
from metrics.benchmarks.run.marking import rows_at
from metrics.core.values import plural
from metrics.reading.runs.rows import Choices, Work, Written
from metrics.significance.runs.formula import TwoRuns

from .. import show
from ..state.memory import remember

_LONGEST = 2_000


def _first_tries(run: Benchmark, items: list[int]) -> list[Work]:
    attempts = run.detail.column.attempts
    row_of = dict(zip(reversed(attempts.items), reversed(attempts.rows), strict=True))
    places = sorted(row_of[item] for item in items)
    rows = dict(zip(places, rows_at(run.inputs["source"], places), strict=True))
    return [rows[row_of[item]].work for item in items]


def _answer(work: Work, rule: str) -> str:
    if isinstance(work, Choices) and rule in LENGTHS:
        return work.options[pick(rule, work.options, work.logprobs)]
    return work.output[-_LONGEST:] if isinstance(work, Written) else ""


def _target(work: Work) -> str:
    if isinstance(work, Choices):
        return " or ".join(x for index, x in enumerate(work.options) if index in work.golds)
    return " or ".join(work.targets)[-_LONGEST:] if isinstance(work, Written) else ""


def _table(runs: TwoRuns) -> pd.DataFrame:
    places = runs.disagreements[:MOST_LISTED]
    columns = {"Item": list(map(runs.name_of, places))}
    answers: dict[str, list[str]] = {}
    for side, (name, run) in enumerate({"A": runs.a, "B": runs.b}.items()):
        columns[name] = [verdict_cell(runs.credits[place][side]).text for place in places]
        works = _first_tries(run, [runs.pairing.pairs[place][side] for place in places])
        answers.setdefault("Target", list(map(_target, works)))
        answers[f"{name}’s answer"] = [_answer(x, run.detail.column.rule) for x in works]
    return pd.DataFrame(columns | {name: texts for name, texts in answers.items() if any(texts)})


def disagreements_expander(runs: TwoRuns) -> None:
    if not (count := len(runs.disagreements)):
        return
    if section := show.expander("List the items on which they disagree", "disagreements"):
        with section:
            shown = f", of which the first {MOST_LISTED:,} are shown" if count > MOST_LISTED else ""
            show.aside(f"{plural(count, 'item')}{shown}. Double-click a cell to read all of it.")
            table = remember("disagreements", runs, lambda: _table(runs))
            st.dataframe(table, hide_index=True, alt="The items on which they disagree")
