"""F1 from precision and recall, and the mistakes in that formula, which many metrics share."""

from collections.abc import Callable, Iterator
from typing import Any

from ..core.explanation import Explanation
from ..core.mistakes import FormulaMistake, Mistakes, WrongAnswer
from ..core.terms import Term


def harmonic_mean(precision: Term, recall: Term) -> Term:
    return 2 * precision * recall / (precision + recall)


def f1_mistakes(*results: str) -> Mistakes[Any]:
    """Return the mistakes in the F1 formula for these results.

    Each result needs a matching precision and recall, such as macro_precision for macro_f1.
    """

    def mistake(description: str, formula: Callable[[Term, Term], Term]) -> FormulaMistake[Any]:
        def work(e: Explanation[Any], key: str) -> Term:
            return formula(e[key.replace("f1", "precision")], e[key.replace("f1", "recall")])

        return FormulaMistake(description, results, work)

    return [
        mistake("F1 as the plain mean of precision and recall", lambda p, r: (p + r) / 2),
        mistake(
            "F1 with ½ in place of 2, a quarter of the truth", lambda p, r: harmonic_mean(p, r) / 4
        ),
        mistake("F1 without the 2, half of the truth", lambda p, r: harmonic_mean(p, r) / 2),
    ]


def wrong_f1_answers(precision: Term, recall: Term) -> Iterator[WrongAnswer]:
    harmonic = harmonic_mean(precision, recall)
    yield WrongAnswer("You stopped at the precision. F1 takes in the recall too.", precision)
    yield WrongAnswer("You stopped at the recall. F1 takes in the precision too.", recall)
    yield WrongAnswer(
        "You took the ordinary mean of precision and recall. F1 is another kind of mean.",
        (precision + recall) / 2,
    )
    yield WrongAnswer("A factor is missing from your formula for F1.", harmonic / 2)
    yield WrongAnswer("The factor in your formula for F1 is upside down.", harmonic / 4)
