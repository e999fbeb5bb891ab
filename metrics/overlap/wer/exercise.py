from ...working.evidence import Table
from ...working.exercise import Exercise, StableRandom
from ..exercise import pair_table, sentence_pair
from .score import corpus_wer, wer

# What was heard and what was said. Each is wrong far more often than a longer sentence.
_SHORT = [
    ("call an a now", "call anna"),
    ("a light soft", "lights off"),
    ("thank few very", "thank you"),
    ("um the next top is", "next stop please"),
    ("so turn lift ear", "turn left here"),
]


def exercise(rng: StableRandom) -> Exercise:
    candidate, reference = sentence_pair(rng)
    before, after = rng.choice(["", "um", "so", "well um"]), rng.choice(["", "", "today", "again"])
    candidate = f"{before} {candidate} {after}".strip()
    table = pair_table(candidate, reference)
    return Exercise("Word error rate", table, wer(candidate, reference), "wer")


def harder(rng: StableRandom) -> Exercise:
    """A long sentence and a short one, so that the pooled rate is not the mean of theirs."""
    pairs = rng.shuffled([sentence_pair(rng), rng.choice(_SHORT)])
    rows = [
        (f"{side} {number}", text)
        for number, pair in enumerate(pairs, 1)
        for side, text in zip(("Candidate", "Reference"), pair, strict=True)
    ]
    e = corpus_wer([heard for heard, _ in pairs], [said for _, said in pairs])
    question = "Word error rate of this test set. Every reference word weighs the same"
    return Exercise(question, Table(("text", "words"), rows, kind="words"), e, "wer")
