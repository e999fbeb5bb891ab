"""A whole test set: corpus BLEU beside the means of each segment's own BLEU and ROUGE."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from ..working.explanation import Explanation, Stage, Story
from ..working.terms import Step, given, step
from ..working.values import decimal, plural
from .bleu.corpus import CorpusCounts, Progress, corpus_bleu, corpus_story, reporting
from .bleu.formula import bleu_steps
from .rouge.score import work_out
from .rouge.settings import rouge_settings
from .texts import References, Text

VARIANTS = ("1", "2", "L")


@dataclass(frozen=True)
class Corpus:
    """`scores` has a list for BLEU and for each ROUGE variant's F1; None is undefined."""

    counts: CorpusCounts
    scores: dict[str, list[float | None]]


def _value(score: Step) -> float | None:
    return float(score) if score.defined else None


def _mean(name: str, scores: Sequence[float | None]) -> Step:
    defined = [score for score in scores if score is not None]
    mean = given(f"Σ {name}", math.fsum(defined)) / given("segments", len(defined))
    return step(f"Mean {name}", mean, undefined="no segment has a score")


def corpus(
    candidates: Sequence[str],
    references: Sequence[References],
    *,
    rouge_preset: str = "textbook",
    progress: Progress | None = None,
    **bleu_settings: Any,
) -> Explanation[Corpus]:
    """All of `corpus_bleu`, and `mean_bleu`, `mean_rouge1`, `mean_rouge2` and `mean_rougeL`."""
    variants = {f"ROUGE-{v}": rouge_settings(rouge_preset, v) for v in VARIANTS}
    report = progress or (lambda share: None)
    pooled = corpus_bleu(
        candidates, references, progress=lambda share: report(share / 10), **bleu_settings
    )
    counts, cut = pooled.detail, variants["ROUGE-1"].cut
    scores: dict[str, list[float | None]] = {name: [] for name in ("BLEU", *variants)}
    for i in reporting(len(counts.tallies), lambda share: report(0.1 + 0.9 * share)):
        scores["BLEU"].append(_value(bleu_steps(counts.tallies[i], counts.settings).bleu))
        ours, *theirs = (
            Text("Reference", t, cut, cut(t)) for t in (counts.candidates[i], *counts.references[i])
        )
        for name, settings in variants.items():
            scores[name].append(_value(work_out(ours, theirs, settings).scores.f1))

    means = {f"mean_rouge{v}": _mean(f"ROUGE-{v}", scores[f"ROUGE-{v}"]) for v in VARIANTS}
    return Explanation(
        metric="corpus",
        title="Corpus BLEU and mean ROUGE",
        inputs=pooled.inputs,
        settings={**pooled.settings, "rouge_preset": rouge_preset},
        results={**pooled.results, "mean_bleu": _mean("BLEU", scores["BLEU"]), **means},
        headline=("bleu", "mean_bleu", *means),
        detail=Corpus(counts, scores),
        tell=_tell,
        out_of_100=pooled.out_of_100,
    )


def _tell(e: Explanation[Corpus]) -> Story:
    story = corpus_story(e.detail.counts)
    mean = Stage(
        "Compare with the mean of sentence scores",
        "Scoring each segment alone and averaging gives another number. Short segments get a full "
        "vote, and one with an unmatched order can score 0 however many of its words match.",
        [e["mean_bleu"]],
        key="mean_bleu",
    )
    rouge = Stage(
        "Average ROUGE",
        "ROUGE has no pooled form: it is the mean of each segment’s F1.",
        [e[f"mean_rouge{v}"] for v in VARIANTS],
        key="mean_rouge",
    )
    left_out = [
        f"Mean {name} leaves out {plural(scores.count(None), 'segment')} too short to have a score."
        for name, scores in e.detail.scores.items()
        if None in scores
    ]
    reading = (
        f"Pooling the counts of {plural(len(e.detail.counts.tallies), 'segment')} gives BLEU "
        f"{decimal(e['bleu'].value)}; "
        f"averaging their own scores gives {decimal(e['mean_bleu'].value)}."
    )
    if not e["bleu"].defined or not e["bleu"].value:
        reading = story.reading
    return replace(
        story, reading=reading, stages=[*story.stages, mean, rouge], notes=[*story.notes, *left_out]
    )
