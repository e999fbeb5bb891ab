"""The forward passes of GPT-2, Llama and DistilBERT: an embedding, then layer after layer."""

import json
import math
from collections.abc import Callable, Collection
from typing import NamedTuple

import numpy as np

from .files import unsupported
from .rotary import SCALINGS, Config, frequencies
from .weights import Array, Weights


def _attend(q: Array, k: Array, v: Array, is_causal: bool = True) -> Array:
    """Apply attention to heads × tokens × size arrays. Query heads may share key heads."""
    heads, tokens, size = q.shape
    future = np.triu(np.full((tokens, tokens), -np.inf, np.float32), 1) if is_causal else 0
    mixed = []
    for head in range(heads):
        shared = head * len(k) // heads
        scores = q[head] @ k[shared].T / math.sqrt(size) + future
        scores = np.exp(scores - scores.max(-1, keepdims=True))
        mixed.append(scores @ v[shared] / scores.sum(-1, keepdims=True))
    return np.hstack(mixed)


def _split(x: Array, heads: int) -> Array:
    return np.ascontiguousarray(x.reshape(len(x), heads, -1).swapaxes(0, 1))


def _layer_norm(x: Array, w: Weights, name: str, epsilon: float = 1e-12) -> Array:
    spread = np.sqrt(x.var(-1, keepdims=True) + epsilon)
    standard: Array = (x - x.mean(-1, keepdims=True)) / spread
    return standard * w[f"{name}.weight"] + w[f"{name}.bias"]


def _gpt2_embed(ids: list[int], w: Weights) -> Array:
    return w.rows("wte.weight", ids) + w.rows("wpe.weight", range(len(ids)))


def _gpt2_norm(x: Array, w: Weights, config: Config, name: str = "ln_f") -> Array:
    return _layer_norm(x, w, name, config["layer_norm_epsilon"])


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
    angles = np.outer(np.arange(len(x)), frequencies(size, config))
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


def distilbert_embed(ids: list[int], w: Weights) -> Array:
    words = w.rows("embeddings.word_embeddings.weight", ids)
    positions = w.rows("embeddings.position_embeddings.weight", range(len(ids)))
    return _layer_norm(words + positions, w, "embeddings.LayerNorm")


def distilbert_layer(x: Array, number: int, w: Weights, config: Config) -> Array:
    from scipy.special import erf

    layer = f"transformer.layer.{number}"

    def dense(x: Array, name: str) -> Array:
        return x @ w[f"{layer}.{name}.weight"].T + w[f"{layer}.{name}.bias"]

    q, k, v = (_split(dense(x, f"attention.{part}_lin"), config["n_heads"]) for part in "qkv")
    attended = dense(_attend(q, k, v, is_causal=False), "attention.out_lin")
    x = _layer_norm(x + attended, w, f"{layer}.sa_layer_norm")
    h = dense(x, "ffn.lin1")
    gelu = 0.5 * h * (1 + erf(h / math.sqrt(2)))
    return _layer_norm(x + dense(gelu, "ffn.lin2"), w, f"{layer}.output_layer_norm")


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
    # The value of tie_word_embeddings if config.json gives none, as in transformers.
    is_tied: bool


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
        is_tied=True,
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
            "rope_interleaved": False,
            "partial_rotary_factor": 1,
            "attention_bias": False,
            "mlp_bias": False,
        },
        is_tied=False,
    ),
}
# If one of these is set, transformers loads another model than the plain one, whatever its type.
_ALTERATIONS = {
    "quantization_config": "it is quantized",
    "auto_map": "it brings its own code",
    "pruned_heads": "some of its attention heads are pruned",
    "transformers_weights": "its weights are in a file with another name",
}


def _one_of(config: Config, name: str, implemented: Collection[object]) -> None:
    """Refuse a config whose value for `name` is not implemented."""
    if config.get(name) not in list(implemented):
        values = " or ".join(map(json.dumps, implemented))
        raise unsupported(
            f"its {name} is {json.dumps(config.get(name))}, and only {values} is implemented"
        )


def architecture(config: Config) -> Architecture:
    """Return the architecture for a config, and refuse a model that it cannot run exactly."""
    _one_of(config, "model_type", _ARCHITECTURES)
    _one_of(config, "rope_type", SCALINGS)
    found = _ARCHITECTURES[config["model_type"]]
    for name, value in {**found.assumes, "is_causal": True}.items():
        if name in config:
            _one_of(config, name, [value])
    for name, meaning in _ALTERATIONS.items():
        if config.get(name):
            raise unsupported(f"its {name} says that {meaning}")
    needs = *found.needs.split(), *SCALINGS[config["rope_type"]]
    for name in (*needs, found.longest, found.depth, "bos_token_id"):
        if not isinstance(config.get(name), int | float):
            raise unsupported(f"its config.json gives no {name}")
    return found


def output_matrix(found: Architecture, config: Config, w: Weights) -> str:
    """Return the name of the matrix that turns hidden states into logits."""
    own = "lm_head.weight"
    if not config.get("tie_word_embeddings", found.is_tied):
        if own not in w:
            raise unsupported(
                f"it has no output weights ({own}), and its config.json does not set "
                "tie_word_embeddings to true"
            )
        return own
    if own in w and not all(map(np.array_equal, w.blocks(own), w.blocks(found.embedding))):
        raise unsupported(
            f"its config.json ties the output weights to the embedding, but its {own} differs "
            "from the embedding. To use those weights, set tie_word_embeddings to false"
        )
    return found.embedding
