from dataclasses import replace

from ...working.evidence import Cell, Table
from ...working.exercise import Exercise, StableRandom
from ...working.explanation import Stage, Story
from ..counts.exercise import CLASS_NAMES
from .score import thresholds


def counts_from_scores(rng: StableRandom) -> Exercise:
    """The counts come from scores, and one true positive lies on the threshold itself."""
    thing, other = rng.choice(CLASS_NAMES)
    at = rng.choice([35, 40, 60, 65])
    fp, fn = rng.choice([(1, 2), (2, 1), (1, 3), (3, 1)])
    high = ["tp"] * rng.choice([1, 2, 3]) + ["fp"] * fp
    low = ["fn"] * fn + ["tn"] * rng.choice([1, 2])
    above = zip(high, rng.shuffled(range(at + 5, 100, 5)), strict=False)
    below = zip(low, rng.shuffled(range(5, at, 5)), strict=False)
    cases = rng.shuffled([("tp", at), *above, *below])
    actual = [thing if cell in ("tp", "fn") else other for cell, _ in cases]
    scores = [score / 100 for _, score in cases]
    e = thresholds(actual, scores, at=at / 100, positive=thing)
    key = rng.choice(["precision", "recall", "f1"])

    rows = [(label, f"{score:.2f}") for label, score in zip(actual, scores, strict=True)]
    judged = [(*row, Cell(cell.upper(), cell)) for row, (cell, _) in zip(rows, cases, strict=True)]
    rule = f"A score of {at / 100:.2f} or more is predicted “{thing}”"
    # The metric's own story goes on to curves, which the question does not ask about.
    stages = [
        Stage(
            "Judge each case", f"{rule}.", [], [Table(("actually", "score", "counts as"), judged)]
        ),
        Stage(
            "Count and divide", "Add up each kind of case.", [e[key]], [e.detail.confusion.table()]
        ),
    ]
    e = replace(e, headline=(key,), tell=lambda _: Story(f"{rule}.", stages))
    question = f"{e[key].title}, with “{thing}” as the positive class. {rule}"
    return Exercise(question, Table(("actually", "score"), rows), e, key)
