"""The record of two runs, with Student's paired t-test as a cause for `why`."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from ...benchmarks.run.formula import clusters_in
from ...benchmarks.run.record import BENCHMARK
from ...core.explanation import Explanation
from ...core.exploration import Exploration
from ...core.metric import AMOUNT, Diagnostics, Metric
from ...core.mistakes import COMMON, FormulaMistake, Mistakes
from ...core.routes import Intake, Link
from ...core.settings import Alternatives, Setting
from ...core.snippet import Files, Snippet
from ...core.source import Input, Read, Source
from ...core.terms import Term, because
from ...formulas.standard_errors import t_for
from ...reading.columns import table_inputs
from ...reading.recognition import holds_two_runs
from ...reading.runs import as_text
from ...reading.runs.names import RUN_ROLES
from ..gap import GAP_RESULTS
from ..paired.mistakes import mistakes
from ..paired.record import mcnemar_snippet
from .explain import Runs
from .formula import TwoRuns
from .score import both_as_chosen, difference


def _student(e: Runs, key: str) -> Term | None:
    from scipy.special import stdtr

    gap, stderr, freedom = e["difference"], e["stderr"], len(e.detail.credits) - 1
    if clusters_in(e.detail.tally) or not stderr.float_or_none:
        return None
    if key != "p_value":
        return gap - t_for(freedom) * stderr if key == "low" else gap + t_for(freedom) * stderr
    t = abs(float(gap / stderr))
    reason = f"that is the probability of a t beyond ±{t:.4f}, with {freedom:,} degrees of freedom"
    return because(2 * float(stdtr(freedom, -t)), reason)


MISTAKES: Mistakes[TwoRuns] = [
    FormulaMistake(
        "the test is Student’s paired t-test", ["p_value", "low", "high"], _student, rarity=COMMON
    )
]


def _read(a: Path | bytes, b: Path | bytes, header: bool | None = None, **chosen: str) -> Read:
    (in_a, in_b), notes = both_as_chosen(a, b, header, **chosen)
    return {"a": in_a, "b": in_b}, notes


def _as_for_run_a(setting: Setting, e: Explanation[object]) -> Alternatives:
    assert setting.tries
    assert isinstance(e.detail, TwoRuns)
    return setting.tries(e.detail.a)


def _snippets(e: Runs, _: Files | None) -> Iterator[Snippet]:
    if e.detail.counts:
        yield mcnemar_snippet(e.detail.counts, [setting.name for setting in BENCHMARK.settings])


def _run(verdicts: list[int]) -> dict[str, list[object]]:
    return {
        "id": [f"q{number}" for number in range(len(verdicts))],
        "output": [f"#### {verdict}" for verdict in verdicts],
        "target": ["1"] * len(verdicts),
        "verdict": [*verdicts],
    }


DIFFERENCE = Metric(
    score=difference,
    title="two runs",
    summary="a significance test of A against B: two runs or, with -r, two systems’ texts",
    source=Source(
        [
            Input("a", "a run, or with -r one candidate on each line", "path", positional=True),
            Input("b", "the same for the other system", "path", positional=True),
            *table_inputs(RUN_ROLES)[1:],
        ],
        example={"a": _run([1, 1, 1, 0] * 3), "b": _run([1, 0, 0, 1] * 3)},
        perfect={"a": _run([1, 1, 1]), "b": _run([0, 0, 0])},
        read=_read,
    ),
    settings=[
        replace(setting, tries=partial(_as_for_run_a, setting), effect=None)
        for setting in BENCHMARK.settings
    ],
    results={**GAP_RESULTS, "items": AMOUNT},
    usual=["p_value", "difference"],
    diagnostics=Diagnostics(
        also_called={"p_value": ["pvalue"]},
        size=lambda e: (
            BENCHMARK.diagnostics.size(e.detail.a) + BENCHMARK.diagnostics.size(e.detail.b)
        ),
    ),
    mistakes=[lambda e: mistakes(e.detail.counts) if e.detail.counts else [], *MISTAKES],
    snippets=_snippets,
    exploration=Exploration(opens_files=True),
    link=Link(
        "difference",
        lambda e: {"source": "runs", **{side: as_text(e.inputs[side]) for side in "ab"}},
        {"a": "a", "b": "b"},
    ),
    intakes=[
        Intake("two models’ runs of one benchmark", holds_two_runs, ["a", "b"], {"source": "runs"})
    ],
)
