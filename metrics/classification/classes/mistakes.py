"""The mistakes that people make with several classes, and how to read other libraries' output."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from ...checks import quoted
from ...core.deferred import Deferred
from ...core.explanation import Arguments, Explanation
from ...core.mistakes import RARE, USUAL, FormulaMistake, InputMistake, Mistakes, WrongAnswer
from ...core.printout import Clues, Printout
from ...core.terms import Step, Term, count_undefined_as, given, mean, total
from ...core.values import joined
from ...formulas.batches import batch_mistakes
from ...formulas.f1 import f1_mistakes, wrong_f1_answers
from ..averages import SCORES, pooled_counts
from ..confusion import kappa_mistakes
from ..mistakes import FIRST_LEVEL, TRANSPOSED, Batches, argmax_mistakes, broadcast_mistakes
from ..report import read_report
from .formula import AVERAGES, ClassCounts
from .score import classes

_NONE_LABELS = {"none", "na", "n/a", "null", "nan"}
_AVERAGED_RESULTS = [f"{average}_{key}" for average in AVERAGES for key in SCORES]


def _without_none(e: Explanation[ClassCounts]) -> Arguments | None:
    labels, matrix = e.detail.labels, e.detail.matrix
    kept = [i for i, label in enumerate(labels) if label.lower() not in _NONE_LABELS]
    if len(kept) == len(labels):
        return None
    rows = [[matrix[i][j] for j in kept] for i in kept]
    return {"labels": [labels[i] for i in kept], "matrix": rows}


def _one_class(place: int, name: str, effect: str = "") -> FormulaMistake[ClassCounts]:
    return FormulaMistake(
        f"only the {name} class is scored, as with average=binary",
        [f"{average}_{key}" for average in ("macro", "weighted") for key in SCORES],
        lambda e, key: getattr(e.detail.each[place], key.partition("_")[2]),
        effect=effect,
    )


def _mean_accuracy(e: Explanation[ClassCounts], _: str) -> Term:
    each = [c.accuracy for c in e.detail.each]
    return total(each, "Accuracy") / given("classes", len(each))


def _without_class(place: int, e: Explanation[ClassCounts], key: str) -> Term:
    """Return the formula of an average that leaves out the class at index `place`.

    As in scikit-learn, its cases still count as false positives and false negatives of the others.
    """
    average, _, score = key.partition("_")
    kept = [c for i, c in enumerate(e.detail.each) if i != place]
    if average == "micro":
        pooled: Term = getattr(pooled_counts(kept), score).formula
        return pooled
    each = [count_undefined_as(getattr(c, score), 0, "scikit-learn") for c in kept]
    if average == "macro":
        return total(each, SCORES[score]) / given("classes", len(each))
    sizes = [size for i, size in enumerate(e.detail.sizes) if i != place]
    parts = [given("support", size) * x for size, x in zip(sizes, each, strict=True)]
    return total(parts, f"support × {SCORES[score]}") / given("cases", sum(sizes))


def _left_out(e: Explanation[ClassCounts]) -> Iterator[FormulaMistake[ClassCounts]]:
    labels, sizes = e.detail.labels, e.detail.sizes
    # With two classes, leaving one out is the same as scoring the other alone.
    for place, label in enumerate(labels if len(labels) > 2 else []):
        is_background = place == 0 or sizes[place] == max(sizes)
        yield FormulaMistake(
            f"the class {quoted(label)} is left out of the average, as by scikit-learn’s labels=",
            _AVERAGED_RESULTS,
            partial(_without_class, place),
            cost=2 * len(labels),
            effect=f"only the other {len(labels) - 1:,} classes are averaged",
            rarity=USUAL if is_background else RARE,
            in_code=True,
        )


def _with_an_absent_class(e: Explanation[ClassCounts], key: str) -> Term:
    score = key.removeprefix("macro_")
    each = [count_undefined_as(getattr(c, score), 0, "scikit-learn") for c in e.detail.each]
    return total(each, SCORES[score]) / given("classes", len(each) + 1)


def _batch_scores(e: Explanation[ClassCounts], key: str, size: int) -> list[float]:
    assert e.detail.rows
    average, _, score = key.replace("accuracy", "micro_f1").partition("_")
    return list(Batches(*e.detail.rows, len(e.detail.labels), size).averaged(average, score))


def _batches(e: Explanation[ClassCounts]) -> Iterator[FormulaMistake[ClassCounts]]:
    rows = e.detail.cases if e.detail.rows else 0
    return batch_mistakes(
        rows, ["accuracy", *_AVERAGED_RESULTS], _batch_scores, len(e.detail.labels) / 200
    )


def _shape_mistakes(e: Explanation[ClassCounts]) -> Iterator[FormulaMistake[ClassCounts]]:
    """Yield the mistakes that arrays of the wrong shape lead to."""
    actual, predicted = zip(*e.detail.agreement.sides, strict=True)
    results, zeros = ["accuracy", *_AVERAGED_RESULTS], [0] * len(actual)

    def matrix(rows: Callable[[], list[list[int]]]) -> Arguments:
        return {"matrix": Deferred(rows), "zero_division": 0}

    yield from argmax_mistakes(
        results,
        matrix(lambda: [[size, *zeros[1:]] for size in actual]),
        matrix(lambda: [list(predicted), *[zeros] * (len(actual) - 1)]),
    )
    paired, summed = broadcast_mistakes(results, lambda other, key: other[key].formula)
    yield replace(paired, under=matrix(lambda: [[a * p for p in predicted] for a in actual]))
    yield summed


MISTAKES: Mistakes[ClassCounts] = [
    InputMistake(
        TRANSPOSED,
        lambda e: {"matrix": list(zip(*e.detail.matrix, strict=True))},
        goes_with=["zero_division"],
    ),
    InputMistake("rows labelled None are dropped, as pandas’ missing values are", _without_none),
    *f1_mistakes("macro_f1", "weighted_f1", "micro_f1"),
    _one_class(0, "first", FIRST_LEVEL),
    _one_class(-1, "last"),
    FormulaMistake(
        "each class’s one-versus-rest accuracy is averaged", ["accuracy"], _mean_accuracy
    ),
    _left_out,
    FormulaMistake(
        "labels= names one more class, which has no cases",
        [f"macro_{key}" for key in SCORES],
        _with_an_absent_class,
        effect="that class scores 0, and the macro average counts it",
        rarity=RARE,
        in_code=True,
    ),
    _shape_mistakes,
    _batches,
    lambda e: kappa_mistakes(e.detail.agreement),
]


_AVERAGES_IN_WORDS = {
    "macro": "You gave every class the same weight, which is the macro average.",
    "weighted": "You weighted the classes by their support, which is the weighted average.",
    "micro": "You pooled the counts of all classes, which is the micro average, or the accuracy.",
}
_OTHER_SIDE = {
    "precision": ("recall", "You divided by the rows’ totals, which gives recall, not precision."),
    "recall": (
        "precision",
        "You divided by the columns’ totals, which gives precision, not recall.",
    ),
}


def _with_undefined(
    e: Explanation[ClassCounts], key: str, each: list[Step]
) -> Iterator[WrongAnswer]:
    for label, score in zip(e.detail.labels, each, strict=True):
        if score.defined:
            continue
        again = "Read again what the question says about it."
        other = 1 - e.settings["zero_division"]
        yield WrongAnswer(
            f"You counted the undefined score of “{label}” as {other}. {again}",
            classes(**e.inputs, zero_division=other)[key],
        )
        yield WrongAnswer(
            f"You let the undefined score of “{label}” make the average undefined. {again}",
            classes(**e.inputs)[key],
        )
        rest = [(s, size) for s, size in zip(each, e.detail.sizes, strict=True) if s.defined]
        without = mean([s for s, _ in rest])
        if key.startswith("weighted"):
            without = mean([s * size for s, size in rest]) * len(rest) / sum(n for _, n in rest)
        yield WrongAnswer(f"You left “{label}” out of the average. {again}", without)


def wrong_answers(e: Explanation[ClassCounts], key: str) -> Iterator[WrongAnswer]:
    average, _, score = key.partition("_")
    each = [getattr(c, score) for c in e.detail.each]
    yield from _with_undefined(e, key, each)
    for other, says in _AVERAGES_IN_WORDS.items():
        yield WrongAnswer(f"{says} The question asks for the {average} one.", e[f"{other}_{score}"])
    if score in _OTHER_SIDE:
        other, says = _OTHER_SIDE[score]
        yield WrongAnswer(says, e[f"{average}_{other}"])
    else:
        yield from wrong_f1_answers(e[f"{average}_precision"], e[f"{average}_recall"])
        yield WrongAnswer(
            "You averaged precision and recall over the classes first, and took F1 of the two.",
            e["f1_of_macro"],
        )
    if average == "macro":
        yield WrongAnswer(
            "You added the classes’ scores, but did not divide by the number of classes.",
            e[key] * len(each),
        )
    for label, alone in zip(e.detail.labels, each, strict=True):
        if alone.defined:
            yield WrongAnswer(f"That is the score of “{label}” alone. Include every class.", alone)


def clues(e: Explanation[ClassCounts], printout: Printout) -> Clues | None:
    if not (report := read_report(printout)):
        return None
    results = dict(report.accuracy)
    for average, row in report.averages.items():
        results |= row.scores(f"{average}_")
    # A report may rename its classes or leave some out, so they are matched by their support.
    supports = Counter(row.support for row in report.classes.values() if row.support)

    def has_the_sizes(other: Explanation[ClassCounts]) -> list[bool]:
        return [supports <= Counter(other.detail.sizes)]

    def hint() -> str:
        if all(has_the_sizes(e)):
            return ""
        theirs = joined([f"{row.support:,.0f}" for row in report.classes.values()])
        ours = joined([f"{size:,}" for size in e.detail.sizes])
        return f"The classes in your report have {theirs} cases (support), and those here {ours}."

    return Clues(results, checks=has_the_sizes, hint=hint, is_a_report=True)
