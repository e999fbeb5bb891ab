from collections.abc import Iterator

from ...models import hub
from ...working.explanation import Explanation
from ...working.files import Files
from ...working.recipe import Snippet


def snippets(e: Explanation[object], files: Files | None) -> Iterator[Snippet]:
    name = "path/to/model" if e.settings["model"] == hub.LOCAL else e.settings["model"]
    start = "[model.config.bos_token_id] + " if e.settings["start_token"] else ""
    code = f"""\
import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

tokenizer = AutoTokenizer.from_pretrained({name!r})
model = AutoModelForCausalLM.from_pretrained({name!r}, dtype=torch.float32)
text = {e.inputs["text"]!r}
ids = torch.tensor([{start}tokenizer.encode(text, add_special_tokens=False)])
print(model(ids, labels=ids).loss.exp().item())
"""
    yield Snippet("transformers", code, ["perplexity"], ["model", "start_token"])
