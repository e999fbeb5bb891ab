"""A spread of explanations from every metric, for the tests that all of them must pass."""

import metrics
from metrics.overlap.bleu.settings import PRESETS
from tests.support import random_pairs

HOSTILE = r"<img src=//x.invalid/a> ![a](//x.invalid/b) $$\input{x}$$ %#&_^~ `|*"
PAIRS = random_pairs(6, shortest=2)

ORDINARY = [
    metrics.counts(tp=40, fp=5, fn=10, tn=45, beta=0.5),
    metrics.counts(tp=0, fp=0, fn=10, tn=990),
    metrics.counts(tp=1, fp=70, fn=90, tn=3, beta="1/3"),
    metrics.counts(tp=10**12, fp=1, fn=3, tn=10**9),
    *(metrics.bleu(*pair, preset=preset) for pair in PAIRS for preset in PRESETS),
    *(metrics.bleu(*PAIRS[0], smoothing=s) for s in ("floor", "add-k", "add-one")),
    metrics.bleu("a b c", "a b c d e", weights="0.7 0.3", penalty="linear"),
    *(metrics.rouge(*PAIRS[1], several=s) for s in ("pooled", "mean", "best-f", "best-recall")),
]
WITH_HOSTILE_TEXT = [
    metrics.counts(tp=0, fp=0, fn=1, tn=1, positive=HOSTILE, negative="猫 é ß\n\n# x"),
    metrics.bleu(HOSTILE, [HOSTILE, "猫 кот"], tokenizer="whitespace"),
    metrics.rouge(HOSTILE, [HOSTILE], tokenizer="whitespace"),
]
ALL = ORDINARY + WITH_HOSTILE_TEXT
