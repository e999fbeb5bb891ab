"""The record of BERTScore, with its exercises and its code snippet."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ...core.exercise import Exercise, StableRandom
from ...core.exploration import Exploration, Sweep, setting_of
from ...core.metric import Criterion, Diagnostics, Metric, Practice, Result
from ...core.mistakes import COMMON
from ...core.routes import Link
from ...core.settings import Choice, Switch
from ...core.snippet import Files, Snippet
from ...core.source import Input
from ...models import hub
from ...models.encoder import LAYERS
from ..inputs import TEXT_PAIR
from ..routes import TWO_TEXTS, pair_keys
from .explain import matrix_table
from .formula import DEFAULT_LAYER, NAMES, Matched
from .mistakes import MISTAKES, OTHER_MODEL, Scored, wrong_answers
from .score import bertscore, explained
from .similarity import Similarities

# Texts of three and four words. The first three words of each mean the same, in order.
_PARAPHRASES = [
    ("kids like sweets", "children love candy too"),
    ("shops shut early", "stores close soon today"),
    ("doctors help people", "medics assist patients daily"),
    ("big ships sank", "large boats foundered there"),
]


def _made_up(rng: StableRandom, key: str, baseline: float = 0) -> Exercise:
    """Return an exercise on a made-up matrix, in which related words are the most similar."""
    candidate, reference = rng.shuffled(rng.choice(_PARAPHRASES))
    rows, columns = candidate.split(), reference.split()
    tenths = [
        [rng.choice([7, 8, 9] if i == j else [1, 2, 3, 4, 5]) for j in range(len(columns))]
        for i in range(len(rows))
    ]
    pair = Similarities(rows, columns, np.array([tenths]) / 10)
    matched = Matched([pair], 0, dict.fromkeys(NAMES, baseline), is_rescaled=bool(baseline))
    e = explained(matched, {"candidate": candidate, "references": [reference]}, {})
    question = f"BERTScore {'F1' if key == 'f1' else key} from these made-up similarities"
    if baseline:
        question += f". Rescale it with the baseline b = {baseline}"
    return Exercise(question, matrix_table(matched.matchings[0]), e, key)


def exercise(rng: StableRandom) -> Exercise:
    return _made_up(rng, rng.choice(["precision", "recall"]))


def harder(rng: StableRandom) -> Exercise:
    return _made_up(rng, "f1", rng.choice([0.2, 0.3, 0.4]))


def snippets(e: Scored, files: Files | None) -> Iterator[Snippet]:
    code = f"""\
from bert_score import score

scores = score(
    [{e.inputs["candidate"]!r}],
    [{e.inputs["references"]!r}],
    model_type="distilbert-base-uncased",  # the default, roberta-large, gives other numbers
    num_layers={e.settings["layer"]},
    lang="en",
    rescale_with_baseline={e.settings["rescale"]},
)
print(*(x.item() for x in scores))  # precision, recall and F1
"""
    yield Snippet("bert-score", code, list(NAMES), ["layer", "rescale"])


def sweeps(e: Scored) -> Iterator[Sweep]:
    yield Sweep(
        key="layer",
        label="The layer",
        axis="Layer of the model",
        says="The texts stay the same, and their vectors are taken from each layer in turn.",
        present=e.settings["layer"],
        values=range(LAYERS + 1),
        arguments=setting_of("layer"),
        results=list(NAMES),
    )


def _size(e: Scored) -> int:
    """Estimate the cost of scoring again, once the model has read the texts."""
    return sum(100 + x.layers[0].size // 10 for x in e.detail.pairs) if e.detail else 1


_LAYERS = {str(layer): f"layer {layer}" for layer in range(LAYERS + 1)}
_DOWNLOAD = f"download the model ({hub.PUBLISHED[hub.ENCODER].megabytes} MB) if it is missing"
_PILLS = "The doctor gave the patient two pills."
BERTSCORE = Metric(
    score=bertscore,
    title="BERTScore",
    summary="BERTScore of a candidate against its references, with DistilBERT",
    source=replace(
        TEXT_PAIR,
        inputs=[*TEXT_PAIR.inputs, Input("download", _DOWNLOAD, "switch")],
        example={"candidate": "Two pills.", "references": [_PILLS]},
        perfect={"candidate": _PILLS, "references": [_PILLS]},
    ),
    settings=[
        Choice("layer", "Model layer", _LAYERS, default=DEFAULT_LAYER, rarity=COMMON),
        Switch("rescale", "Rescale", default=False, rarity=COMMON),
    ],
    # A cosine is at least −1, and rescaling with the highest baseline takes that to about −5.
    results={"precision|recall|f1": Result(low=-5)},
    usual=["f1", "precision", "recall"],
    mistakes=MISTAKES,
    diagnostics=Diagnostics(
        size=_size,
        # bert-score computes in float32.
        slack=lambda e, result: 1e-5,
        hint=lambda e, number: OTHER_MODEL,
    ),
    practice=Practice([exercise, harder], wrong_answers),
    snippets=snippets,
    criteria=[Criterion("bertscore", "BERTScore", "f1", {})],
    exploration=Exploration(sweeps=sweeps, opens_files=True),
    link=Link("bertscore", pair_keys),
    intakes=[TWO_TEXTS],
)
