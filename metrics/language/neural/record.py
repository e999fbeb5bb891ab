from dataclasses import replace

from ...models import hub
from ...reading.decoding import decode
from ...working.settings import Choice, Switch, values
from ...working.source import Read, Source
from ..given.record import PERPLEXITY
from .score import model_perplexity
from .snippet import snippets


def _read(file: bytes) -> Read:
    notes: list[str] = []
    return {"text": decode(file, notes).removesuffix("\n")}, notes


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
    exercise=None,
    snippets=snippets,
)
