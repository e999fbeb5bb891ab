from dataclasses import replace
from statistics import fmean
from typing import Any

from ...overlap.bleu.corpus import corpus_bleu
from ...overlap.bleu.record import CORPUS_BLEU
from ...overlap.rouge.score import rouge
from ...overlap.rouge.settings import PRESETS
from ...working.explanation import Explanation
from ...working.metric import SCORE, AnyMetric
from ...working.settings import Choice, values
from ...working.slips import FormulaSlip
from ...working.terms import Term, given
from .score import VARIANTS, corpus
from .snippet import snippets

_MEAN_ROUGES = [f"mean_rouge{variant}" for variant in VARIANTS]


def _mean_of(part: str) -> FormulaSlip[object]:
    def work(e: Explanation[object], key: str) -> Term:
        variant = key.removeprefix("mean_rouge")
        pairs = zip(e.inputs["candidates"], e.inputs["references"], strict=True)
        scores = (rouge(*pair, variant=variant, preset="rouge-score")[part] for pair in pairs)
        return given(f"mean {part}", fmean(map(float, scores)))

    return FormulaSlip(f"the mean of rouge_score’s {part}", _MEAN_ROUGES, work, heavy=True)


def _bleu_alone(rouge_preset: str, **arguments: Any) -> Explanation[object]:
    return corpus_bleu(**arguments)


_BLEU: AnyMetric = CORPUS_BLEU
_ROUGE_PRESET = Choice(
    "rouge_preset",
    "Preset for ROUGE",
    dict.fromkeys(PRESETS, ""),
    default="textbook",
    tries=values(),
)
CORPUS = replace(
    _BLEU,
    score=corpus,
    title="BLEU and ROUGE",
    summary="corpus BLEU and mean ROUGE of a test set, or another metric of it",
    command="",
    settings=[*_BLEU.settings, _ROUGE_PRESET],
    results={**_BLEU.results, "mean_.*": SCORE},
    usual=["bleu", *_MEAN_ROUGES],
    slips=[*_BLEU.slips, *map(_mean_of, ("precision", "recall", "f1"))],
    rescore=_bleu_alone,
    snippets=snippets,
)
