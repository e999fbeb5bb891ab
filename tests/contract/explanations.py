"""A spread of explanations from every metric, for the tests that all of them must pass."""

import metrics
from metrics.overlap.bleu.settings import PRESETS
from tests.contract.examples import HOSTILE, WITHOUT_MODEL, each_option, example
from tests.support import random_pairs

PAIRS = random_pairs(6, shortest=2)

ORDINARY = [
    *(example(metric) for metric in WITHOUT_MODEL),
    # A test set has the settings of its metric, which are tried there.
    *(
        example(metric, **option)
        for metric in WITHOUT_MODEL
        if "references" not in metric.source.rows
        for option in each_option(metric)
    ),
    metrics.wer("a b c", ""),
    metrics.counts(tp=40, fp=5, fn=10, tn=45, beta=0.5),
    metrics.agreement([1, 3, 2, 5], [0.11, 0.52, 0.63, 0.74], systems=list("aabb")),
    metrics.agreement([n % 5 for n in range(600)], [n / 7 for n in range(600)]),
    metrics.counts(tp=0, fp=0, fn=10, tn=990),
    metrics.counts(tp=1, fp=70, fn=90, tn=3, beta="1/3"),
    metrics.counts(tp=10**12, fp=1, fn=3, tn=10**9),
    metrics.classes(matrix=[[88, 1, 1], [4, 2, 0], [3, 0, 1]]),
    metrics.classes(list("aabbc"), list("abbbb"), zero_division=1),
    metrics.classes(range(30), [n // 2 * 2 for n in range(30)], zero_division=0),
    metrics.thresholds([1, 0, 1, 1, 0], [0.9, 0.9, 0.7, 0.3, -0.1], at=0),
    metrics.thresholds([n % 3 == 0 for n in range(400)], range(400), at=100),
    metrics.calibration([n % 3 == 0 for n in range(400)], [n / 400 for n in range(400)], bins=30),
    *(metrics.bleu(*pair, preset=preset) for pair in PAIRS[:3] for preset in PRESETS),
    *(metrics.bleu(*PAIRS[0], smoothing=s) for s in ("floor", "add-k", "add-one")),
    metrics.bleu("a b c", "a b c d e", weights="0.7 0.3", penalty="linear"),
    *(metrics.rouge(*PAIRS[1], several=s) for s in ("pooled", "mean", "best-f", "best-recall")),
    *(
        metrics.rouge(*PAIRS[2], variant=v, preset=p)
        for v in ("L", "Lsum", "W", "S4", "SU*")
        for p in ("textbook", "perl")
    ),
    metrics.aspects([["a+", "b-"], ["a0"], []], [["a+", "c-"], ["a-"], []]),
    metrics.aspects([["a"], ["b"]], [["a"], []], method="min-max"),
    metrics.perplexity(probabilities=[0.6]),
    metrics.perplexity(probabilities=[[0.5, 0.125], [0.3] * 20 + [1]]),
    metrics.perplexity(probabilities=[0.5, 0]),
    metrics.perplexity(logprobs=[-1, -0.25], base=2),
    metrics.ngram_perplexity(["a b", "a c"], "a b c", k=0.5),
    metrics.multiple_choice(["", "né", "b c"], [-0.5, -48.93084716796875, "-inf"], gold=[0, 2]),
    metrics.circular_choice(list("abcdefghijkl"), "A ? B C D E F G H I J K", gold=0),
    metrics.extract_answer("1 and 2,\n" * 200 + "so $$", "It is 1 + 2.\n#### 3"),
    metrics.exact_match("a b c", ["b", "b c d"]),
    metrics.pass_at_k(n=200, c=13, k=100),
    metrics.leaderboard_average({"A": [80, 60.5, 50, 50, 50, 905, 50, 50, 70]}),
    metrics.leaderboard_average(
        {"A": [80] * 9, "B": [78.5] * 9}, ocrbench_scale=100, sizes="MMMU=900, AI2D=50"
    ),
    metrics.compare([PAIRS[0][0], PAIRS[1][0]], PAIRS[0][1]),
    metrics.corpus(*zip(*PAIRS, strict=True), smoothing="exp"),
]
WITH_HOSTILE_TEXT = [
    metrics.counts(tp=0, fp=0, fn=1, tn=1, positive=HOSTILE, negative="猫 é ß\n\n# x"),
    metrics.classes([HOSTILE, "b"], ["b", "b"]),
    metrics.agreement([HOSTILE, "tie", "b"], ["b", "tie", "b"]),
    metrics.agreement([1, 2, 3], [1, 3, 3], systems=[HOSTILE, "b", "b"]),
    metrics.thresholds([HOSTILE, "!"], [1, 0], positive=HOSTILE),
    metrics.calibration([HOSTILE, "!", "c"], [[0, 1, 0], [0.5, 0.2, 0.3], [0.1, 0.1, 0.8]]),
    metrics.aspects([[HOSTILE], []], [[], []], texts=["a", HOSTILE], sentiments=False),
    metrics.perplexity(probabilities=[0.5], tokens=[HOSTILE]),
    metrics.ngram_perplexity([HOSTILE], HOSTILE, preset="nltk"),
    metrics.arena([(HOSTILE, "b", "model_a")]),
    metrics.arena([(HOSTILE, "b", "model_a"), (HOSTILE, "b", "tie")] * 9),
    metrics.leaderboard_average({HOSTILE: [1] * 9}),
    metrics.leaderboard_average({HOSTILE: [1] * 9, "B": [2] * 9}, ocrbench_scale=100, sizes="10"),
    metrics.bleu(HOSTILE, [HOSTILE, "猫 кот"], tokenizer="whitespace"),
    metrics.rouge(HOSTILE, [HOSTILE], tokenizer="whitespace"),
    metrics.wer(HOSTILE, f"a {HOSTILE}x"),
    metrics.multiple_choice([HOSTILE, "b"], [-1, -2], gold=0),
    metrics.circular_choice([HOSTILE, "b"], "A B", gold=0),
    metrics.extract_answer(f"{HOSTILE} 3", HOSTILE),
    metrics.extract_answer(HOSTILE, "3", preset="squad"),
    metrics.corpus_wer([HOSTILE], ["a"]),
    *(
        metrics.rouge(HOSTILE, [HOSTILE], variant=v, tokenizer="whitespace")
        for v in ("L", "W", "S4")
    ),
]
ALL = ORDINARY + WITH_HOSTILE_TEXT
