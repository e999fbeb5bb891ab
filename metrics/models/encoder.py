"""DistilBERT, which gives each token of a text a vector at each of its layers."""

from functools import lru_cache
from pathlib import Path

import numpy as np

from .. import checks, limits
from ..core.progress import Progress
from .files import read_json, reading
from .steps import one_step
from .tokenizer import FileTokenizer
from .transformers import distilbert_embed, distilbert_layer
from .weights import Array, Weights

START, END, UNKNOWN = "[CLS]", "[SEP]", "[UNK]"
LAYERS = 6


class Encoder:
    def __init__(self, folder: Path) -> None:
        # The layers need this slow import, which must not count as the work on the first text.
        import scipy.special  # noqa: F401

        with reading(folder / "config.json") as path:
            self.config = read_json(path)
        self.folder = folder
        with reading(folder / "tokenizer.json") as path:
            self.tokenizer = FileTokenizer(path, reads_special=True)

    def ids(self, text: str, name: str) -> tuple[int, ...]:
        """Return a text's token ids, between those of the start and end tokens."""
        # The tokenizer drops invalid characters, but fails on half of a surrogate pair.
        ids = self.tokenizer.ids(text.encode(errors="ignore").decode())
        advice = "The model cannot read more at once. Shorten it, or score it in parts."
        checks.at_most(len(ids), limits.ENCODER_TOKENS, name, "tokens", advice)
        start, end = self.tokenizer.ids(START + END)
        return start, *ids, end

    def vectors(self, ids: tuple[int, ...], progress: Progress) -> Array:
        """Return vectors of length 1, as layers × tokens × size. Layer 0 is the embedding.

        `progress` may block, or stop the work by raising. A pass that was stopped resumes.
        """
        with one_step():
            states = _states_so_far(self, ids)
        while len(states) <= LAYERS:
            progress((len(states) - 1) / LAYERS)
            with one_step():
                if (done := len(states) - 1) < LAYERS:
                    # The file is mapped anew for each layer, so only one layer stays in memory.
                    weights = Weights(self.folder)
                    states.append(distilbert_layer(states[-1], done, weights, self.config))
        stacked = np.stack(states)
        stacked /= np.linalg.norm(stacked, axis=-1, keepdims=True)
        return stacked


load = lru_cache(maxsize=1)(Encoder)


@lru_cache(maxsize=limits.CANDIDATES + limits.REFERENCES)
def _states_so_far(encoder: Encoder, ids: tuple[int, ...]) -> list[Array]:
    """Return the list of a text's hidden states, which all callers share and extend."""
    return [distilbert_embed(list(ids), Weights(encoder.folder))]
