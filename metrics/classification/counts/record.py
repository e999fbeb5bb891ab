"""The record of the four counts, with its exercises and its code snippets."""

from collections.abc import Iterator
from dataclasses import replace

from ...core.exercise import Exercise, StableRandom
from ...core.explanation import Explanation
from ...core.exploration import Exploration
from ...core.metric import PART, SCORE, Diagnostics, Metric, Practice, Result
from ...core.settings import Typed
from ...core.snippet import Files, Snippet
from ...core.source import Input, Source
from ..confusion import CELLS, Confusion
from .mistakes import MISTAKES, clues, wrong_answers
from .score import counts
from .sweeps import sweeps

CLASS_NAMES = [("spam", "wanted"), ("ill", "healthy"), ("faulty", "sound")]


def exercise(rng: StableRandom) -> Exercise:
    thing, other = rng.choice(CLASS_NAMES)
    fp = rng.choice(range(1, 10))
    fn = rng.choice([n for n in range(1, 10) if n != fp])
    tp, tn = rng.choice(range(6, 21)), rng.choice(range(21, 50))
    e = counts(tp=tp, fp=fp, fn=fn, tn=tn, positive=thing, negative=other)
    key = rng.choice(["precision", "recall", "f1", "f1", "accuracy"])
    # Finding the right cells is part of the exercise, so their names are left off.
    rows = [(f"actually {thing}", str(tp), str(fn)), (f"actually {other}", str(fp), str(tn))]
    table = replace(e.detail.table(), rows=rows)
    return Exercise(f"{e[key].title}, with “{thing}” as the positive class", table, e, key)


def snippets(e: Explanation[Confusion], files: Files | None) -> Iterator[Snippet]:
    tp, fn, fp, tn = e.detail.counts.values()
    cases = f"""\
actual = [1, 1, 0, 0]
predicted = [1, 0, 1, 0]
cases = [{tp}, {fn}, {fp}, {tn}]  # TP, FN, FP, TN
"""
    code = f"""\
from sklearn.metrics import accuracy_score, f1_score, precision_score, recall_score

{cases}
for score in accuracy_score, precision_score, recall_score, f1_score:
    print(score.__name__, score(actual, predicted, sample_weight=cases))
"""
    yield Snippet("scikit-learn", code, ["accuracy", "precision", "recall", "f1"], ["beta"])
    code = f"""\
from sklearn.metrics import cohen_kappa_score

{cases}
print(cohen_kappa_score(actual, predicted, sample_weight=cases))
"""
    yield Snippet("scikit-learn", code, ["kappa"], ["beta"])


COUNTS = Metric(
    score=counts,
    title="precision and recall",
    summary="accuracy, precision, recall and F1 from a confusion matrix",
    source=Source(
        [
            *(Input(cell, meaning, required=True) for cell, meaning in CELLS.items()),
            *(Input(side, f"what to call the {side} class") for side in ("positive", "negative")),
        ],
        example={"tp": 40, "fp": 5, "fn": 10, "tn": 45, "positive": "ill"},
        perfect={"tp": 3, "fp": 0, "fn": 0, "tn": 2},
    ),
    settings=[Typed("beta", "β of F-beta (a value above 1 favours recall)", default=1)],
    results={
        "mcc|kappa": Result(low=-1),
        "fpr": Result(better="lower"),
        "chance_agreement": PART,
        ".*": SCORE,
    },
    mistakes=MISTAKES,
    diagnostics=Diagnostics(clues=clues),
    practice=Practice([exercise], wrong_answers),
    snippets=snippets,
    exploration=Exploration(
        sweeps=sweeps, compared=["f1", "precision", "recall", "accuracy", "mcc"]
    ),
)
