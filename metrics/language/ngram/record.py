from dataclasses import replace

from ...reading.decoding import decode
from ...working.explanation import Explanation
from ...working.recipe import own_snippet
from ...working.settings import Choice, Presets, Typed, values
from ...working.source import Input, Read, Source
from ..given.record import PERPLEXITY
from .model import PRESETS, NgramSurprises
from .score import ngram_perplexity


def _read(file: bytes, train: bytes) -> Read:
    notes: list[str] = []
    return {"text": decode(file, notes).removesuffix("\n"), "train": decode(train, notes)}, notes


def _snippet(e: Explanation[NgramSurprises]) -> str:
    if e.settings["preset"] != "nltk":
        return own_snippet(e, "perplexity")
    order, k = e.settings["order"], float(e.settings["k"])
    return f"""\
from nltk.lm import MLE, Lidstone
from nltk.lm.preprocessing import pad_both_ends, padded_everygram_pipeline
from nltk.util import ngrams

train = {e.detail.model.train}
test = {e.detail.sentences}

model = {f"Lidstone({k}, {order})" if k else f"MLE({order})"}
model.fit(*padded_everygram_pipeline({order}, train))
grams = [gram for words in test for gram in ngrams(pad_both_ends(words, n={order}), {order})]
print(model.perplexity(grams))
"""


_ORDERS = {"1": "no context", "2": "one word back", "3": "two words back"}
_MEANINGS = {name: preset.meaning for name, preset in PRESETS.items()}
NGRAM_PERPLEXITY = replace(
    PERPLEXITY,
    score=ngram_perplexity,
    command="perplexity --train",
    source=Source(
        [*PERPLEXITY.source.inputs, Input("train", "count an n-gram model on these lines", "file")],
        example={"train": "we like tea\nwe like cake\nthey like tea", "text": "we like tea"},
        perfect={"train": "we like tea", "text": "we like tea"},
        read=_read,
    ),
    settings=[
        Choice("order", "The model looks at (order)", _ORDERS, default=2, tries=values(1, 2, 3)),
        Typed("k", "Add to each count (k)", default=0, tries=values(0, 1)),
        Presets(
            "preset", "Convention", _MEANINGS, {name: {} for name in PRESETS}, default="textbook"
        ),
    ],
    exercise=None,
    snippet=_snippet,
)
