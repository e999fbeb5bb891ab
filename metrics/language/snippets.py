"""Code that gives the same perplexity elsewhere."""

from ..working.explanation import Explanation
from ..working.recipe import own_snippet
from .neural.hub import LOCAL
from .ngram import Counted
from .surprise import Surprises


def _numpy(e: Explanation[Surprises]) -> str:
    logs = ", ".join(repr(-token.nats).replace("inf", "np.inf") for token in e.detail.scored)
    return (
        f"import numpy as np\n\nlogprobs = [{logs}]  # natural "
        "logarithms\nprint(np.exp(-np.mean(logprobs)))\n"
    )


def _nltk(e: Explanation[Surprises]) -> str:
    counted: Counted = e.detail.source
    order, k = e.settings["order"], float(e.settings["k"])
    return f"""\
from nltk.lm import MLE, Lidstone
from nltk.lm.preprocessing import pad_both_ends, padded_everygram_pipeline
from nltk.util import ngrams

train = {counted.model.train}
test = {counted.sentences}

model = {f"Lidstone({k}, {order})" if k else f"MLE({order})"}
model.fit(*padded_everygram_pipeline({order}, train))
grams = [gram for words in test for gram in ngrams(pad_both_ends(words, n={order}), {order})]
print(model.perplexity(grams))
"""


def _transformers(e: Explanation[Surprises]) -> str:
    name = "path/to/model" if e.settings["model"] == LOCAL else e.settings["model"]
    start = "[model.config.bos_token_id] + " * e.settings["start_token"]
    return f"""\
import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

tokenizer = AutoTokenizer.from_pretrained({name!r})
model = AutoModelForCausalLM.from_pretrained({name!r}, dtype=torch.float32)
text = {e.inputs["text"]!r}
ids = torch.tensor([{start}tokenizer.encode(text, add_special_tokens=False)])
print(model(ids, labels=ids).loss.exp().item())
"""


def perplexity_snippet(e: Explanation[Surprises]) -> str:
    if e.metric == "ngram_perplexity":
        return _nltk(e) if e.settings["preset"] == "nltk" else own_snippet(e, "perplexity")
    return _numpy(e) if e.metric == "perplexity" else _transformers(e)
