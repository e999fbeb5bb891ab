from collections.abc import Iterator

from ...working.explanation import Explanation
from ...working.files import Files
from ...working.recipe import Snippet
from .model import NgramSurprises


def snippets(e: Explanation[NgramSurprises], files: Files | None) -> Iterator[Snippet]:
    if e.settings["preset"] != "nltk":
        return
    order, k = e.settings["order"], float(e.settings["k"])
    code = f"""\
from nltk.lm import MLE, Lidstone
from nltk.lm.preprocessing import pad_both_ends, padded_everygram_pipeline
from nltk.util import ngrams

train = {e.detail.model.train!r}
test = {e.detail.sentences!r}

model = {f"Lidstone({k}, {order})" if k else f"MLE({order})"}
model.fit(*padded_everygram_pipeline({order}, train))
grams = [gram for words in test for gram in ngrams(pad_both_ends(words, n={order}), {order})]
print(model.perplexity(grams))
"""
    yield Snippet("nltk", code, ["perplexity"], ["order", "k", "preset"])
