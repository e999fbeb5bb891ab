from dataclasses import replace

from ...models import hub
from ...reading.decoding import decode
from ...working.explanation import Explanation
from ...working.settings import Choice, Switch, values
from ...working.source import Read, Source
from ..given.record import PERPLEXITY
from .score import model_perplexity


def _read(file: bytes) -> Read:
    notes: list[str] = []
    return {"text": decode(file, notes).removesuffix("\n")}, notes


def _snippet(e: Explanation[object]) -> str:
    name = "path/to/model" if e.settings["model"] == hub.LOCAL else e.settings["model"]
    start = "[model.config.bos_token_id] + " if e.settings["start_token"] else ""
    return f"""\
import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

tokenizer = AutoTokenizer.from_pretrained({name!r})
model = AutoModelForCausalLM.from_pretrained({name!r}, dtype=torch.float32)
text = {e.inputs["text"]!r}
ids = torch.tensor([{start}tokenizer.encode(text, add_special_tokens=False)])
print(model(ids, labels=ids).loss.exp().item())
"""


_MODELS = dict.fromkeys(hub.model_names(), "")
_SIZES = " or ".join(f"{model.megabytes} MB" for model in hub.PUBLISHED.values())
MODEL_PERPLEXITY = replace(
    PERPLEXITY,
    score=model_perplexity,
    command="perplexity --model",
    # No text is a sure thing to a real model.
    source=Source(PERPLEXITY.source.inputs, {"text": "we like tea"}, perfect={}, read=_read),
    settings=[
        # Trying another model could start a download.
        Choice(
            "model",
            f"A real model ({_SIZES} to download)",
            _MODELS,
            default=hub.model_names()[0],
            tries=values(),
        ),
        Switch("start_token", "Start token", default=True),
    ],
    exercise=None,
    snippet=_snippet,
)
