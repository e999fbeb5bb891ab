"""Perplexity of a text under a real language model."""

import sys
from collections.abc import Callable

from ... import checks
from ...checks import InputError
from ...models import hub
from ...models.model import predictions
from ...working.explanation import Explanation
from ...working.terms import given
from ..outline import outline
from ..story import tell
from ..surprise import Surprises, Token

_NO_START = (
    "With no start token, the first token is context only: no result counts it or its bytes."
)


def model_perplexity(
    text: str,
    *,
    model: str = hub.DEFAULT_MODEL,
    start_token: bool = True,
    download: bool = True,
    progress: Callable[[float], object] | None = None,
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
    tokens = [
        Token(piece, None if logprob is None else given("surprise", -logprob), None, rank, top)
        for piece, logprob, rank, top in predictions(folder, text, start_token, progress)
    ]
    surprises = Surprises([tokens])
    return Explanation(
        metric="model_perplexity",
        title=f"Perplexity under {model}",
        inputs={"text": text},
        settings={"model": model, "start_token": start_token},
        results=surprises.results | surprises.by_length,
        headline=("perplexity", "word_perplexity", "bits_per_byte"),
        detail=surprises,
        tell=lambda e: tell(e, notes=[] if start_token else [_NO_START]),
        sketch=outline,
    )
