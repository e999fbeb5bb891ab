import math
from collections.abc import Iterator

from ...working.explanation import Explanation
from ...working.mistakes import Mistake
from ..confusion import confusion
from ..mistakes import with_counts
from .score import at_threshold
from .story import AtThreshold


def mistakes(e: Explanation[AtThreshold], key: str) -> Iterator[Mistake]:
    ranking, at, c = e.detail
    yield Mistake(
        f"Look at the score that equals the threshold: you did not predict it “{c.positive}”.",
        at_threshold(ranking, math.nextafter(at, math.inf))[key],
    )
    yield from with_counts(c, key)
    yield Mistake(
        "You cut at one half, not at the threshold given.", at_threshold(ranking, 0.5)[key]
    )
    tp, fn, fp, tn = c.counts.values()
    yield Mistake(
        f"You predicted “{c.positive}” for the low scores, not the high ones.",
        getattr(confusion(tp=fn, fp=tn, fn=tp, tn=fp), key),
    )
