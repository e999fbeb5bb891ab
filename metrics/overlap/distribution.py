"""How the scores of a test set's segments are spread, as a picture."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ..working.evidence import Picture, Table
from ..working.terms import Step

BINS = 20


class Distribution(NamedTuple):
    """The bins run from 0 to `top`. A line is a result's name and its place, from 0 to 1."""

    name: str
    bins: list[int]
    top: int
    lines: list[tuple[str, float]]


def distribution(name: str, scores: Sequence[float | None], results: Sequence[Step]) -> Picture:
    defined = [score for score in scores if score is not None]
    marked = {result.title: float(result) for result in results if result.defined}
    # An error rate can pass 1.
    top = math.ceil(max([1, *defined, *marked.values()]))
    counts = Counter(min(int(score * BINS / top), BINS - 1) for score in defined)
    lines = [(title, score / top) for title, score in marked.items()]
    rows = [(f"{n * top / BINS:g}", f"{count:,}") for n, count in sorted(counts.items())]
    drawn = Distribution(name, [counts[n] for n in range(BINS)], top, lines)
    return Picture("pictures.distribution", drawn, Table((f"{name} from", "segments"), rows))
