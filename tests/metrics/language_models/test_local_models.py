"""A host's own model is either scored as transformers scores it, or refused for a true reason."""

import re

import pytest

import metrics
from metrics.models import hub
from tests.support import recorded
from tests.tiny_model import BYTE_LEVEL, LLAMA3, TEXT, TOKENIZER, VARIANTS, write


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv(hub.FOLDER_VARIABLE, str(tmp_path))
    return tmp_path


def perplexity(text=TEXT):
    return float(metrics.model_perplexity(text, model="local")["perplexity"])


def refused(reason, text=TEXT):
    with pytest.raises(metrics.InputError, match=re.escape(reason)):
        perplexity(text)


@pytest.mark.parametrize("variant", VARIANTS)
def test_agrees_with_transformers(variant, folder):
    write(folder, **VARIANTS[variant])
    assert perplexity() == pytest.approx(recorded("tiny_model")[variant], rel=1e-5)


def test_scaling_as_transformers_5_saves_it(folder):
    write(folder, {"rope_theta": None, "rope_parameters": LLAMA3 | {"rope_theta": 1000}})
    assert perplexity() == pytest.approx(recorded("tiny_model")["llama3 scaling"], rel=1e-5)


@pytest.mark.parametrize("config", [{"tie_word_embeddings": False}, {}], ids=["said", "default"])
def test_the_embedding_does_not_stand_in_for_missing_output_weights(config, folder):
    write(folder, config, head=None)
    refused("it has no output weights (lm_head.weight)")


@pytest.mark.parametrize(
    ("config", "reason"),
    [
        ({"model_type": "bert"}, 'its model_type is "bert", and only "gpt2" or "llama"'),
        ({"rope_scaling": {"type": "yarn", "factor": 8}}, 'its rope_type is "yarn"'),
        ({"rope_parameters": {"rope_type": "longrope"}}, 'its rope_type is "longrope"'),
        ({"rope_parameters": {"rope_type": "llama3"}}, "gives no factor"),
        ({"rope_parameters": {"partial_rotary_factor": 0.5}}, "its partial_rotary_factor is 0.5"),
        ({"hidden_act": "gelu"}, 'its hidden_act is "gelu"'),
        ({"is_causal": False}, "its is_causal is false"),
        ({"quantization_config": {"bits": 4}}, "it is quantized"),
        ({"auto_map": {"AutoModelForCausalLM": "own.Model"}}, "its own code"),
        ({"pruned_heads": {"0": [1]}}, "heads are pruned"),
        ({"transformers_weights": "other.safetensors"}, "a file with another name"),
        ({"tie_word_embeddings": True}, "its lm_head.weight differs from the embedding"),
        ({"bos_token_id": 50256}, "none for the id 50256"),
        ({"num_hidden_layers": 2}, "it has no tensor layers.1."),
    ],
)
def test_an_unsupported_configuration_is_refused(config, reason, folder):
    write(folder, config)
    refused(reason)


@pytest.mark.parametrize(
    ("tokenizer", "reason"),
    [
        ({"pre_tokenizer": None}, "not byte-level"),
        ({"pre_tokenizer": {"type": "Metaspace", "replacement": "▁"}}, "not byte-level"),
        ({"pre_tokenizer": BYTE_LEVEL | {"add_prefix_space": True}}, "adds a space"),
        ({"model": TOKENIZER["model"] | {"dropout": 0.1}}, "at random"),
        ({"normalizer": {"type": "NotYetInvented"}}, "cannot load its tokenizer.json"),
        ({"normalizer": {"type": "Lowercase"}}, "first at character 5 (U+0043)"),
    ],
)
def test_an_unsupported_tokenizer_is_refused(tokenizer, reason, folder):
    write(folder, tokenizer=tokenizer)
    refused(reason, "the.Cat")


def test_an_adapter_is_not_ignored(folder):
    write(folder)
    (folder / "adapter_config.json").write_text("{}")
    refused("it has an adapter")


@pytest.mark.parametrize(
    ("name", "shards"),
    [
        ("config.json", 1),
        ("tokenizer.json", 1),
        ("model.safetensors", 1),
        ("model-1.safetensors", 2),
    ],
)
def test_a_damaged_or_missing_file_is_named_with_its_folder(name, shards, folder):
    write(folder, shards=shards)
    (folder / name).write_text("[]")
    refused(f"{name} is damaged. Mend or delete it in {folder}.")
    (folder / name).unlink()
    refused(f"needs a {name}, and there is none in {folder}.")
