"""The record of the paired comparison, with its code snippets."""

from ...core.metric import Diagnostics, Metric
from ...core.routes import Link
from ...core.settings import Typed
from ...core.snippet import Snippet
from ...core.source import Input, Source
from ..gap import GAP_RESULTS
from .formula import Paired
from .mistakes import mistakes
from .score import COUNTS, paired


def mcnemar_snippet(pairs: Paired, settings: list[str]) -> Snippet:
    code = f"""\
from statsmodels.stats.contingency_tables import mcnemar

table = [  # rows: A right, A wrong; columns: B right, B wrong
    [{pairs.both}, {pairs.only_a}],
    [{pairs.only_b}, {pairs.neither}],
]
print("p_value", mcnemar(table, exact=True).pvalue)
"""
    return Snippet("statsmodels", code, ["p_value"], settings)


PAIRED = Metric(
    score=paired,
    title="two models on the same items",
    summary="the difference between two models from four counts, with McNemar’s exact test",
    source=Source(
        [
            Input(name, f"the number of items with the result “{label}”", required=True)
            for name, label in COUNTS.items()
        ],
        example={"both": 60, "only_a": 15, "only_b": 5, "neither": 20},
        perfect={"both": 0, "only_a": 9, "only_b": 0, "neither": 0},
    ),
    settings=[
        Typed(
            "tries",
            "Number of tries: how many models you tested, counting this winner",
            default=1,
        )
    ],
    results={**GAP_RESULTS, "p_best": GAP_RESULTS["p_value"]},
    usual=["p_value", "difference"],
    diagnostics=Diagnostics(also_called={"p_value": ["pvalue"]}),
    mistakes=[lambda e: mistakes(e.detail)],
    snippets=lambda e, files: [mcnemar_snippet(e.detail, ["tries"])],
    link=Link("difference", lambda e: {"source": "counts", **e.inputs}),
)
