"""Numbered exercises, small enough for paper. The same number always gives the same one."""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from . import checks
from .checks import Numeric
from .classification.classes import classes
from .classification.counts import counts
from .diagnosis.reported import read_number
from .diagnosis.why import Diagnosis, why
from .language.given import perplexity
from .overlap.bleu.sentence import bleu
from .overlap.rouge.score import rouge
from .working.evidence import Table
from .working.explanation import Explanation, Stage, Story
from .working.terms import Step, walk
from .working.values import in_full

T = TypeVar("T")
LAST = 9_999
MOST_ON_A_SHEET = 50


class Exercise(NamedTuple):
    question: str
    given: Table
    explanation: Explanation[Any]
    result: str


class Dice:
    """Only `random()` is promised to stay the same between Python versions."""

    def __init__(self, seed: str) -> None:
        self._random = random.Random(seed).random

    def pick(self, options: Sequence[T]) -> T:
        return options[int(self._random() * len(options))]


def _counts(dice: Dice) -> Exercise:
    thing, other = dice.pick([("spam", "wanted"), ("ill", "healthy"), ("faulty", "sound")])
    fp = dice.pick(range(1, 10))
    fn = dice.pick([n for n in range(1, 10) if n != fp])
    e = counts(
        tp=dice.pick(range(6, 21)),
        fp=fp,
        fn=fn,
        tn=dice.pick(range(21, 50)),
        positive=thing,
        negative=other,
    )
    key = dice.pick(["precision", "recall", "f1", "f1", "accuracy"])
    table = e.detail.table()
    # Finding the right cells is part of the exercise, so their names are left off.
    cells = [str(count) for count in e.detail.counts.values()]
    bare = replace(table, rows=[(table.rows[0][0], *cells[:2]), (table.rows[1][0], *cells[2:])])
    return Exercise(f"{e[key].title}, with “{thing}” as the positive class", bare, e, key)


def _classes(dice: Dice) -> Exercise:
    labels = dice.pick([["cat", "dog", "bird"], ["red", "amber", "green"]])
    matrix = [[dice.pick(range(3, 10) if i == j else range(4)) for j in range(3)] for i in range(3)]
    e = classes(matrix=matrix, labels=labels)
    key = dice.pick(
        ["macro_precision", "macro_recall", "macro_f1", "micro_f1", "weighted_precision"]
    )
    rows = [
        (f"actually {label}", *map(str, row)) for label, row in zip(labels, matrix, strict=True)
    ]
    return Exercise(
        e[key].title, Table(("", *(f"predicted {x}" for x in labels)), rows, kind="matrix"), e, key
    )


def _texts(dice: Dice) -> tuple[str, str, Table]:
    slots = [
        "the",
        "old small quiet",
        "dog fox horse",
        "ran walked slept",
        "near behind under",
        "the",
        "red tall wet",
        "barn wall tree",
    ]
    reference = [dice.pick(slot.split()) for slot in slots]
    candidate = list(reference)
    candidate[dice.pick([2, 3, 4])] = dice.pick(["the", "one", "then"])
    for place in dice.pick([[6], [6, 1], [1], []]):
        del candidate[place]
    texts = " ".join(candidate), " ".join(reference)
    return *texts, Table(
        ("text", "words"), [("Candidate", texts[0]), ("Reference", texts[1])], kind="words"
    )


def _bleu(dice: Dice) -> Exercise:
    candidate, reference, table = _texts(dice)
    e = bleu(candidate, [reference], max_order=2)
    return Exercise("BLEU-2, with equal weights and the brevity penalty", table, e, "bleu")


def _rouge(dice: Dice) -> Exercise:
    candidate, reference, table = _texts(dice)
    e, key = (
        rouge(candidate, [reference], variant=dice.pick("12L")),
        dice.pick(["recall", "precision", "f1"]),
    )
    return Exercise(f"{e.title} {key.replace('f1', 'F1')}", table, e, key)


def _perplexity(dice: Dice) -> Exercise:
    tokens = dice.pick(["we like tea", "the bus was late", "it may rain today"]).split()
    chances = [f"1/{dice.pick([2, 4, 5, 8, 10, 16])}" for _ in tokens]
    e = perplexity(probabilities=chances, tokens=tokens)
    table = Table(("token", "probability"), list(zip(tokens, chances, strict=True)))
    return Exercise("Perplexity of these tokens", table, e, "perplexity")


TOPICS: dict[str, Callable[[Dice], Exercise]] = {
    "counts": _counts,
    "classes": _classes,
    "bleu": _bleu,
    "rouge": _rouge,
    "perplexity": _perplexity,
}


def exercise(topic: str, number: Numeric) -> Exercise:
    make = TOPICS[checks.option(topic, "The topic", TOPICS)]
    made = make(Dice(f"{topic} {checks.whole(number, 'The exercise number', 1, LAST)}"))
    return made._replace(question=f"Work out: {made.question}.")


def mark(answer: str, task: Exercise) -> Diagnosis:
    """Like `why`, but an answer must be exact or have three digits to count as right."""
    typed, truth = read_number(answer), float(task.explanation[task.result])
    if not typed.coarse and task.result != "perplexity" and typed.fits(truth, 100):
        return Diagnosis("right", f"{typed.typed} is right, on the 0–100 scale.")
    diagnosis = why(answer, task.explanation, result=task.result)
    gap = abs(typed.value / truth - 1)
    if diagnosis.kind == "right" and (gap < 1e-12 or not typed.coarse):
        return Diagnosis("right", f"{typed.typed} is right.")
    if diagnosis.kind == "right" or (gap < 0.005 and not diagnosis.causes):
        return Diagnosis("unexplained", "Close. Round only at the end, to three digits.")
    unknown = "We know no usual slip that gives it; check your counts."
    hint = "Here is what gives that number." if diagnosis.causes else unknown
    return replace(diagnosis, verdict=f"Not yet. {hint}", tried=[])


def sheet(
    topic: str, first: Numeric = 1, count: Numeric = 5, key: bool = False
) -> Explanation[None]:
    """A question sheet or, with `key`, its answers and their working."""
    start = checks.whole(first, "The exercise number", 1, LAST)
    stop = min(start + checks.whole(count, "The number of exercises", 1, MOST_ON_A_SHEET), LAST + 1)
    stages = []
    for number in range(start, stop):
        question, given, e, result = exercise(topic, number)
        working = list(dict.fromkeys(part for part in walk(e[result]) if isinstance(part, Step)))
        says = question + f" Answer: {in_full(e[result].value)}." * key
        stages.append(Stage(f"Exercise {number}", says, working * key, [given]))
    rubric = "Name: ____________. Give each answer as a fraction, or to three digits."
    story = Story("Each answer, with its working." if key else rubric, stages)
    subject = {"counts": "precision and recall", "bleu": "BLEU", "rouge": "ROUGE"}.get(topic, topic)
    title = f"{'Answer key' if key else 'Exercises'}: {subject}"
    return Explanation("practice", title, {}, {"topic": topic}, {}, (), None, lambda _: story)
