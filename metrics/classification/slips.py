"""Mistakes that any score of predicted classes is open to."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from ..working.explanation import Arguments, Explanation
from ..working.slips import RARE, Detail, FormulaSlip
from ..working.terms import Term, because

Work = Callable[[Explanation[Any], str], Term]

TRANSPOSED = "the matrix is transposed, or the arguments are swapped"
FIRST_LEVEL = (
    "R’s caret and yardstick take the first class as positive, unless told otherwise, "
    "and so does scikit-learn with pos_label=0"
)


def undefined_as(value: int) -> FormulaSlip[Detail]:
    counted = because(value, f"0/0 is counted as {value}")
    return FormulaSlip(
        f"0/0 counted as {value} (zero_division)",
        ["precision", "recall", "f1", "fbeta", "specificity", "mcc", "average_precision"],
        lambda e, key: None if e[key].defined else counted,
    )


def _as_printed(e: Explanation[Any], key: str) -> Term:
    return e[key].formula if e[key].defined else because(0, "libraries count 0/0 as 0")


def argmax_slips(
    results: Sequence[str], predicted: Arguments, actual: Arguments | None = None
) -> Iterator[FormulaSlip[Any]]:
    """Yield the mistake on each side. The arguments put all of that side in the first class."""
    always = "argmax over a single column is always 0"
    yield FormulaSlip(
        f"every case is predicted as the first class, because {always}",
        results,
        _as_printed,
        under=predicted,
        effect="one sigmoid output needs a threshold, and argmax needs a column for each class",
        in_code=True,
    )
    if actual:
        yield FormulaSlip(
            f"every actual label becomes the first class, because {always}",
            results,
            _as_printed,
            under=actual,
            effect="argmax decodes one-hot labels, and these are class numbers already",
            rarity=RARE,
            in_code=True,
        )


def broadcast_slips(results: Sequence[str], every_pair: Work) -> Iterator[FormulaSlip[Any]]:
    """Yield the mistake of comparing all pairs. `every_pair` gives one result of those counts."""
    effect = "arrays of the shapes (n,) and (n, 1) broadcast to (n, n), so flatten both first"
    compared = "each prediction is compared with every actual label"
    yield FormulaSlip(compared, results, every_pair, effect=effect, in_code=True)

    def per_case(e: Explanation[Any], key: str) -> Term:
        cases: Term = e.detail.agreement.cases
        return e["chance_agreement"] * cases

    if "accuracy" in results:
        summed = f"{compared}, and the matches are divided by the number of cases"
        yield FormulaSlip(summed, ["accuracy"], per_case, effect=effect, in_code=True)
