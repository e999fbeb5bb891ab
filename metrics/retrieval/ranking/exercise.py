from ...working.evidence import Table
from ...working.exercise import Exercise, StableRandom
from .score import ranking

_ASKED = {
    "precision_at_k": "Precision at {}",
    "recall_at_k": "Recall at {}",
    "reciprocal_rank": "Reciprocal rank",
    "average_precision": "Average precision",
}


def exercise(rng: StableRandom) -> Exercise:
    """Relevant results lie on both sides of the cut-off, and some items were never retrieved."""
    k, missed = rng.choice([4, 5, 6]), rng.choice([1, 2, 3])
    found = rng.choice([1, 2, 2, 3])
    grades = rng.shuffled([1] * found + [0] * (k - found)) + rng.shuffled([1, 0, 0])
    result = rng.choice([*_ASKED, "average_precision"])
    if result == "reciprocal_rank":
        grades = [0, *grades]
    rows = [(str(rank), "yes" if grade else "no") for rank, grade in enumerate(grades, 1)]
    rows += [("never retrieved", "yes")] * missed
    e = ranking(grades, judged=grades + [1] * missed, k=k)
    table = Table(("rank", "relevant"), rows, kind="words")
    return Exercise(_ASKED[result].format(k), table, e, result)


def harder(rng: StableRandom) -> Exercise:
    """The ideal list needs an item that was never retrieved, and is longer than the cut-off."""
    k, missed = rng.choice([3, 4]), rng.choice([2, 3])
    grades = rng.shuffled([0, 1, 1, 2, rng.choice([0, 1, 2]), 3])
    rows = [(str(rank), str(grade)) for rank, grade in enumerate(grades, 1)]
    question = f"nDCG at {k}. The gain is the grade, and the discount is log2(rank + 1)"
    table = Table(("rank", "grade"), [*rows, ("never retrieved", str(missed))], kind="words")
    return Exercise(question, table, ranking(grades, judged=[*grades, missed], k=k), "ndcg_at_k")
