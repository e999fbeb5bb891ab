from ...working.evidence import Table
from ...working.exercise import Exercise, StableRandom
from .score import classes

_ASKED = ["macro_precision", "macro_recall", "macro_f1", "micro_f1", "weighted_precision"]


def exercise(rng: StableRandom) -> Exercise:
    labels = rng.choice([["cat", "dog", "bird"], ["red", "amber", "green"]])
    matrix = [[rng.choice(range(3, 10) if i == j else range(4)) for j in labels] for i in labels]
    e, key = classes(matrix=matrix, labels=labels), rng.choice(_ASKED)
    rows = [(f"actually {name}", *map(str, row)) for name, row in zip(labels, matrix, strict=True)]
    table = Table(("", *(f"predicted {name}" for name in labels)), rows, kind="matrix")
    return Exercise(e[key].title, table, e, key)
