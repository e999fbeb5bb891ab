"""F1 from precision and recall, and the ways to get it wrong. Many metrics end in one."""

from collections.abc import Callable
from typing import Any

from .explanation import Explanation
from .slips import FormulaSlip, Slips
from .terms import Term


def harmonic_mean(precision: Term, recall: Term) -> Term:
    return 2 * precision * recall / (precision + recall)


def f1_slips(*results: str) -> Slips[Any]:
    """For results such as macro_f1, which stand beside macro_precision and macro_recall."""

    def slip(description: str, formula: Callable[[Term, Term], Term]) -> FormulaSlip[Any]:
        def work(e: Explanation[Any], key: str) -> Term:
            return formula(e[key.replace("f1", "precision")], e[key.replace("f1", "recall")])

        return FormulaSlip(description, results, work)

    return [
        slip("F1 as the plain mean of precision and recall", lambda p, r: (p + r) / 2),
        slip(
            "F1 with ½ in place of 2, a quarter of the truth", lambda p, r: harmonic_mean(p, r) / 4
        ),
        slip("F1 without the 2, half of the truth", lambda p, r: harmonic_mean(p, r) / 2),
    ]
