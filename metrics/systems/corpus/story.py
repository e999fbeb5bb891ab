"""The words that go with a test set under BLEU and ROUGE."""

from ...working.explanation import Explanation, Stage, Story
from ...working.values import decimal, joined, plural

# Each segment's own score under each metric, by the metric's label; None is undefined.
SegmentScores = dict[str, list[float | None]]


def tell(e: Explanation[SegmentScores], pooled: Explanation[object]) -> Story:
    says = (
        "Scoring each segment alone and averaging gives another number. Short segments get a full "
        "vote, and one with no match for the longest runs can score 0 however many words match."
    )
    if zeros := [f"{n:,}" for n, score in enumerate(e.detail["BLEU"], 1) if score == 0]:
        says += f" The segments that score 0 here: {joined(zeros)}."
    mean = Stage(
        "Compare with the mean of sentence scores", says, [e["mean_bleu"]], key="mean_bleu"
    )
    says = "ROUGE has no pooled form: it is the mean of each segment’s F1."
    means = [e[key] for key in e.results if key.startswith("mean_rouge")]
    rouge = Stage("Average ROUGE", says, means, key="mean_rouge")
    left_out = [
        f"Mean {name} leaves out {plural(scores.count(None), 'segment')} too short to have a score."
        for name, scores in e.detail.items()
        if None in scores
    ]
    summary = pooled.summary
    if e["bleu"].float_or_none:
        summary = (
            f"Pooling the counts of {plural(len(e.detail['BLEU']), 'segment')} gives BLEU "
            f"{decimal(e['bleu'].value)}; "
            f"averaging their own scores gives {decimal(e['mean_bleu'].value)}."
        )
    return Story(summary, [*pooled.stages, mean, rouge], [*pooled.notes, *left_out])
