"""The sweeps that the text metrics share: the candidate's length, and the n-gram order."""

from collections.abc import Callable, Mapping, Sequence

from ..core.explanation import Arguments, Explanation
from ..core.exploration import Sweep, whole_numbers
from ..core.values import Number
from ..text.alterations import FILLER, resized, word_spans


def length_sweep(e: Explanation[object], results: Sequence[str]) -> Sweep:
    candidate = e.inputs["candidate"]
    length = len(word_spans(candidate))
    return Sweep(
        key="length",
        label="Candidate length",
        axis="Words in the candidate",
        says="To the left of its present length, the candidate loses its last words. To the "
        f"right, it is padded with the word “{FILLER}”.",
        present=length,
        values=whole_numbers(1, max(2 * length, 10)),
        arguments=lambda words: {"candidate": resized(candidate, int(words))},
        results=results,
    )


def order_sweep(
    present: int,
    highest: int,
    says: str,
    arguments: Callable[[Number], Arguments],
    names: Mapping[str, str],
) -> Sweep:
    """Return the sweep of the n-gram order. `names` holds the results to draw, with their names."""
    return Sweep(
        key="order",
        label="N-gram length",
        axis="Length of the n-grams (their order), n",
        says=says,
        present=present,
        values=range(1, highest + 1),
        arguments=arguments,
        results=list(names),
        names=names,
    )
