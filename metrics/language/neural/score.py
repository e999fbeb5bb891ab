"""Perplexity of a text under a real language model."""

import sys

from ... import checks
from ...checks import InputError
from ...working.explanation import Explanation
from ..story import tell
from ..surprise import Surprises
from . import hub
from .model import scored_tokens

_NO_START = (
    "With no start token, the first token is context only: no result counts it or its bytes."
)


def model_perplexity(
    text: str, *, model: str = hub.DEFAULT_MODEL, start_token: bool = True, download: bool = True
) -> Explanation[Surprises]:
    """Run a model on the CPU. A missing one is downloaded, after its size is stated on stderr."""
    start_token = checks.flag(start_token, "start_token")
    if not checks.text(text, "The text"):
        raise InputError("The text is empty. Type some to score.")
    if not (folder := hub.find(model)):
        if not download:
            raise InputError(f"{model} is not on this machine yet.")
        if hub.downloads_allowed():
            print(f"Downloading {model}: {hub.PUBLISHED[model].megabytes} MB.", file=sys.stderr)
        folder = hub.download(model)
    surprises = Surprises([scored_tokens(folder, text, start_token)])
    return Explanation(
        metric="model_perplexity",
        title=f"Perplexity under {model}",
        inputs={"text": text},
        settings={"model": model, "start_token": start_token},
        results=surprises.results | surprises.by_length,
        headline=("perplexity", "word_perplexity", "bits_per_byte"),
        detail=surprises,
        tell=lambda e: tell(e, notes=[] if start_token else [_NO_START]),
    )
