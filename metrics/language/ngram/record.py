from dataclasses import replace

from ...reading.decoding import decode
from ...working.settings import Choice, Presets, Typed, values
from ...working.source import Input, Read, Source
from ..given.record import PERPLEXITY
from .model import PRESETS
from .score import ngram_perplexity
from .snippet import snippets


def _read(file: bytes, train: bytes) -> Read:
    notes: list[str] = []
    return {"text": decode(file, notes).removesuffix("\n"), "train": decode(train, notes)}, notes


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
    snippets=snippets,
)
