"""Llama's rotary position embedding (RoPE): its settings in config.json, and its frequencies."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

Config = Mapping[str, Any]

# The kinds of scaling that are implemented, each with the numbers that config.json must give.
# "dynamic" changes nothing up to max_position_embeddings, and a longer text is refused.
SCALINGS = {
    "default": (),
    "dynamic": (),
    "linear": ("factor",),
    "llama3": ("factor", "low_freq_factor", "high_freq_factor", "original_max_position_embeddings"),
}


def flattened(config: Config) -> Config:
    """Return the config with its rotary settings copied to the top level.

    transformers 4 saves them under `rope_scaling`, and transformers 5 under `rope_parameters`.
    """
    rope = config.get("rope_scaling") or config.get("rope_parameters") or {}
    # "type" is the older name of "rope_type", and is still read.
    return {**config, "rope_type": rope.get("type", "default"), **rope}


def frequencies(size: int, config: Config) -> NDArray[np.float64]:
    """Return the angle per position for each pair of a head's `size` dimensions."""
    plain: NDArray[np.float64] = config["rope_theta"] ** (-np.arange(0, size, 2) / size)
    if config["rope_type"] == "linear":
        return plain / float(config["factor"])
    if config["rope_type"] == "llama3":
        # Pairs that turn often within the original context are kept, and slow ones are scaled.
        turns = config["original_max_position_embeddings"] * plain / (2 * np.pi)
        ends = config["low_freq_factor"], config["high_freq_factor"]
        return plain * np.asarray(np.interp(turns, ends, (1 / config["factor"], 1)), np.float64)
    return plain
