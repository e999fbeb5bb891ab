"""A benchmark of entity F1 against seqeval, in lenient and strict mode, on generated tags."""

import math
import random
from functools import partial

from seqeval.metrics import f1_score
from seqeval.scheme import IOB2

import metrics
from benchmarks.scoring import REPEATS, _fastest

SENTENCES = 10_000
_TYPES = "PER", "ORG", "LOC", "MISC"
_TAGS = ["O", *(f"{prefix}-{kind}" for prefix in "BI" for kind in _TYPES)]


def _sentence(rng: random.Random) -> list[str]:
    """Return the tags of a random sentence, with about a sixth of its tokens in an entity."""
    tags: list[str] = []
    for _ in range(rng.randint(8, 30)):
        kind = rng.choice(_TYPES)
        tags += [f"B-{kind}", *[f"I-{kind}"] * rng.randint(0, 1)] if rng.random() < 0.12 else ["O"]
    return tags


def run() -> None:
    rng = random.Random(0)
    actual = [_sentence(rng) for _ in range(SENTENCES)]
    predicted = [[rng.choice(_TAGS) if rng.random() < 0.03 else x for x in tags] for tags in actual]
    print(f"Entity F1 of {SENTENCES:,} sentences, {sum(map(len, actual)):,} tokens.")
    print(f"Fastest of {REPEATS}. We give every result; seqeval is asked for F1 alone.")
    for mode, options in ("lenient", {}), ("strict", {"mode": "strict", "scheme": IOB2}):
        ours = partial(metrics.entities, actual, predicted, strict=mode == "strict")
        peer = partial(f1_score, actual, predicted, **options)
        if not math.isclose(float(ours()["f1"]), peer()):
            raise AssertionError(f"{mode}: the two disagree, so their times do not compare")
        own, theirs = _fastest(ours, peer)
        print(f"{mode:<8}{own:>6.0f} ms, seqeval {theirs:>6.0f} ms: {own / theirs:.2f}×")
