import math

from ...reading.logprobs import read_probabilities
from ...working.metric import AMOUNT, PART, AnyMetric, Metric, Result
from ...working.settings import Choice
from ...working.source import Input, Read, Source
from ..slips import SLIPS, hint
from .exercise import exercise, harder
from .mistakes import mistakes
from .score import BASES, perplexity
from .snippet import snippets


def _read(file: bytes, loss: str | None = None) -> Read:
    numbers, how = read_probabilities(file, loss)
    return numbers, [how]


PERPLEXITY: AnyMetric = Metric(
    score=perplexity,
    title="perplexity",
    summary="perplexity from probabilities or a model",
    source=Source(
        [
            Input("file", "probabilities or, with a model, the text", "file"),
            Input("loss", "of several losses in FILE, the value that is meant"),
        ],
        example={"logprobs": [-0.5, -2.25, -1], "tokens": ["we", "like", "tea"]},
        perfect={"probabilities": [1, 1]},
        read=_read,
        rows=["logprobs", "tokens"],
        fixes=["base"],
    ),
    settings=[Choice("base", "Base of the logarithms", BASES, default="e")],
    results={
        ".*perplexity": Result(1, math.inf, "lower", percent=False),
        "cross_entropy|bits_.*": AMOUNT._replace(better="lower"),
        "largest_share": PART,
    },
    usual=["perplexity"],
    also_called={"perplexity": ["ppl"]},
    slips=SLIPS,
    hint=hint,
    size=lambda e: 12 * len(e.detail.scored),
    exercise=exercise,
    harder=harder,
    mistakes=mistakes,
    snippets=snippets,
)
