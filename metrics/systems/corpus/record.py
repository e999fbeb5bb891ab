from dataclasses import replace
from typing import Any

from ...overlap.bleu.corpus import corpus_bleu
from ...overlap.bleu.record import CORPUS_BLEU
from ...overlap.rouge.settings import PRESETS
from ...working.explanation import Explanation
from ...working.metric import SCORE, AnyMetric
from ...working.settings import Choice, Switch
from ...working.slips import COMMON, USUAL
from . import slips
from .score import corpus
from .snippet import snippets


def _bleu_alone(rouge_preset: str, rouge_stem: bool, **arguments: Any) -> Explanation[object]:
    return corpus_bleu(**arguments)


_BLEU: AnyMetric = CORPUS_BLEU
_ROUGE_PRESET = Choice(
    "rouge_preset",
    "Preset for ROUGE",
    dict.fromkeys(PRESETS, ""),
    default="textbook",
    tries=lambda e: {name: f"the defaults of {name}" for name in PRESETS},
    rarity=COMMON,
    effect=slips.rouge_preset_effect,
)
_ROUGE_STEM = Switch(
    "rouge_stem",
    "Stem words for ROUGE (Porter)",
    default=False,
    rarity=USUAL,
    effect=slips.rouge_stem_effect,
)
CORPUS = replace(
    _BLEU,
    score=corpus,
    title="BLEU and ROUGE",
    summary="corpus BLEU and mean ROUGE of a test set, or another metric of it",
    command="",
    settings=[*_BLEU.settings, _ROUGE_PRESET, _ROUGE_STEM],
    results={**_BLEU.results, "mean_.*": SCORE, "sacrebleu": SCORE._replace(checkable=False)},
    usual=["bleu", *slips.MEAN_ROUGES],
    slips=[*_BLEU.slips, slips.rouge_slips],
    rescorer=slips.rescorer,
    clues=slips.clues,
    rescore=_bleu_alone,
    snippets=snippets,
)
