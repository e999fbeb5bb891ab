from ...working.evidence import Table
from ...working.exercise import Exercise, StableRandom
from .score import classes

_ASKED = ["macro_precision", "macro_recall", "macro_f1", "micro_f1", "weighted_precision"]


def _draw(rng: StableRandom) -> tuple[list[str], list[list[int]]]:
    labels = rng.choice([["cat", "dog", "bird"], ["red", "amber", "green"]])
    matrix = [[rng.choice(range(3, 10) if i == j else range(4)) for j in labels] for i in labels]
    return labels, matrix


def _table(labels: list[str], matrix: list[list[int]]) -> Table:
    rows = [(f"actually {name}", *map(str, row)) for name, row in zip(labels, matrix, strict=True)]
    return Table(("", *(f"predicted {name}" for name in labels)), rows, kind="matrix")


def exercise(rng: StableRandom) -> Exercise:
    labels, matrix = _draw(rng)
    e, key = classes(matrix=matrix, labels=labels), rng.choice(_ASKED)
    return Exercise(e[key].title, _table(labels, matrix), e, key)


def harder(rng: StableRandom) -> Exercise:
    """One class is never predicted or, where recall is asked for, never occurs."""
    labels, matrix = _draw(rng)
    key = rng.choice(["macro_precision", "macro_recall", "weighted_precision"])
    empty, fill = rng.choice(range(3)), rng.choice([0, 1])
    matrix[empty] = [rng.choice([1, 2, 3]) for _ in labels]
    for row in matrix:
        row[empty] = 0
    if key == "macro_recall":
        matrix = [list(column) for column in zip(*matrix, strict=True)]
    e = classes(matrix=matrix, labels=labels, zero_division=fill)
    question = f"{e[key].title}. If a class’s score is 0/0, count it as {fill}"
    return Exercise(question, _table(labels, matrix), e, key)
