"""A loaded language model, and the probability that it gives to each token of a text."""

import json
import threading
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from .. import checks, limits
from ..checks import InputError
from .tokenizer import ModelTokenizer
from .transformers import architecture, flattened
from .weights import Array, Weights

TOP = 5
# Logits are computed for this many tokens at a time: all 1,000 at once would take 200 MB.
_CHUNK = 100
# This lock lets only one step of one text run at a time, which bounds the memory. numpy releases
# the GIL, so other visitors' pages run meanwhile.
_STEP_LOCK = threading.Lock()


class Prediction(NamedTuple):
    """A token with its log-probability, its rank and the likeliest tokens at its position.

    A token that is only context has no `logprob`.
    """

    piece: bytes
    logprob: float | None = None
    rank: int = 0
    likeliest: Sequence[tuple[bytes, float]] = ()


class Model:
    def __init__(self, folder: Path) -> None:
        try:
            path = folder / "config.json"
            self.config = flattened(json.loads(path.read_text(encoding="utf-8")))
            self.architecture = architecture(self.config)
            self.weights = Weights(path := folder / "model.safetensors")
            self.tokenizer = ModelTokenizer(path := folder / "tokenizer.json")
        except InputError:
            raise
        except Exception as error:  # tokenizers 0.23 raises no narrower kind.
            raise InputError(
                f"The model’s {path.name} is missing or damaged. Mend or delete it in {folder}."
            ) from error

    def encode(self, text: str) -> list[int]:
        ids = self.tokenizer.ids(text)
        limit = min(limits.MODEL_TOKENS, self.config[self.architecture.longest])
        checks.at_most(len(ids), limit, "The text", "tokens", "Shorten it.")
        if b"".join(self.tokenizer.pieces(ids)) != text.encode():
            raise InputError(
                "This model’s tokenizer drops or changes part of the text, most likely a control "
                "character, so its score would be for another text."
            )
        return ids

    def predict(self, states: Array, came: list[int]) -> list[Prediction]:
        """Return a Prediction for each token in `came`, the ids that actually came next.

        `states` are the last layer's hidden states, each of which predicts one of those tokens.
        """
        head = "lm_head.weight" if "lm_head.weight" in self.weights else self.architecture.embedding
        states = self.architecture.last_norm(states, self.weights, self.config)
        logits = np.hstack([states @ rows.T for rows in self.weights.blocks(head)])
        logits -= logits.max(-1, keepdims=True)
        logits -= np.log(np.exp(logits).sum(-1, keepdims=True))
        tokens = []
        for row, token, piece in zip(logits, came, self.tokenizer.pieces(came), strict=True):
            top = sorted(map(int, np.argpartition(-row, TOP)[:TOP]), key=lambda i: -row[i])
            likeliest = zip(self.tokenizer.pieces(top), np.exp(row[top]).tolist(), strict=True)
            rank = int((row > row[token]).sum()) + 1
            tokens.append(Prediction(piece, float(row[token]), rank, list(likeliest)))
        return tokens


class _ForwardPass:
    """A forward pass that runs in steps: each layer, then each chunk of tokens.

    Every caller that wants the result takes the next step, so students who open the same example
    share the work, and a pass that was stopped resumes.
    """

    def __init__(self, model: Model, text: str, start_token: bool) -> None:
        self.model, self.ids = model, model.encode(text)
        self.skipped = 0 if start_token else 1
        if len(self.ids) <= self.skipped:
            raise InputError(
                "With no start token the first token is not scored, and that is all there is."
            )
        context = [model.config["bos_token_id"], *self.ids[:-1]] if start_token else self.ids[:-1]
        self.states = model.architecture.embed(context, model.weights)
        self.layers_done = 0
        self.tokens = list(map(Prediction, model.tokenizer.pieces(self.ids[: self.skipped])))

    def advance(self) -> float:
        """Take the next step, if any is left, and return the fraction of the work that is done."""
        model, scored = self.model, len(self.tokens)
        layers = model.config[model.architecture.depth]
        if self.layers_done < layers:
            layer = model.architecture.layer
            self.states = layer(self.states, self.layers_done, model.weights, model.config)
            self.layers_done += 1
        elif came := self.ids[scored : scored + _CHUNK]:
            self.tokens += model.predict(self.states[scored - self.skipped :][:_CHUNK], came)
        return float(3 * self.layers_done / layers + len(self.tokens) / len(self.ids)) / 4


_load = lru_cache(maxsize=3)(Model)


@lru_cache(maxsize=32)
def _reading(folder: Path, text: str, start_token: bool) -> _ForwardPass:
    return _ForwardPass(_load(folder), text, start_token)


def predictions(
    folder: Path, text: str, start_token: bool, progress: Callable[[float], object] | None = None
) -> list[Prediction]:
    """Return the model's Prediction for each token of the text.

    All callers share one copy of each model. `progress` may block, or stop the work by raising, so
    it is never called while the lock is held.
    """
    from threadpoolctl import ThreadpoolController

    libraries = ThreadpoolController()
    with _STEP_LOCK:
        reading = _reading(folder, text, start_token)
    share = 0.0
    while len(reading.tokens) < len(reading.ids):
        if progress:
            progress(share)
        # Use one core: numpy's threads would take every core from the other visitors, and they are
        # very slow on a busy machine.
        with _STEP_LOCK, libraries.limit(limits=1, user_api="blas"):
            share = reading.advance()
    return reading.tokens
