"""A Llama with random weights and a vocabulary of single bytes, small enough to make in a test.

Run as a script beside torch and transformers, it records their perplexity for each of its variants.
"""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from safetensors.numpy import save_file

TEXT = "the.cat.sat.on.the.mat.and.the.dog.sat.on.the.floor"
VOCABULARY = {letter: number for number, letter in enumerate(sorted(set(TEXT)), 1)} | {"<s>": 0}
CONFIG = {
    "model_type": "llama",
    "vocab_size": len(VOCABULARY),
    "bos_token_id": 0,
    "hidden_size": 32,
    "intermediate_size": 32,
    "num_hidden_layers": 1,
    "num_attention_heads": 2,
    "num_key_value_heads": 2,
    "max_position_embeddings": 256,
    "rope_theta": 1000.0,
    "rms_norm_eps": 1e-5,
}
BYTE_LEVEL = {"type": "ByteLevel", "add_prefix_space": False, "trim_offsets": True}
TOKENIZER = {
    "version": "1.0",
    "added_tokens": [],
    "pre_tokenizer": BYTE_LEVEL,
    "decoder": BYTE_LEVEL,
    "model": {"type": "BPE", "vocab": VOCABULARY, "merges": []},
}
LLAMA3 = {
    "rope_type": "llama3",
    "factor": 8.0,
    "low_freq_factor": 1.0,
    "high_freq_factor": 4.0,
    "original_max_position_embeddings": 64,
}
VARIANTS = {
    "untied": {},
    "sharded": {"shards": 3},
    "tied": {"config": {"tie_word_embeddings": True}, "head": None},
    "tied, with a copy": {"config": {"tie_word_embeddings": True}, "head": "copy"},
    "default scaling": {"config": {"rope_scaling": {"rope_type": "default"}}},
    "dynamic scaling": {"config": {"rope_scaling": {"type": "dynamic", "factor": 4.0}}},
    "linear scaling": {"config": {"rope_scaling": {"type": "linear", "factor": 4.0}}},
    "llama3 scaling": {"config": {"rope_scaling": LLAMA3}},
}


def _tensors(head):
    # The stream of numpy's legacy generator is the same in every version.
    random = np.random.RandomState(1)
    parts = [*(f"self_attn.{x}" for x in "qkvo"), "mlp.gate", "mlp.up", "mlp.down"]
    norms = "norm", "layers.0.input_layernorm", "layers.0.post_attention_layernorm"
    tensors = {f"model.layers.0.{x}_proj": random.normal(0, 0.3, (32, 32)) for x in parts}
    tensors |= {f"model.{x}": random.normal(1, 0.1, 32) for x in norms}
    embedding, own = random.normal(0, 0.3, (2, len(VOCABULARY), 32))
    tensors["model.embed_tokens"] = embedding
    if head:
        tensors["lm_head"] = own if head == "own" else embedding
    return {f"{name}.weight": tensor.astype(np.float32) for name, tensor in tensors.items()}


def write(folder, config=(), tokenizer=(), head="own", shards=1):
    """Save the model with these changes. Its output weights are its "own", a "copy" or None."""
    (folder / "config.json").write_text(json.dumps(CONFIG | dict(config)))
    (folder / "tokenizer.json").write_text(json.dumps(TOKENIZER | dict(tokenizer)))
    tensors = _tensors(head)
    files = dict.fromkeys(tensors, "model.safetensors")
    if shards > 1:
        files = {name: f"model-{i % shards}.safetensors" for i, name in enumerate(tensors)}
        index = {"metadata": {}, "weight_map": files}
        (folder / "model.safetensors.index.json").write_text(json.dumps(index))
    for file in set(files.values()):
        part = {name: tensor for name, tensor in tensors.items() if files[name] == file}
        save_file(part, folder / file, {"format": "pt"})


def record():
    import torch
    import transformers

    ids, cases = torch.tensor([[0, *map(VOCABULARY.get, TEXT)]]), {}
    for name, changes in VARIANTS.items():
        with TemporaryDirectory() as folder:
            write(Path(folder), **changes)
            model = transformers.AutoModelForCausalLM.from_pretrained(folder)
            cases[name] = model(ids, labels=ids).loss.exp().item()
    source = f"transformers {transformers.__version__}, by python -m tests.tiny_model"
    path = Path(__file__).parent / "data/tiny_model.json"
    path.write_text(json.dumps({"source": source, "cases": cases}, indent=1) + "\n")


if __name__ == "__main__":
    record()
