"""A loaded model: cuts a text into byte pieces, and says how likely each one was."""

import json
import threading
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from .. import checks, limits
from ..checks import InputError
from .transformers import architecture
from .weights import Weights

TOP = 5
# Logits for this many tokens at a time: all 1,000 at once would take 200 MB.
_CHUNK = 100
# One text at a time bounds the memory. numpy lets other visitors' pages run meanwhile.
_TURN = threading.Lock()


def _byte_alphabet() -> dict[str, int]:
    """Byte-level vocabularies write each unprintable byte as a letter from U+0100 on."""
    printable = [b for b in range(256) if chr(b).isprintable() and b != 32]
    others = [b for b in range(256) if b not in printable]
    return {chr(b): b for b in printable} | {chr(256 + i): b for i, b in enumerate(others)}


_BYTES = _byte_alphabet()


class Prediction(NamedTuple):
    """A token, and what the model made of it. A token that is only context has no `logprob`."""

    piece: bytes
    logprob: float | None = None
    rank: int = 0
    likeliest: Sequence[tuple[bytes, float]] = ()


class Model:
    def __init__(self, folder: Path) -> None:
        from safetensors import SafetensorError
        from tokenizers import Tokenizer

        try:
            self.config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
            self.architecture = architecture(self.config)
            self.weights = Weights(folder / "model.safetensors")
            self.tokenizer = Tokenizer.from_file(folder / "tokenizer.json").compile()
        except InputError:
            raise
        except (OSError, ValueError, SafetensorError) as error:
            raise InputError(
                "The model’s folder needs a readable config.json, "
                "tokenizer.json and model.safetensors."
            ) from error

    def pieces(self, ids: list[int]) -> list[bytes]:
        return [
            bytes(map(_BYTES.__getitem__, token)) if _BYTES.keys() >= set(token) else token.encode()
            for token in self.tokenizer.decode_tokens(ids)
        ]

    def encode(self, text: str) -> list[int]:
        # A typed <|endoftext|> is plain text.
        encoded = self.tokenizer.encode(text, add_special_tokens=False, encode_special_tokens=True)
        ids = list(map(int, encoded.ids))
        limit = min(limits.MODEL_TOKENS, self.config[self.architecture.longest])
        checks.at_most(len(ids), limit, "The text", "tokens")
        if b"".join(self.pieces(ids)) != text.encode():
            raise InputError(
                "This model’s tokenizer drops or changes part of the text, most likely a control "
                "character, so its score would be for another text."
            )
        return ids

    def _log_probabilities(self, ids: list[int]) -> Iterator[np.ndarray]:
        states = self.architecture.forward(ids, self.weights, self.config)
        head = self.weights[
            "lm_head.weight" if "lm_head.weight" in self.weights else self.architecture.embedding
        ]
        for start in range(0, len(ids), _CHUNK):
            logits = states[start : start + _CHUNK] @ head.T
            logits -= logits.max(-1, keepdims=True)
            yield from logits - np.log(np.exp(logits).sum(-1, keepdims=True))

    def score(self, text: str, start_token: bool) -> list[Prediction]:
        ids = self.encode(text)
        pieces, skipped = self.pieces(ids), 0 if start_token else 1
        if len(ids) <= skipped:
            raise InputError(
                "With no start token the first token is not scored, and that is all there is."
            )
        tokens = [Prediction(piece) for piece in pieces[:skipped]]
        context = [self.config["bos_token_id"], *ids[:-1]] if start_token else ids[:-1]
        with _TURN:
            rows = self._log_probabilities(context)
            for row, came, piece in zip(rows, ids[skipped:], pieces[skipped:], strict=True):
                top = sorted(map(int, np.argpartition(-row, TOP)[:TOP]), key=lambda i: -row[i])
                likeliest = list(zip(self.pieces(top), np.exp(row[top]).tolist(), strict=True))
                rank = int((row > row[came]).sum()) + 1
                tokens.append(Prediction(piece, float(row[came]), rank, likeliest))
        return tokens


_LOADING = threading.Lock()
_load = lru_cache(maxsize=3)(Model)


@lru_cache(maxsize=32)
def predictions(folder: Path, text: str, start_token: bool) -> list[Prediction]:
    """One copy of each model serves everyone, and a class on one example waits for it once."""
    with _LOADING:
        model = _load(folder)
    return model.score(text, start_token)
