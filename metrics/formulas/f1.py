"""F1 from precision and recall, and the mistakes in that formula, which many metrics share."""

from collections.abc import Callable, Iterator
from typing import Any

from ..core.explanation import Explanation
from ..core.mistakes import FormulaMistake, Mistakes, WrongAnswer
from ..core.terms import Step, Term, step


def harmonic_mean(precision: Term, recall: Term) -> Term:
    return 2 * precision * recall / (precision + recall)


def counts_form(tp: Term, fp: Term, fn: Term) -> Term:
    return 2 * tp / (2 * tp + fp + fn)


def f1_formula(precision: Term, recall: Term, from_counts: Callable[[], Term]) -> Term:
    """Return 2PR/(P + R) or, where that is undefined, the counts form, which is then often 0."""
    textbook = harmonic_mean(precision, recall)
    return textbook if textbook.defined else from_counts()


def both_forms(f1: Step, precision: Term, recall: Term, from_counts: Term) -> list[Step]:
    """Return F1 as 2PR/(P + R) and then in its counts form. One of the two steps is `f1` itself."""
    textbook = harmonic_mean(precision, recall)
    if textbook.defined:
        return [f1, step(f"{f1.title} from the counts", from_counts, f1.symbol)]
    title, both_zero = f"{f1.title} from precision and recall", "precision and recall are both 0"
    return [step(title, textbook, f1.symbol, undefined=both_zero), f1]


def f1_mistakes(*results: str) -> Mistakes[Any]:
    """Return the mistakes in the F1 formula for these results.

    Each result needs a matching precision and recall, such as macro_precision for macro_f1.
    """

    def mistake(description: str, formula: Callable[[Term, Term], Term]) -> FormulaMistake[Any]:
        def work(e: Explanation[Any], key: str) -> Term:
            return formula(e[key.replace("f1", "precision")], e[key.replace("f1", "recall")])

        return FormulaMistake(description, results, work)

    return [
        mistake(
            "F1 is computed as the arithmetic mean of precision and recall",
            lambda p, r: (p + r) / 2,
        ),
        mistake(
            "F1 is computed with ½ in place of 2, which gives a quarter of its value",
            lambda p, r: harmonic_mean(p, r) / 4,
        ),
        mistake(
            "F1 is computed without the 2, which halves it", lambda p, r: harmonic_mean(p, r) / 2
        ),
    ]


def wrong_f1_answers(precision: Term, recall: Term) -> Iterator[WrongAnswer]:
    harmonic = harmonic_mean(precision, recall)
    yield WrongAnswer("You stopped at the precision. F1 combines it with the recall.", precision)
    yield WrongAnswer("You stopped at the recall. F1 combines it with the precision.", recall)
    yield WrongAnswer(
        "You took the arithmetic mean of precision and recall. F1 is their harmonic mean.",
        (precision + recall) / 2,
    )
    yield WrongAnswer("A factor is missing from your formula for F1.", harmonic / 2)
    yield WrongAnswer(
        "You divided by the factor in the formula for F1. Multiply by it.", harmonic / 4
    )
