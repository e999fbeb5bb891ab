"""A loaded language model, and the probability that it gives to each token of a text."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

import numpy as np

from .. import checks, limits
from ..checks import InputError
from .files import read_json, reading
from .rotary import flattened
from .steps import one_step
from .tokenizer import ModelTokenizer
from .transformers import architecture, output_matrix
from .weights import Array, Weights

TOP = 5
# Logits are computed for this many tokens at a time: all 1,000 at once would take 200 MB.
_CHUNK = 100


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
        with reading(folder / "config.json") as path:
            self.config = flattened(read_json(path))
            self.architecture = architecture(self.config)
        self.weights = Weights(folder)
        self.output_matrix = output_matrix(self.architecture, self.config, self.weights)
        with reading(folder / "tokenizer.json") as path:
            self.tokenizer = ModelTokenizer(path)

    def encode(self, text: str) -> list[int]:
        ids = self.tokenizer.ids(text)
        limit = min(limits.MODEL_TOKENS, self.config[self.architecture.longest])
        checks.at_most(len(ids), limit, "The text", "tokens", "Shorten it.")
        spelled = b"".join(self.tokenizer.pieces(ids)).decode(errors="surrogateescape")
        if spelled != text:
            kept = len(list(takewhile(bool, map(str.__eq__, spelled, text))))
            where = (
                f"character {kept + 1:,} (U+{ord(text[kept]):04X})" if text[kept:] else "its end"
            )
            raise InputError(
                f"This model’s tokenizer drops or changes part of the text, first at {where}, so "
                "its score would be for another text."
            )
        return ids

    def predict(self, states: Array, came: list[int]) -> list[Prediction]:
        """Return a Prediction for each token in `came`, the ids that actually came next.

        `states` are the last layer's hidden states, each of which predicts one of those tokens.
        """
        states = self.architecture.last_norm(states, self.weights, self.config)
        logits = np.hstack([states @ rows.T for rows in self.weights.blocks(self.output_matrix)])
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
        # The last token is predicted but never embedded, and its id must be in range too.
        model.weights.rows(model.output_matrix, self.ids[-1:])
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
def _forward_pass(folder: Path, text: str, start_token: bool) -> _ForwardPass:
    return _ForwardPass(_load(folder), text, start_token)


def predictions(
    folder: Path, text: str, start_token: bool, progress: Callable[[float], object] | None = None
) -> list[Prediction]:
    """Return the model's Prediction for each token of the text.

    All callers share one copy of each model. `progress` may block, or stop the work by raising, so
    it is never called while the lock is held.
    """
    with one_step():
        forward = _forward_pass(folder, text, start_token)
    share = 0.0
    while len(forward.tokens) < len(forward.ids):
        if progress:
            progress(share)
        with one_step():
            share = forward.advance()
    return forward.tokens
