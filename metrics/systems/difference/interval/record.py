from collections.abc import Iterator

from ....working.explanation import Explanation
from ....working.files import Files
from ....working.metric import AMOUNT, PART, SCORE, Metric
from ....working.recipe import Snippet
from ....working.settings import Typed, values
from ....working.source import Input, Source
from .formula import Sureness
from .score import interval
from .slips import SLIPS


def _snippets(e: Explanation[Sureness], _: Files | None) -> Iterator[Snippet]:
    s = e.detail
    code = f"""\
from statsmodels.stats.proportion import proportion_confint

low, high = proportion_confint({s.correct}, {s.n}, alpha={float(1 - s.confidence)}, method="wilson")
print("low", low)
print("high", high)
"""
    yield Snippet("statsmodels", code, ["low", "high"], ["confidence"])


INTERVAL = Metric(
    score=interval,
    title="a score’s interval",
    summary="the standard error and Wilson interval of one score",
    source=Source(
        [Input("correct", "items right", required=True), Input("n", "all items", required=True)],
        example={"correct": 37, "n": 50},
        perfect={"correct": 12, "n": 12},
    ),
    settings=[Typed("confidence", "Confidence", default=0.95, tries=values(0.9, 0.95, 0.99))],
    results={
        "score": SCORE,
        "stderr|low|high": PART,
        "items_needed": AMOUNT._replace(checkable=False),
    },
    usual=["low", "high", "stderr", "score"],
    slips=SLIPS,
    snippets=_snippets,
)
