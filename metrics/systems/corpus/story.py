"""The words that go with a test set under BLEU and ROUGE."""

from collections.abc import Iterator

from ...overlap.bleu.story import beside_sacrebleu
from ...working.explanation import Explanation, Stage, Story
from ...working.values import decimal, joined, plural

# Each segment's own score under each metric, by the metric's label; None is undefined.
SegmentScores = dict[str, list[float | None]]


def _short_segments(scores: SegmentScores, counted: SegmentScores) -> Iterator[str]:
    for name, own in scores.items():
        left_out = counted[name].count(None)
        if zeros := own.count(None) - left_out:
            yield f"Mean {name} counts 0 for {plural(zeros, 'candidate')} too short to score."
        if left_out:
            yield (
                f"Mean {name} leaves out {plural(left_out, 'segment')} in which the candidate "
                "equals its reference, but is too short to have a score."
            )


def tell(
    e: Explanation[SegmentScores], pooled: Explanation[object], counted: SegmentScores
) -> Story:
    """Tell the story of a test set. `counted` holds the scores as they enter the means."""
    says = (
        "Scoring each segment alone and averaging gives another number. A short segment then "
        "weighs as much as a long one, and a segment with no match for the longest n-grams can "
        "score 0 however many of its words match."
    )
    if zeros := [f"{n:,}" for n, score in enumerate(counted["BLEU"], 1) if score == 0]:
        says += f" The segments that count as 0 here: {joined(zeros)}."
    mean = Stage(
        "Compare with the mean of sentence scores", says, [e["mean_bleu"]], key="mean_bleu"
    )
    says = "ROUGE has no pooled form: it is the mean of each segment’s F1."
    means = [e[key] for key in e.results if key.startswith("mean_rouge")]
    rouge = Stage("Average ROUGE", says, means, key="mean_rouge")
    summary = pooled.summary
    if e["bleu"].float_or_none:
        summary = (
            f"Pooling the counts of {plural(len(e.detail['BLEU']), 'segment')} gives BLEU "
            f"{decimal(e['bleu'].value)}; "
            f"averaging their own scores gives {decimal(e['mean_bleu'].value)}."
        )
    notes = [*pooled.notes, *_short_segments(e.detail, counted)]
    return beside_sacrebleu(e, Story(summary, [*pooled.stages, mean, rouge], notes), e["sacrebleu"])
