from collections.abc import Sequence
from dataclasses import replace

from ...models import hub
from ...reading.decoding import decode
from ...working.budget import Budget, Rescore
from ...working.explanation import Arguments, Explanation
from ...working.settings import Choice, Switch, values
from ...working.source import Read, Source
from ..given.record import PERPLEXITY
from ..surprise import Surprises
from .score import model_perplexity
from .snippet import snippets


def _read(file: bytes) -> Read:
    notes: list[str] = []
    return {"text": decode(file, notes).removesuffix("\n")}, notes


def _rescorer(e: Explanation[Surprises], keys: Sequence[str], budget: Budget) -> Rescore:
    """Each change is a whole forward pass, which for a long text no link may start."""

    def rescore(changes: Arguments) -> Explanation[object]:
        budget.spend(1_000 * len(e.detail.scored))
        return model_perplexity(**{**e.inputs, **e.settings, **changes}, progress=budget.progress)

    return rescore


_MODELS = dict.fromkeys(hub.model_names(), "")
_SIZES = " or ".join(f"{model.megabytes} MB" for model in hub.PUBLISHED.values())
MODEL_PERPLEXITY = replace(
    PERPLEXITY,
    score=model_perplexity,
    command="perplexity --model",
    # No text is a sure thing to a real model.
    source=Source(PERPLEXITY.source.inputs, {"text": "we like tea"}, perfect={}, read=_read),
    settings=[
        # Trying another model could start a download.
        Choice(
            "model",
            f"A real model ({_SIZES} to download)",
            _MODELS,
            default=hub.model_names()[0],
            tries=values(),
        ),
        Switch("start_token", "Start token", default=True),
    ],
    rescorer=_rescorer,
    exercise=None,
    snippets=snippets,
)
