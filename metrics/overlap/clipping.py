"""The clipped matches of many segments at once. Each n-gram becomes an integer for numpy."""

from collections.abc import Sequence
from itertools import chain, count

import numpy as np

# The tokens of a candidate, and then those of each of its references.
Segment = Sequence[Sequence[str]]


def clipped_matches(segments: Sequence[Segment], orders: int) -> list[list[int]]:
    """For each segment, its matches of order 1, 2 and so on."""
    texts = list(chain.from_iterable(segments))
    lengths, sizes = list(map(len, texts)), list(map(len, segments))
    size, width = sum(lengths), max(sizes)
    # These have an entry for each token. A word's number is the place where it first occurs.
    first_places: dict[str, int] = {}
    numbers = map(first_places.setdefault, chain.from_iterable(texts), count())
    word = np.fromiter(numbers, np.int64, size)
    segment = np.repeat(np.repeat(np.arange(len(segments), dtype=np.int64), sizes), lengths)
    # 0 is the candidate, 1 the first reference, and so on.
    text = np.repeat([place for texts_here in sizes for place in range(texts_here)], lengths)
    text_end = np.repeat(np.cumsum(lengths), lengths)

    matches = np.zeros((len(segments), orders), np.int64)
    # An n-gram is numbered by the (n − 1)-gram that begins it and by its last word. The segment
    # stands in for the 0-gram, so that no two segments share a number.
    starts, beginning = np.arange(size), segment
    for n in range(1, orders + 1):
        distinct, gram = np.unique(beginning * size + word[starts + n - 1], return_inverse=True)
        is_ours = text[starts] == 0
        in_references, counts = np.unique(
            (gram * width + text[starts])[~is_ours], return_counts=True
        )
        allowed = np.zeros(len(distinct), np.int64)
        np.maximum.at(allowed, in_references // width, counts)
        clipped = np.minimum(np.bincount(gram[is_ours], minlength=len(distinct)), allowed)
        owner = np.empty(len(distinct), np.int64)
        owner[gram] = segment[starts]
        matches[:, n - 1] = np.bincount(owner, weights=clipped, minlength=len(segments))
        # Only an n-gram that matches can begin a longer one that does.
        goes_on = (clipped[gram] > 0) & (starts + n < text_end[starts])
        starts, beginning = starts[goes_on], gram[goes_on]
    rows: list[list[int]] = matches.tolist()
    return rows
