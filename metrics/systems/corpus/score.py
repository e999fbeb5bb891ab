"""A whole test set: corpus BLEU beside the means of each segment's own BLEU and ROUGE."""

from collections.abc import Sequence
from typing import Any

from ...overlap.bleu.corpus import corpus_bleu
from ...overlap.pooling import segment_mean
from ...overlap.rouge.score import work_out
from ...overlap.rouge.settings import rouge_settings
from ...text.texts import References, Text
from ...working.explanation import Explanation
from ...working.progress import Progress, reporting
from .outline import outline
from .story import SegmentScores, tell

VARIANTS = ("1", "2", "L")
# The settings that are ROUGE's, with their names on its own page. All others are BLEU's.
ROUGE_SETTINGS = {"rouge_preset": "preset", "rouge_stem": "stem"}


def corpus(
    candidates: Sequence[str],
    references: Sequence[References],
    *,
    rouge_preset: str = "textbook",
    rouge_stem: bool = False,
    progress: Progress | None = None,
    **bleu_settings: Any,
) -> Explanation[SegmentScores]:
    """All of `corpus_bleu`, and `mean_bleu`, `mean_rouge1`, `mean_rouge2` and `mean_rougeL`."""
    variants = {f"ROUGE-{v}": rouge_settings(rouge_preset, v, stem=rouge_stem) for v in VARIANTS}
    tokenizer = variants["ROUGE-1"].tokenizing
    # This loads the stemmer before the first report, so that a page does not take that for work.
    tokenizer.tokens("loading")
    report = progress or (lambda share: None)
    pooled = corpus_bleu(
        candidates, references, progress=lambda share: report(share / 10), **bleu_settings
    )
    scores = {"BLEU": pooled.detail.each("bleu", lambda share: report(0.1 + 0.2 * share))}
    scores |= {name: [] for name in variants}
    for i in reporting(len(scores["BLEU"]), lambda share: report(0.3 + 0.7 * share)):
        texts = pooled.detail.candidates[i], *pooled.detail.references[i]
        ours, *theirs = (Text("Reference", text, tokenizer) for text in texts)
        for name, settings in variants.items():
            scores[name].append(work_out(ours, theirs, settings).scores.f1.float_or_none)

    means = {f"mean_rouge{v}": segment_mean(f"ROUGE-{v}", scores[f"ROUGE-{v}"]) for v in VARIANTS}
    return Explanation(
        metric="corpus",
        title="Corpus BLEU and mean ROUGE",
        inputs=pooled.inputs,
        settings={**pooled.settings, "rouge_preset": rouge_preset, "rouge_stem": tokenizer.stem},
        results={**pooled.results, "mean_bleu": segment_mean("BLEU", scores["BLEU"]), **means},
        headline=("bleu", "mean_bleu", *means),
        detail=scores,
        tell=lambda e: tell(e, pooled),
        sketch=outline,
        out_of_100=pooled.out_of_100,
    )
