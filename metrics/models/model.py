"""A loaded model, and its reading of a text: how likely each token was."""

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
# Logits for this many tokens at a time: all 1,000 at once would take 200 MB.
_CHUNK = 100
# One step of one text at a time bounds the memory. numpy lets other visitors' pages run meanwhile.
_TURN = threading.Lock()


class Prediction(NamedTuple):
    """A token, and what the model made of it. A token that is only context has no `logprob`."""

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
        """From the last layer's states, each of which predicts the token that came next."""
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


class _Reading:
    """A forward pass in steps: each layer, then each chunk of tokens. Everyone who wants it takes
    the next step, so a class on one example shares the work, and a pass that was stopped resumes.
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
        """Takes the next step, if any is left, and gives the share that is done."""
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
def _reading(folder: Path, text: str, start_token: bool) -> _Reading:
    return _Reading(_load(folder), text, start_token)


def predictions(
    folder: Path, text: str, start_token: bool, progress: Callable[[float], object] | None = None
) -> list[Prediction]:
    """One copy of each model serves everyone. `progress` may wait, or stop the work by raising,
    so it is never called during a turn.
    """
    from threadpoolctl import ThreadpoolController

    libraries = ThreadpoolController()
    with _TURN:
        reading = _reading(folder, text, start_token)
    share = 0.0
    while len(reading.tokens) < len(reading.ids):
        if progress:
            progress(share)
        # On one core: numpy's threads take them all from the class, and crawl on a busy machine.
        with _TURN, libraries.limit(limits=1, user_api="blas"):
            share = reading.advance()
    return reading.tokens
