"""The forward passes of GPT-2 and Llama: an embedding, layer after layer, and a last norm."""

import math
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

from ..checks import InputError
from .weights import Array, Weights

Config = Mapping[str, Any]


def _attend(q: Array, k: Array, v: Array) -> Array:
    """Apply causal attention to heads × tokens × size arrays. Query heads may share key heads."""
    heads, tokens, size = q.shape
    future = np.triu(np.full((tokens, tokens), -np.inf, np.float32), 1)
    mixed = []
    for head in range(heads):
        shared = head * len(k) // heads
        scores = q[head] @ k[shared].T / math.sqrt(size) + future
        scores = np.exp(scores - scores.max(-1, keepdims=True))
        mixed.append(scores @ v[shared] / scores.sum(-1, keepdims=True))
    return np.hstack(mixed)


def _split(x: Array, heads: int) -> Array:
    return np.ascontiguousarray(x.reshape(len(x), heads, -1).swapaxes(0, 1))


def _gpt2_embed(ids: list[int], w: Weights) -> Array:
    return w.rows("wte.weight", ids) + w.rows("wpe.weight", range(len(ids)))


def _gpt2_norm(x: Array, w: Weights, config: Config, name: str = "ln_f") -> Array:
    spread = np.sqrt(x.var(-1, keepdims=True) + config["layer_norm_epsilon"])
    standard: Array = (x - x.mean(-1, keepdims=True)) / spread
    return standard * w[f"{name}.weight"] + w[f"{name}.bias"]


def _gpt2_layer(x: Array, number: int, w: Weights, config: Config) -> Array:
    layer = f"h.{number}"

    def dense(x: Array, name: str) -> Array:
        return x @ w[f"{layer}.{name}.weight"] + w[f"{layer}.{name}.bias"]

    qkv = np.split(dense(_gpt2_norm(x, w, config, f"{layer}.ln_1"), "attn.c_attn"), 3, -1)
    q, k, v = (_split(part, config["n_head"]) for part in qkv)
    x = x + dense(_attend(q, k, v), "attn.c_proj")
    h = dense(_gpt2_norm(x, w, config, f"{layer}.ln_2"), "mlp.c_fc")
    gelu = 0.5 * h * (1 + np.tanh(math.sqrt(2 / math.pi) * (h + 0.044715 * h * h * h)))
    return x + dense(gelu, "mlp.c_proj")


def _llama_embed(ids: list[int], w: Weights) -> Array:
    return w.rows("embed_tokens.weight", ids)


def _llama_norm(x: Array, w: Weights, config: Config, name: str = "norm") -> Array:
    spread = np.sqrt((x * x).mean(-1, keepdims=True) + config["rms_norm_eps"])
    return np.asarray(x / spread * w[f"{name}.weight"])


def _llama_layer(x: Array, number: int, w: Weights, config: Config) -> Array:
    layer = f"layers.{number}"
    heads, key_heads = config["num_attention_heads"], config["num_key_value_heads"]
    size = config.get("head_dim") or config["hidden_size"] // heads
    angles = np.outer(np.arange(len(x)), config["rope_theta"] ** (-np.arange(0, size, 2) / size))
    cos, sin = np.cos(angles).astype(np.float32), np.sin(angles).astype(np.float32)

    def rotate(x: Array) -> Array:
        a, b = np.split(x, 2, -1)
        return np.concatenate([a * cos - b * sin, b * cos + a * sin], -1)

    def dense(x: Array, name: str) -> Array:
        return x @ w[f"{layer}.{name}.weight"].T

    h = _llama_norm(x, w, config, f"{layer}.input_layernorm")
    q = _split(dense(h, "self_attn.q_proj"), heads)
    k, v = (_split(dense(h, f"self_attn.{part}_proj"), key_heads) for part in "kv")
    x = x + dense(_attend(rotate(q), rotate(k), v), "self_attn.o_proj")
    h = _llama_norm(x, w, config, f"{layer}.post_attention_layernorm")
    gate = dense(h, "mlp.gate_proj")
    silu = gate * (1 + np.tanh(gate / 2)) / 2
    return x + dense(silu * dense(h, "mlp.up_proj"), "mlp.down_proj")


class Architecture(NamedTuple):
    embed: Callable[[list[int], Weights], Array]
    layer: Callable[[Array, int, Weights, Config], Array]
    last_norm: Callable[[Array, Weights, Config], Array]
    embedding: str
    # The keys in config.json for the maximum number of tokens and for the number of layers.
    longest: str
    depth: str
    # The other numbers that config.json must give, with spaces between their names.
    needs: str
    # Options that would change the arithmetic, each with the only value that is implemented.
    assumes: Config


_ARCHITECTURES = {
    "gpt2": Architecture(
        _gpt2_embed,
        _gpt2_layer,
        _gpt2_norm,
        "wte.weight",
        "n_positions",
        "n_layer",
        "n_head layer_norm_epsilon",
        {
            "activation_function": "gelu_new",
            "scale_attn_weights": True,
            "scale_attn_by_inverse_layer_idx": False,
        },
    ),
    "llama": Architecture(
        _llama_embed,
        _llama_layer,
        _llama_norm,
        "embed_tokens.weight",
        "max_position_embeddings",
        "num_hidden_layers",
        "num_attention_heads num_key_value_heads hidden_size rope_theta rms_norm_eps",
        {
            "hidden_act": "silu",
            "rope_scaling": None,
            "rope_type": "default",
            "rope_interleaved": False,
            "partial_rotary_factor": 1,
            "attention_bias": False,
            "mlp_bias": False,
        },
    ),
}


def flattened(config: Config) -> Config:
    """Return the config with the contents of `rope_parameters` copied to the top level.

    transformers 5 saves `rope_theta` and related settings there.
    """
    rope = config.get("rope_parameters") or {}
    # "type" is the older name of "rope_type", and is still read.
    return {**config, "rope_type": rope.get("type", "default"), **rope}


def architecture(config: Config) -> Architecture:
    """Return the architecture for a config, and refuse a model that it cannot run exactly."""
    found = _ARCHITECTURES.get(config.get("model_type", ""))
    if not found:
        raise InputError(
            f"The model is not supported: its type is not {' or '.join(_ARCHITECTURES)}."
        )
    for name, value in {**found.assumes, "quantization_config": None}.items():
        if config.get(name, value) != value:
            raise InputError(f"The model is not supported: its {name} must be {value}.")
    for name in (*found.needs.split(), found.longest, found.depth, "bos_token_id"):
        if not isinstance(config.get(name), int | float):
            raise InputError(f"The model is not supported: its config.json gives no {name}.")
    return found
