"""The forward passes of GPT-2 and Llama: token ids in, one final state for each token out."""

import math
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

from ..checks import InputError
from .weights import Array, Weights

Config = Mapping[str, Any]


def _attend(q: Array, k: Array, v: Array) -> Array:
    """Causal attention over arrays of heads × tokens × size. Query heads may share key heads."""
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


def _gpt2(ids: list[int], w: Weights, config: Config) -> Array:
    def norm(x: Array, name: str) -> Array:
        spread = np.sqrt(x.var(-1, keepdims=True) + config["layer_norm_epsilon"])
        standard: Array = (x - x.mean(-1, keepdims=True)) / spread
        return standard * w[f"{name}.weight"] + w[f"{name}.bias"]

    def dense(x: Array, name: str) -> Array:
        return x @ w[f"{name}.weight"] + w[f"{name}.bias"]

    x = w["wte.weight"][ids] + w["wpe.weight"][: len(ids)]
    for layer in (f"h.{i}" for i in range(config["n_layer"])):
        qkv = np.split(dense(norm(x, f"{layer}.ln_1"), f"{layer}.attn.c_attn"), 3, -1)
        q, k, v = (_split(part, config["n_head"]) for part in qkv)
        x = x + dense(_attend(q, k, v), f"{layer}.attn.c_proj")
        h = dense(norm(x, f"{layer}.ln_2"), f"{layer}.mlp.c_fc")
        gelu = 0.5 * h * (1 + np.tanh(math.sqrt(2 / math.pi) * (h + 0.044715 * h * h * h)))
        x = x + dense(gelu, f"{layer}.mlp.c_proj")
    return norm(x, "ln_f")


def _llama(ids: list[int], w: Weights, config: Config) -> Array:
    heads, key_heads = config["num_attention_heads"], config["num_key_value_heads"]
    size = config.get("head_dim") or config["hidden_size"] // heads
    angles = np.outer(np.arange(len(ids)), config["rope_theta"] ** (-np.arange(0, size, 2) / size))
    cos, sin = np.cos(angles).astype(np.float32), np.sin(angles).astype(np.float32)

    def rotate(x: Array) -> Array:
        a, b = np.split(x, 2, -1)
        return np.concatenate([a * cos - b * sin, b * cos + a * sin], -1)

    def norm(x: Array, name: str) -> Array:
        spread = np.sqrt((x * x).mean(-1, keepdims=True) + config["rms_norm_eps"])
        return np.asarray(x / spread * w[f"{name}.weight"])

    def dense(x: Array, name: str) -> Array:
        return x @ w[f"{name}.weight"].T

    x = w["embed_tokens.weight"][ids]
    for layer in (f"layers.{i}" for i in range(config["num_hidden_layers"])):
        h = norm(x, f"{layer}.input_layernorm")
        q = _split(dense(h, f"{layer}.self_attn.q_proj"), heads)
        k, v = (_split(dense(h, f"{layer}.self_attn.{part}_proj"), key_heads) for part in "kv")
        x = x + dense(_attend(rotate(q), rotate(k), v), f"{layer}.self_attn.o_proj")
        h = norm(x, f"{layer}.post_attention_layernorm")
        gate = dense(h, f"{layer}.mlp.gate_proj")
        silu = gate * (1 + np.tanh(gate / 2)) / 2
        x = x + dense(silu * dense(h, f"{layer}.mlp.up_proj"), f"{layer}.mlp.down_proj")
    return norm(x, "norm")


class Architecture(NamedTuple):
    forward: Callable[[list[int], Weights, Config], Array]
    embedding: str
    longest: str
    # The numbers that config.json must give, with spaces between their names.
    needs: str
    # Options that would change the arithmetic, at the only values that the code above has.
    assumes: Config


_ARCHITECTURES = {
    "gpt2": Architecture(
        _gpt2,
        "wte.weight",
        "n_positions",
        "n_layer n_head layer_norm_epsilon",
        {
            "activation_function": "gelu_new",
            "scale_attn_weights": True,
            "scale_attn_by_inverse_layer_idx": False,
        },
    ),
    "llama": Architecture(
        _llama,
        "embed_tokens.weight",
        "max_position_embeddings",
        "num_hidden_layers num_attention_heads num_key_value_heads hidden_size "
        "rope_theta rms_norm_eps",
        {
            "hidden_act": "silu",
            "rope_scaling": None,
            "rope_parameters": None,
            "rope_interleaved": False,
            "partial_rotary_factor": 1,
            "attention_bias": False,
            "mlp_bias": False,
        },
    ),
}


def architecture(config: Config) -> Architecture:
    """Refuses what it could only approximate."""
    found = _ARCHITECTURES.get(config.get("model_type", ""))
    if not found:
        raise InputError(
            f"The model is not supported: its type is not {' or '.join(_ARCHITECTURES)}."
        )
    for name, value in {**found.assumes, "quantization_config": None}.items():
        if config.get(name, value) != value:
            raise InputError(f"The model is not supported: its {name} must be {value}.")
    for name in (*found.needs.split(), found.longest, "bos_token_id"):
        if not isinstance(config.get(name), int | float):
            raise InputError(f"The model is not supported: its config.json gives no {name}.")
    return found
