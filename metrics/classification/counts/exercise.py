from dataclasses import replace

from ...working.exercise import Exercise, StableRandom
from .score import counts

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
