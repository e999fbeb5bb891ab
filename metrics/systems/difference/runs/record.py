from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from ....reading.columns import table_inputs
from ....reading.runs.names import RUN_ROLES
from ....working.explanation import Explanation
from ....working.files import Files
from ....working.metric import AMOUNT, Metric
from ....working.recipe import Snippet
from ....working.settings import Alternatives, Setting
from ....working.source import Input, Read, Source
from ...benchmark.record import BENCHMARK
from ..gap import GAP_RESULTS
from ..paired.slips import slips
from ..paired.snippet import mcnemar_snippet
from .formula import TwoRuns
from .score import both_as_chosen, difference
from .slips import SLIPS
from .story import Runs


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
    summary="whether A really beats B: two runs or, with -r, two systems’ texts",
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
    also_called={"p_value": ["pvalue"]},
    slips=[lambda e: slips(e.detail.counts) if e.detail.counts else [], *SLIPS],
    size=lambda e: BENCHMARK.size(e.detail.a) + BENCHMARK.size(e.detail.b),
    snippets=_snippets,
)
