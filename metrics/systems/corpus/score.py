"""A whole test set: corpus BLEU beside the means of each segment's own BLEU and ROUGE."""

from collections.abc import Sequence
from functools import partial

from ...checks import Numeric
from ...overlap.bleu.corpus import pooled_bleu, sacrebleu_step
from ...overlap.bleu.settings import Weights
from ...overlap.bleu.settings import bleu_settings as checked_bleu_settings
from ...overlap.layouts import score_test_set
from ...overlap.pooling import segment_mean, short_as_zero
from ...overlap.rouge.score import bare_f1
from ...overlap.rouge.settings import rouge_settings
from ...text.texts import References, Text
from ...working.explanation import Explanation
from ...working.progress import Progress, part, reporting
from .outline import outline
from .story import SegmentScores, tell

VARIANTS = ("1", "2", "L")
# The metrics that are averaged over the segments, by their keys.
LABELS = {"bleu": "BLEU", **{f"rouge{v}": f"ROUGE-{v}" for v in VARIANTS}}
# The settings that are ROUGE's, with their names on its own page. All others are BLEU's.
ROUGE_SETTINGS = {"rouge_preset": "preset", "rouge_stem": "stem"}


def corpus(
    candidates: Sequence[str],
    references: Sequence[References],
    *,
    preset: str = "textbook",
    max_order: Numeric = 4,
    weights: Weights | None = None,
    rouge_preset: str = "textbook",
    rouge_stem: bool = False,
    references_as: str | None = None,
    progress: Progress | None = None,
    **bleu_settings: object,
) -> Explanation[SegmentScores]:
    """Return all of `corpus_bleu`, the means of the segments' BLEU and ROUGE, and `sacrebleu`."""
    variants = {f"ROUGE-{v}": rouge_settings(rouge_preset, v, stem=rouge_stem) for v in VARIANTS}
    tokenizer = variants["ROUGE-1"].tokenizing
    # This loads the stemmer before the first report, so that a page does not take that for work.
    tokenizer.tokens("loading")
    report = progress or (lambda share: None)
    settings = checked_bleu_settings(preset, max_order, weights, **bleu_settings)
    score = partial(pooled_bleu, settings, part(progress, 0, 10))
    pooled = score_test_set(score, candidates, references, references_as)
    sacrebleu = sacrebleu_step(pooled, part(progress, 1, 10))
    scores = {"BLEU": pooled.detail.each("bleu", part(progress, 2, 10))}
    scores |= {name: [] for name in variants}
    for i in reporting(len(scores["BLEU"]), lambda share: report(0.3 + 0.7 * share)):
        texts = pooled.detail.candidates[i], *pooled.detail.references[i]
        ours, *theirs = (Text("Reference", text, tokenizer) for text in texts)
        for name, variant in variants.items():
            scores[name].append(bare_f1(ours, theirs, variant))

    cutting = {"BLEU": settings.tokenizing, **dict.fromkeys(variants, tokenizer)}
    counted = {name: short_as_zero(scores[name], pooled.inputs, cutting[name]) for name in scores}
    means = {f"mean_{key}": segment_mean(name, counted[name]) for key, name in LABELS.items()}
    return Explanation(
        metric="corpus",
        title="Corpus BLEU and mean ROUGE",
        inputs=pooled.inputs,
        settings={**pooled.settings, "rouge_preset": rouge_preset, "rouge_stem": tokenizer.stem},
        results={**pooled.results, **means, "sacrebleu": sacrebleu},
        headline=("bleu", "sacrebleu", *means),
        detail=scores,
        tell=lambda e: tell(e, pooled, counted),
        sketch=outline,
        out_of_100=pooled.out_of_100,
    )
